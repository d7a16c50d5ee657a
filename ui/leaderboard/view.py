"""A day's leaderboard as one player sees it, kept current with one read of a day for all of its viewers."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from nicegui import Event

from engine.calendar import DAY
from engine.channel import Channel, leaderboard_topic
from engine.daily.service import Daily, PlayerDay
from engine.leaderboard.standings import LeaderboardEntry, Place, Standings
from ui.server.runtime.following import Follower, Shared
from ui.server.runtime.threads import in_thread

GAP_SECONDS = 0.5  # between reads, however many scores are posted
CHECK_SECONDS = 3  # between reads when nothing is announced, so that a failed store is noticed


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
    def has_finished_today(self) -> bool:
        """Whether the player has finished today's ranked run, whichever day is on show."""
        return bool(self.own and self.own.history and self.own.history[0].day == self.today)

    @property
    def day_to_save(self) -> date | None:
        """Yesterday, while finishing its game would save the player's streak."""
        return self.today - DAY if self.own and self.own.streak_if_mended else None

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


class WatchedDay:
    """Reads a day's standings again when they change, once for all the pages that show that day."""

    def __init__(self, daily: Daily, channel: Channel, day: date) -> None:
        self.read = Event[Standings | None]()
        """None when the leaderboard cannot be read."""
        self._daily = daily
        self._day = day
        self._follower = Follower(channel, [leaderboard_topic(day)], self._read, gap=GAP_SECONDS, check=CHECK_SECONDS)

    def stop(self) -> None:
        self._follower.stop()

    async def _read(self) -> None:
        standings = None
        try:
            standings = await in_thread(self._daily.standings, self._day)
        finally:
            self.read.emit(standings)


LeaderboardWatch = Shared[date, WatchedDay]
