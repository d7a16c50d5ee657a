"""The days of the daily: their seeds, and when they close."""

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
