"""Telling a player's groups that something about them has changed."""

from contextlib import suppress
from datetime import date

from engine.calendar import Calendar
from engine.channel import Channel
from engine.errors import StoreError
from engine.groups.result_store import WeekStore
from engine.groups.store import GroupStore
from engine.runs.run import Run
from engine.store.database import Database


def group_topic(group_id: str) -> str:
    return f'group:{group_id}'


class GroupNews:
    """Records results and notifies groups when a daily begins or ends. Other moves do not reach it."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel) -> None:
        self._weeks = WeekStore(database)
        self._calendar = calendar
        self._store = GroupStore(database)
        self._channel = channel

    def topics(self, player: str) -> list[str]:
        return [group_topic(group_id) for group_id in self._store.ids_of(player)]

    def tell(self, player: str) -> None:
        with suppress(StoreError):  # the change itself is committed, and after an outage every page reads again
            for topic in self.topics(player):
                self._channel.announce(topic)

    def hear(self, run: Run) -> None:
        if run.ranked and run.day:
            self.played(run.player, run.day)

    def played(self, player: str, day: date) -> None:
        """The player has begun or finished a daily of either game."""
        if not self._calendar.is_closed(day):
            with suppress(StoreError):  # the group's next read or change finds the result
                self._weeks.record_day(player, day, self._calendar.today())
        self.tell(player)
