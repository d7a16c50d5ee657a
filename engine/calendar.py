"""The days of the dailies. Only `Calendar` reads the clock, so that tests can replace it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

DAY = timedelta(days=1)
CLOCK_SLACK = 3600
"""Seconds. A stored moment that is further ahead than this came from a clock that has since been set back."""


def daily_seed(day: date) -> str:
    """The seed of a daily, which also names its series.

    >>> daily_seed(date(2026, 12, 25))
    'daily:2026-12-25'
    """
    return f'daily:{day.isoformat()}'


def day_at(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()


def start_of(day: date) -> float:
    return datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp()


def has_closed(day: date, now: float) -> bool:
    """A daily can be finished and posted until the end of the next day."""
    return day < day_at(now) - DAY


@dataclass(frozen=True)
class Calendar:
    """The server's clock, read as days in UTC."""

    now: Callable[[], float] = time.time

    def today(self) -> date:
        return day_at(self.now())

    def until_next_daily(self) -> timedelta:
        return DAY - timedelta(seconds=self.now() % DAY.total_seconds())

    def is_closed(self, day: date) -> bool:
        return has_closed(day, self.now())
