"""Drills."""

from engine.service.calendar import Calendar
from engine.service.channel import Channel
from engine.service.replays import Replays
from engine.store.database import Database


class Drills:
    def __init__(self, database: Database, calendar: Calendar, channel: Channel, replays: Replays) -> None:
        self._replays = replays
