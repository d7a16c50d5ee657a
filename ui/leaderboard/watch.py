"""Keeps every open leaderboard current, with one read of a day for all of its viewers."""

from datetime import date

from nicegui import Event

from engine.service.channel import Channel, leaderboard_topic
from engine.service.daily import Daily
from engine.service.standings import Standings
from ui.server.following import Follower, Shared
from ui.server.threads import in_thread

GAP_SECONDS = 0.5  # between reads, however many post
CHECK_SECONDS = 3  # without news: a store that has failed sends none, and an old list must not pass for current


class WatchedDay:
    """A day that somebody is looking at."""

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
