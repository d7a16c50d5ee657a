"""Finding and deleting old runs."""

import sqlalchemy as sa

from engine.store.database import Database
from engine.store.deletions import deletions
from engine.store.runs import IS_RANKED, pruned_bests, runs


class OldRuns:
    """What `eightfold prune` works on."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def untouched_since(self, moment: float, *, ranked_too: bool) -> list[str]:
        with self._database.read() as connection:
            return list(connection.scalars(sa.select(runs.c.id).where(_old(moment, ranked_too))))

    def prune(self, moment: float, *, ranked_too: bool) -> int:
        """Delete the runs untouched since a moment, with their moves, and count them."""
        old, deleted = self.untouched_since(moment, ranked_too=ranked_too), 0
        keep_best = self._database.upsert(pruned_bests)
        keep_best = keep_best.on_conflict_do_update(
            index_elements=['player', 'rules'],
            set_={'best': keep_best.excluded.best},
            where=keep_best.excluded.best > pruned_bests.c.best,
        )
        for start in range(0, len(old), 50):  # short transactions, so that a running server can keep writing
            with self._database.write() as connection:
                batch = runs.delete().where(runs.c.id.in_(old[start : start + 50]), _old(moment, ranked_too))
                gone = connection.execute(batch.returning(runs.c.player, runs.c.rules, runs.c.best)).all()
                for row in gone:
                    if row.best:
                        connection.execute(keep_best, row._asdict())
                deleted += len(gone)
        return deleted


def _old(moment: float, ranked_too: bool) -> sa.ColumnElement[bool]:
    old = (runs.c.updated < moment) & runs.c.player.not_in(sa.select(deletions.c.id))  # they may keep no best
    return old if ranked_too else old & ~IS_RANKED
