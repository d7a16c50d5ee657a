"""A player’s history, data and devices."""

from engine.service.calendar import Calendar
from engine.service.channel import Channel
from engine.service.daily import Daily
from engine.store.database import Database


class Players:
    def __init__(self, database: Database, calendar: Calendar, channel: Channel, daily: Daily) -> None:
        self._daily = daily
