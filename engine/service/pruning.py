"""Pruning by itself. It leaves ranked runs alone, and keeps each best and each party's results."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

from engine.runs.days import day_at
from engine.service.calendar import DAY, Calendar
from engine.store.database import Database
from engine.store.old_runs import OldRuns
from engine.store.parties import PartyStore

DAYS_TO_BELIEVE = 7


def hourly_pruning(database: Database, calendar: Calendar, keep_days: int) -> Iterator[int]:
    """Each step deletes a few runs or parties, and counts them. Only the first instance to ask in an hour has any."""
    runs, parties, now = OldRuns(database), PartyStore(database), calendar.now()
    if runs.claim(datetime.fromtimestamp(now, UTC).isoformat(timespec='hours')):
        doubted = _skipped(runs.note_day(day_at(now), DAYS_TO_BELIEVE + 1))
        moment = now - (keep_days * DAY + doubted).total_seconds()
        yield from parties.pruning(moment)
        yield from runs.pruning(moment, ranked_too=False)


def _skipped(days: list[date]) -> timedelta:
    """How far the date has jumped lately. It may be wrong, and what is deleted cannot be brought back.

    >>> _skipped([date(2026, 12, 1), date(2026, 12, 2), date(2026, 12, 11), date(2026, 12, 12)]).days
    9
    """
    return sum((later - earlier for earlier, later in pairwise(days) if later - earlier > DAY), timedelta())
