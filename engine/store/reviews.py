"""The accuracy of each run that its own player has reviewed."""

from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa

from engine.store.database import Database
from engine.store.schema import metadata

reviews = sa.Table(
    'reviews',
    metadata,
    sa.Column('run', sa.Text, sa.ForeignKey('runs.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('player', sa.Text, nullable=False),
    sa.Column('accuracy', sa.Double, nullable=False),
    sa.Column('reviewed', sa.Double, nullable=False),
    sa.Index('reviews_by_time', 'player', 'reviewed'),
)


class Reviewed(NamedTuple):
    """A run's accuracy, from 0 to 1, and when its player first saw it."""

    run_id: str
    accuracy: float
    reviewed_at: datetime


class ReviewStore:
    """Keeps one accuracy a run."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, player: str, run_id: str, accuracy: float, now: float) -> None:
        """Raises `ConflictError` if the run has been deleted."""
        insert = self._database.upsert(reviews).values(run=run_id, player=player, accuracy=accuracy, reviewed=now)
        with self._database.write() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=['run'], set_={'accuracy': accuracy}))

    def latest(self, player: str, limit: int) -> list[Reviewed]:
        """The player's last so many, oldest first."""
        query = reviews.select().filter_by(player=player).order_by(reviews.c.reviewed.desc()).limit(limit)
        with self._database.read() as connection:
            rows = connection.execute(query).all()
        return [Reviewed(row.run, row.accuracy, datetime.fromtimestamp(row.reviewed, UTC)) for row in reversed(rows)]


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    query = sa.select(reviews.c.run, reviews.c.accuracy).filter_by(player=player).order_by(reviews.c.reviewed)
    return {'reviews': [row._asdict() for row in connection.execute(query)]}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(reviews.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    connection.execute(reviews.update().filter_by(player=absorbed).values(player=kept))
