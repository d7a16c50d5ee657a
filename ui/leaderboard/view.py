"""A day's leaderboard as one player sees it."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from engine.service.daily import PlayerDay
from engine.service.standings import LeaderboardEntry, Place, Standings


class Line(NamedTuple):
    """An entry in a list."""

    rank: int
    entry: LeaderboardEntry
    is_mine: bool


@dataclass(frozen=True)
class DayView:
    """What has been read of a day so far."""

    own: PlayerDay | None = None
    standings: Standings | None = None
    failed: bool = False
    entries: tuple[LeaderboardEntry, ...] = ()
    """Those on the page."""
    page: int = 1
    today: date = date.min
    """The day on which it was read."""

    @property
    def listed(self) -> LeaderboardEntry | None:
        """The player's entry, unless it has been taken off."""
        entry = self.own.entry if self.own else None
        return entry if entry and not entry.removed else None

    @property
    def place(self) -> Place | None:
        return self.standings.place(self.listed.score) if self.standings and self.listed else None

    @property
    def lines(self) -> list[Line]:
        """The page's entries, and the player's own above or below them if it is on another."""
        if self.standings is None:
            return []
        entries = {*self.entries, self.listed} if self.listed else set(self.entries)
        in_order = sorted(entries, key=lambda entry: (-entry.score, entry.id))
        return [Line(self.standings.place(entry.score).rank, entry, entry == self.listed) for entry in in_order]
