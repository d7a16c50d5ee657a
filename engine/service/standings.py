"""A day's table at one moment: ranks and the histogram, worked out from the tally of scores."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from engine.store.entries import Entry as Entry

BARS = 12
WIDTHS: list[int] = [step * 10**power for power in range(1, 20) for step in (1, 2, 5)]


class Place(NamedTuple):
    """Where a score stands.

    >>> str(Place(3, 40)), Place(3, 40).top_percent
    ('3rd of 40', 8)
    """

    rank: int
    entries: int

    @property
    def top_percent(self) -> int:
        return -(-100 * self.rank // self.entries)

    def __str__(self) -> str:
        suffix = 'th' if self.rank % 100 in {11, 12, 13} else {1: 'st', 2: 'nd', 3: 'rd'}.get(self.rank % 10, 'th')
        return f'{self.rank:,}{suffix} of {self.entries:,}'


@dataclass(frozen=True)
class Standings:
    """One read serves every viewer of a day: each finds their own place in it without another query."""

    day: date
    top: list[Entry]
    tally: list[tuple[int, int]]

    @cached_property
    def _running(self) -> list[int]:
        return list(accumulate((count for _, count in self.tally), initial=0))

    def _at_most(self, score: int) -> int:
        return self._running[bisect_right(self.tally, score, key=lambda pair: pair[0])]

    @property
    def entries(self) -> int:
        return self._running[-1]

    def place(self, score: int) -> Place:
        """The place of a posted score: 1 plus the number of higher ones."""
        rank = 1 + self.entries - self._at_most(score)
        return Place(rank, max(self.entries, rank))

    @cached_property
    def bar_width(self) -> int:
        """A round number of points. One huge score would flatten the rest, so the top 1% share the last bar."""
        typical = next((score for score, _ in self.tally if self._at_most(score) >= 0.99 * self.entries), 0)
        return next(width for width in WIDTHS if width * BARS > typical)

    @cached_property
    def histogram(self) -> list[int]:
        below = [self._at_most(bar * self.bar_width - 1) for bar in range(BARS)] + [self.entries]
        return [below[bar + 1] - below[bar] for bar in range(BARS)]

    def bar_of(self, score: int) -> int:
        return min(score // self.bar_width, BARS - 1)
