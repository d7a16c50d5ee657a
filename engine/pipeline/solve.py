"""The opening layout: the largest scale at which the packer can seat the blocks, then the least span at that scale."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from engine.pipeline.margins import BlockSizes, Margins, Span, share_of_bound
from engine.pipeline.packer import Packer
from engine.pipeline.seats import MarginSpots
from engine.words.block import Block, Square
from engine.words.seating import AIR, PLAY_AREAS, Frame, LayoutName, Point

LEAST_SHARE = 0.80
MOVES = 200  # for each block, in one search
SPLITS = 2


class Layout(NamedTuple):
    """A seat for each block."""

    seats: list[Point]
    share: float
    """The scale, over the area bound."""


class Solver:
    """Lays out one cut of one grid."""

    def __init__(self, rows: int, cols: int, shapes: Sequence[Block], homes: Sequence[Square], random: Random) -> None:
        self.rows, self.cols, self.shapes, self.homes, self.random = rows, cols, shapes, homes, random
        self.sizes = BlockSizes(rows, cols, shapes)

    @cached_property
    def estimate(self) -> float:
        """A cheap and hopeful guess at the sum of the two layouts' shares, for ranking cuts."""
        return sum(next(self.sizes.likely_spans(name), Span(0, 0, 0)).share for name in PLAY_AREAS)

    def solve(self, name: LayoutName, least: float = LEAST_SHARE) -> Layout | None:
        """The layout with the largest scale that can be found, if its share is at least `least`."""
        for span in self.sizes.likely_spans(name):
            if span.share < least:
                break
            if seats := self._pack(span.down, span.across, MOVES):
                return self._layout(name, seats)
        return None

    def tighten(self, name: LayoutName, layout: Layout) -> Layout:
        """Shrink the axis that does not set the scale. That raises density, and helps on screens of other shapes."""
        avail_w, avail_h = PLAY_AREAS[name]
        while True:
            frame = Frame.around(self.rows, self.cols, self.shapes, layout.seats)
            down, across = (
                self._depth(frame.top, frame.height, self.rows),
                self._depth(frame.left, frame.width, self.cols),
            )
            if avail_w / frame.width < avail_h / frame.height:
                seats = self._pack(down - 1, across, MOVES // 3)
            else:
                seats = self._pack(down, across - 1, MOVES // 3)
            if not seats or (tighter := self._layout(name, seats)).share < layout.share:
                return layout
            layout = tighter

    @staticmethod
    def _depth(start: float, length: float, grid: int) -> int:
        """The two margins that a frame has on one axis, added up."""
        return round(-start - AIR) + round(start + length - grid - AIR)

    def _pack(self, down: int, across: int, moves: int) -> list[Point] | None:
        for above, below, left, right in self.sizes.splits(down, across)[:SPLITS]:
            # Splits put the thicker margins below and right. Left so, every level would lean the same way.
            margins = Margins(*self.random.sample([above, below], 2), *self.random.sample([left, right], 2))
            packer = Packer(MarginSpots(self.rows, self.cols, margins), self.shapes, self.homes, self.random)
            if seats := packer.pack(moves * len(self.shapes)):
                return seats
        return None

    def _layout(self, name: LayoutName, seats: list[Point]) -> Layout:
        frame = Frame.around(self.rows, self.cols, self.shapes, seats)
        return Layout(seats, share_of_bound(self.rows, self.cols, name, frame.height, frame.width))
