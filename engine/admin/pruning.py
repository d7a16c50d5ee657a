"""Deleting old runs and parties, on request or each hour. Each best, tally and party's result is kept."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import sqlalchemy as sa

from engine.calendar import DAY, Calendar, day_at
from engine.challenges.store import IS_FORGOTTEN, challenges, keep_results
from engine.party.store import PartyStore
from engine.players.store import deletions
from engine.runs.store import IS_UNRANKED, pruned_bests, runs
from engine.store.database import Database
from engine.store.schema import settings

BATCH = 50
_KEPT = runs.c['id', 'player', 'mode', 'series', 'rules', 'ended', 'played', 'score', 'best', 'updated']


DAYS_TO_BELIEVE = 7


class OldRuns:
    """What `eightfold prune` and `EIGHTFOLD_KEEP_DAYS` work on."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def untouched_since(self, moment: float, *, ranked_too: bool) -> list[str]:
        with self._database.read() as connection:
            return list(connection.scalars(sa.select(runs.c.id).where(_old(moment, ranked_too))))

    def prune(self, moment: float, *, ranked_too: bool) -> int:
        """Delete the runs untouched since a moment, with their moves, and count them."""
        return sum(self.pruning(moment, ranked_too=ranked_too))

    def pruning(self, moment: float, *, ranked_too: bool) -> Iterator[int]:
        """Each step deletes a few in one short transaction, so that a running server can keep writing."""
        keep_best = self._database.upsert(pruned_bests)
        keep_best = keep_best.on_conflict_do_update(
            index_elements=['player', 'rules'],
            set_={'best': keep_best.excluded.best},
            where=keep_best.excluded.best > pruned_bests.c.best,
        )
        started = 0.0
        while True:
            oldest = sa.select(runs.c.id, runs.c.started).where(
                runs.c.started.between(started, moment), _old(moment, ranked_too)
            )
            with self._database.read() as connection:
                found = connection.execute(oldest.order_by(runs.c.started).limit(BATCH)).all()
            if not found:
                self._forget_challenges()
                return
            started = found[-1].started
            with self._database.write() as connection:
                batch = runs.delete().where(runs.c.id.in_([run.id for run in found]), _old(moment, ranked_too))
                gone = connection.execute(batch.returning(*_KEPT)).all()
                for row in gone:
                    if row.best:
                        connection.execute(keep_best, {'player': row.player, 'rules': row.rules, 'best': row.best})
                keep_results(connection, gone)
            yield len(gone)

    def _forget_challenges(self) -> None:
        with self._database.read() as connection:
            codes = connection.scalars(sa.select(challenges.c.code).where(IS_FORGOTTEN)).all()
        for start in range(0, len(codes), BATCH):
            with self._database.write() as connection:
                batch = challenges.c.code.in_(codes[start : start + BATCH])
                connection.execute(challenges.delete().where(batch, IS_FORGOTTEN))

    def claim(self, period: str) -> bool:
        """Whether this instance is the first to ask in a period. A wrong clock may have stored a later period."""
        row = self._database.upsert(settings).values(name='pruned', value=period)
        claim = row.on_conflict_do_update(
            index_elements=['name'], set_={'value': period}, where=settings.c.value != period
        )
        with self._database.write() as connection:
            return connection.execute(claim.returning(settings.c.name)).first() is not None

    def note_day(self, today: date, count: int) -> list[date]:
        """The last few days on which this was called, oldest first. Any after today were false, and are forgotten."""
        row = self._database.upsert(settings).values(name='pruning_days', value='')
        locking = row.on_conflict_do_update(index_elements=['name'], set_={'value': settings.c.value})
        with self._database.write() as connection:
            stored = connection.execute(locking.returning(settings.c.value)).scalar_one()
            days = [*(day for day in map(date.fromisoformat, stored.split()) if day < today), today][-count:]
            connection.execute(settings.update().filter_by(name='pruning_days').values(value=' '.join(map(str, days))))
        return days


def _old(moment: float, ranked_too: bool) -> sa.ColumnElement[bool]:
    old = (runs.c.updated < moment) & runs.c.player.not_in(sa.select(deletions.c.id))  # a deleted player keeps no best
    return old if ranked_too else old & IS_UNRANKED


def hourly_pruning(database: Database, calendar: Calendar, keep_days: int) -> Iterator[int]:
    """Each step deletes a few runs or parties, and counts them. Only the first instance to ask in an hour has any."""
    runs, parties, now = OldRuns(database), PartyStore(database), calendar.now()
    if runs.claim(datetime.fromtimestamp(now, UTC).isoformat(timespec='hours')):
        doubted = _days_jumped(runs.note_day(day_at(now), DAYS_TO_BELIEVE + 1))
        moment = now - (keep_days * DAY + doubted).total_seconds()
        yield from parties.pruning(moment)
        yield from runs.pruning(moment, ranked_too=False)


def _days_jumped(days: list[date]) -> timedelta:
    """The total of recent jumps in the date. Pruning leaves them out of a run's age, in case the clock is wrong.

    >>> _days_jumped([date(2026, 12, 1), date(2026, 12, 2), date(2026, 12, 11), date(2026, 12, 12)]).days
    9
    """
    return sum((later - earlier for earlier, later in pairwise(days) if later - earlier > DAY), timedelta())
