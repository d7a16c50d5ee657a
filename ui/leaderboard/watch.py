"""Keeps every open leaderboard current, with one read of a day for all of its viewers."""

import asyncio
import time
from collections.abc import Callable
from datetime import date

from nicegui import Event

from engine.service.channel import Channel, leaderboard_topic
from engine.service.daily import Daily
from engine.service.errors import StoreError
from engine.service.standings import Standings
from ui.server.threads import in_thread

GAP_SECONDS = 0.5  # between reads, however many post
CHECK_SECONDS = 3  # without news: a store that has failed sends none, and an old list must not pass for current


class WatchedDay:
    """A day that somebody is looking at."""

    def __init__(self, channel: Channel, day: date) -> None:
        self.read = Event[Standings | None]()
        """None when the leaderboard cannot be read."""
        self.viewers = 0
        self.due = time.monotonic() + CHECK_SECONDS
        self.stop_listening = channel.listen(leaderboard_topic(day), self._hear)

    def _hear(self, _stamp: str) -> None:
        self.due = 0


class LeaderboardWatch:
    """One for the server."""

    def __init__(self, daily: Daily, channel: Channel) -> None:
        self._daily = daily
        self._channel = channel
        self._days: dict[date, WatchedDay] = {}

    def join(self, day: date, viewer: Callable[[Standings | None], object]) -> None:
        if day not in self._days:
            self._days[day] = WatchedDay(self._channel, day)
        self._days[day].viewers += 1
        self._days[day].read.subscribe(viewer, unsubscribe_on_delete=False)

    def leave(self, day: date, viewer: Callable[[Standings | None], object]) -> None:
        watched = self._days[day]
        watched.read.unsubscribe(viewer)
        watched.viewers -= 1
        if not watched.viewers:
            self._days.pop(day).stop_listening()

    async def keep_watch(self) -> None:
        while True:
            await asyncio.sleep(GAP_SECONDS)
            for day, watched in list(self._days.items()):
                if watched.due <= time.monotonic():
                    watched.due = time.monotonic() + CHECK_SECONDS
                    try:
                        watched.read.emit(await in_thread(self._daily.standings, day))
                    except StoreError:
                        watched.read.emit(None)
