"""Pruning by itself. It leaves ranked runs alone, which streaks, medals and groups are made of, and keeps each best."""

from collections.abc import Iterator
from datetime import UTC, datetime

from engine.service.calendar import DAY, Calendar
from engine.store.database import Database
from engine.store.old_runs import OldRuns
from engine.store.parties import PartyStore


def hourly_pruning(database: Database, calendar: Calendar, keep_days: int) -> Iterator[int]:
    """Each step deletes a few runs or parties, and counts them. Only the first instance to ask in an hour has any."""
    runs, parties, now = OldRuns(database), PartyStore(database), calendar.now()
    if runs.claim(datetime.fromtimestamp(now, UTC).isoformat(timespec='hours')):
        moment = now - keep_days * DAY.total_seconds()
        yield from runs.pruning(moment, ranked_too=False)
        yield from iter(lambda: parties.prune_some(moment), 0)
