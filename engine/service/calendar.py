"""What time and which day it is. The only place that reads the clock, which tests hand in."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from engine.runs.days import DAY as DAY
from engine.runs.days import day_at, has_closed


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
