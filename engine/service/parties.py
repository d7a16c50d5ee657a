"""Parties."""

from engine.service.calendar import Calendar
from engine.service.channel import Channel
from engine.service.runs import Runs
from engine.store.database import Database


class Parties:
    def __init__(self, database: Database, calendar: Calendar, channel: Channel, runs: Runs) -> None:
        self._runs = runs
