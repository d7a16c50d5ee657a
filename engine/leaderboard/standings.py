"""A day's leaderboard at one moment: ranks and the histogram, worked out from the tally of scores."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine.leaderboard.store import LeaderboardEntry as LeaderboardEntry

PAGE_SIZE = 50
ENTRIES_FOR_PERCENT = 10
BARS = 12
MOST_BARS = 50
WIDTHS: list[int] = [step * 10**power for power in range(20) for step in (1, 2, 5)]


class Place(NamedTuple):
    """Where a score stands.

    >>> Place(3, 40).top_percent
    8
    """

    rank: int
    entries: int

    @property
    def top_percent(self) -> int | None:
        """None on a small leaderboard, where second of two would be the top 100%."""
        return -(-100 * self.rank // self.entries) if self.entries >= ENTRIES_FOR_PERCENT else None


class Scale(NamedTuple):
    """The bars of a histogram. The last also takes every score beyond it."""

    start: int
    width: int
    bars: int

    @classmethod
    def spanning(cls, low: int, high: int, width: int) -> 'Scale':
        return cls(low // width * width, width, high // width - low // width + 1)

    def bar_of(self, score: int) -> int:
        return max(0, min((score - self.start) // self.width, self.bars - 1))

    def start_of(self, bar: int) -> int:
        return self.start + bar * self.width


@dataclass(frozen=True)
class Standings:
    """One read serves every viewer of a day: each finds their own place in it without another query."""

    day: date
    top: list[LeaderboardEntry]
    """The first page."""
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

    @property
    def pages(self) -> int:
        return max(1, -(-self.entries // PAGE_SIZE))

    def page_of(self, score: int) -> int:
        """The page, from 1, on which this score first appears."""
        return (self.place(score).rank - 1) // PAGE_SIZE + 1

    def start_of_page(self, page: int) -> tuple[int, int]:
        """Its first score, and how many entries with that same score are on earlier pages."""
        earlier = (page - 1) * PAGE_SIZE
        score = self._nth_lowest(self.entries - 1 - earlier)
        return score, earlier - (self.place(score).rank - 1)

    def _nth_lowest(self, number: int) -> int:
        return self.tally[bisect_right(self._running, number) - 1][0]

    @cached_property
    def scale(self) -> Scale:
        """Bars of a round number of points. One huge score would flatten the rest, so the top 1% share the last."""
        typical = self._nth_lowest(-(-99 * self.entries // 100) - 1) if self.entries else 0
        coarse = Scale(0, next(width for width in WIDTHS if width >= 10 and width * BARS > typical), BARS)
        return self._finer(coarse) if 1 < self.entries <= PAGE_SIZE else coarse

    def _finer(self, scale: Scale) -> Scale:
        """On a small leaderboard, bars get narrower until each score has its own, or there is no space for more."""
        scores = [score for score, _ in self.tally]
        lower, upper = (self._nth_lowest(quarter * self.entries // 4) for quarter in (1, 3))
        usual = [score for score in scores if score <= upper + 3 * (upper - lower)]  # Tukey's far fence
        for width in reversed(WIDTHS[: WIDTHS.index(scale.width)]):
            finer = Scale.spanning(usual[0], usual[-1], width)
            if len({scale.bar_of(score) for score in scores}) == len(scores) or finer.bars > MOST_BARS:
                break
            scale = finer._replace(bars=finer.bars + 1) if usual != scores else finer
        return scale

    @property
    def bar_width(self) -> int:
        return self.scale.width

    @cached_property
    def histogram(self) -> list[int]:
        below = [0, *(self._at_most(self.scale.start_of(bar) - 1) for bar in range(1, self.scale.bars)), self.entries]
        return [end - start for start, end in pairwise(below)]
