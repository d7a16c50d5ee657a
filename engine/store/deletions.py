"""Deletions under way. A deleted player's runs may be very many, so they go in batches, which any instance may take."""

import sqlalchemy as sa

from engine.store import history
from engine.store.database import Database
from engine.store.schema import metadata

deletions = sa.Table(
    'deletions',
    metadata,
    sa.Column('id', sa.Text, primary_key=True),  # of a retired player, so no run can be added
)


class DeletionStore:
    """Finishes what `PlayerStore.erase` begins."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def erase_batch(self) -> bool:
        """Delete a few runs of any deleted player. False once no deletion is under way."""
        with self._database.read() as connection:
            player = connection.scalar(sa.select(deletions.c.id).limit(1))
        if player is None:
            return False
        with self._database.write() as connection:
            # Writing the row first makes two instances take turns, where they might otherwise deadlock.
            connection.execute(deletions.update().filter_by(id=player).values(id=player))
            if not history.erase_batch(connection, player):
                connection.execute(deletions.delete().filter_by(id=player))
        return True
