"""Every seat that a block can take within some margins.

Seats lie on whole squares, pushed `AIR` outwards: sideways for a block left or right of the grid, and up or down for
one above or below it. So Clearance and Alignment hold for any seat here. The two kinds meet only in the corners, where
a cell of one kind can overlap four of the other.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.pipeline.margins import Margins
from engine.words.block import Block
from engine.words.seating import AIR, Point, shifted

Ints = NDArray[np.int64]


class SeatOption(NamedTuple):
    """The square under the corner of a block's box, before the push."""

    row: int
    col: int
    sideways: bool

    @property
    def point(self) -> Point:
        if self.sideways:
            return shifted((self.row, self.col), 0, AIR if self.col > 0 else -AIR)
        return shifted((self.row, self.col), AIR if self.row > 0 else -AIR, 0)


class MarginSpots:
    """The margins as numbered spots, one for each square and kind of push."""

    def __init__(self, rows: int, cols: int, margins: Margins) -> None:
        self.rows, self.cols, self.margins = rows, cols, margins
        self.width = margins.left + cols + margins.right
        self.size = 2 * self.width * (margins.above + rows + margins.below)
        self.overlaps = [[spot] for spot in range(self.size)]
        corner_rows = [*range(-margins.above, 0), *range(rows, rows + margins.below)]
        corner_cols = [*range(-margins.left, 0), *range(cols, cols + margins.right)]
        for row, col in product(corner_rows, corner_cols):
            inwards, outwards = (1 if row < 0 else -1), (-1 if col < 0 else 1)
            for other_row, other_col in product((row, row + inwards), (col, col + outwards)):
                if other_row in corner_rows and other_col in corner_cols:
                    one, other = self.spot(row, col, True), self.spot(other_row, other_col, False)
                    self.overlaps[one].append(other)
                    self.overlaps[other].append(one)

    def spot(self, row: int, col: int, sideways: bool) -> int:
        return 2 * ((row + self.margins.above) * self.width + col + self.margins.left) + sideways


class Seats:
    """One block's seats, with what each would cover and would add to each side."""

    def __init__(self, area: MarginSpots, shape: Block) -> None:
        above, below, left, right = area.margins
        height, width = shape.height, shape.width
        tops = range(-above, area.rows + below - height + 1)
        lefts = range(-left, area.cols + right - width + 1)
        self.all = [SeatOption(row, col, True) for col in lefts if not -width < col < area.cols for row in tops]
        self.all += [SeatOption(row, col, False) for row in tops if not -height < row < area.rows for col in lefts]
        self.index = {seat: index for index, seat in enumerate(self.all)}

        seats, cells = np.array(self.all, np.int64).reshape(-1, 3).T, np.array(shape.cells).T
        rows, cols = seats[0] + cells[0][:, None], seats[1] + cells[1][:, None]
        self.spots: Ints = 2 * ((rows + above) * area.width + cols + left) + seats[2]
        """By cell and seat."""
        in_rows, in_cols = (rows >= 0) & (rows < area.rows), (cols >= 0) & (cols < area.cols)
        sides = in_cols & (rows < 0), in_cols & (rows > 0), in_rows & (cols < 0), in_rows & (cols > 0)
        self.sides: Ints = np.array(sides).sum(axis=1)
        """By side, in the order of `Margins`, and by seat."""
        self.above_less_below, self.left_less_right = self.sides[0] - self.sides[1], self.sides[2] - self.sides[3]
        self._area = area
        self._blocked: dict[int, Ints] = {}

    def blocked_spots(self, index: int) -> Ints:
        """The spots that no other block may cover while this one has that seat."""
        if index not in self._blocked:
            spots = {other for spot in self.spots[:, index].tolist() for other in self._area.overlaps[spot]}
            self._blocked[index] = np.array(sorted(spots))
        return self._blocked[index]
