"""Reporting a name on the leaderboard to whoever runs the site."""

from contextlib import suppress
from datetime import date

from engine.calendar import Calendar
from engine.errors import ConflictError, RefusedError
from engine.leaderboard.report_store import Reported as Reported
from engine.leaderboard.report_store import ReportStore
from engine.refusals import Refusal
from engine.store.database import Database

REPORTS_PER_DAY = 10
REPORTS_PER_ENTRY = 50  # more tell the operator nothing new, and a script that drops its cookie could make any number


class Reports:
    """Takes reports and lists them for the operator. A report hides nothing by itself."""

    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._store = ReportStore(database)
        self._calendar = calendar

    def report(self, player: str, entry_id: int) -> None:
        """Reporting an entry again changes nothing."""
        with suppress(ConflictError):
            self._store.add(entry_id, player, self._calendar.now(), _check_limits)

    def reported(self, limit: int, day: date | None = None) -> list[Reported]:
        return self._store.reported(limit, day)


def _check_limits(by_player: int, of_entry: int) -> None:
    if by_player >= REPORTS_PER_DAY:
        raise RefusedError(Refusal.TOO_MANY_REPORTS, limit=REPORTS_PER_DAY)
    if of_entry >= REPORTS_PER_ENTRY:
        raise ConflictError  # the entry has enough reports; the player is not told
