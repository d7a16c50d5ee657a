"""Streaks of consecutive days, for the daily of either game."""

from collections.abc import Iterable
from datetime import date


class Streaks:
    """The streaks among the days that a player has finished, as they stand today.

    >>> streaks = Streaks([date(2026, 12, 22), date(2026, 12, 23), date(2026, 12, 25)], today=date(2026, 12, 25))
    >>> streaks.current, streaks.longest, streaks.on(date(2026, 12, 23)), streaks.if_mended
    (1, 2, 2, 4)
    """

    def __init__(self, finished: Iterable[date], today: date) -> None:
        self._today = today.toordinal()
        self._ending_on: dict[int, int] = {}
        for day in sorted(map(date.toordinal, finished)):
            self._ending_on[day] = self._ending_on.get(day - 1, 0) + 1

    def on(self, day: date) -> int:
        """The streak that a day completed, which is 0 if that day was not finished."""
        return self._ending_on.get(day.toordinal(), 0)

    @property
    def current(self) -> int:
        """A streak is not broken until today is over."""
        return self._ending_on.get(self._today) or self._ending_on.get(self._today - 1, 0)

    @property
    def longest(self) -> int:
        return max(self._ending_on.values(), default=0)

    @property
    def if_mended(self) -> int:
        """What the streak becomes once yesterday is finished, or 0 unless missing yesterday is what broke one."""
        before = self._ending_on.get(self._today - 2)
        if not before or self._today - 1 in self._ending_on:
            return 0
        return before + 1 + (self._today in self._ending_on)
