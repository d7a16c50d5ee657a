"""The space around the grid: which margins draw it largest, and a cheap guess at whether the blocks fit in them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, product
from math import sqrt
from typing import NamedTuple

from engine.words.block import Block
from engine.words.seating import AIR, PLAY_AREAS, LayoutName

DEEPEST = 12
WASTE = 0.01  # of a margin's area, for each cell of the average block: large blocks nest worse
CORNER_USE = 0.9  # blocks from two sides meet in a corner, `AIR` out of line with each other


class Margins(NamedTuple):
    """Whole cells on each side of the grid, beyond `AIR`."""

    above: int
    below: int
    left: int
    right: int


class Span(NamedTuple):
    """Margins added up along each axis, and the scale that they give as a share of the area bound."""

    share: float
    down: int
    across: int


def share_of_bound(rows: int, cols: int, name: LayoutName, height: float, width: float) -> float:
    """The scale of a frame, over the best that any layout of such a grid could reach."""
    avail_w, avail_h = PLAY_AREAS[name]
    by_area = sqrt(avail_w * avail_h / (2 * rows * cols + 2 * AIR * (rows + cols)))
    bound = min(by_area, avail_w / (cols + 2 + 2 * AIR), avail_h / (rows + 2 + 2 * AIR))
    return min(avail_w / width, avail_h / height) / bound


@cache
def spans(rows: int, cols: int, name: LayoutName) -> list[Span]:
    """The widest span for each scale, from the largest scale down."""
    widest = {}
    for down, across in product(range(2, 2 * DEEPEST + 1), repeat=2):
        share = share_of_bound(rows, cols, name, rows + down + 2 * AIR, cols + across + 2 * AIR)
        widest[share] = Span(share, down, across)
    return sorted(widest.values(), reverse=True)


class BlockSizes:
    """The blocks of one cut, reduced to their heights, widths and sizes."""

    def __init__(self, rows: int, cols: int, shapes: Sequence[Block]) -> None:
        self.rows, self.cols, self.total = rows, cols, rows * cols
        self.boxes = [(shape.height, shape.width, len(shape.cells)) for shape in shapes]
        self.heights, self.widths = (sorted(box[axis] for box in self.boxes) for axis in (0, 1))
        # By depth: the cells of all the blocks that are thin enough for a margin.
        self.low, self.narrow = (
            list(accumulate(sum(box[2] for box in self.boxes if box[axis] == depth) for depth in range(2 * DEEPEST)))
            for axis in (0, 1)
        )
        self.use = 1 - WASTE * self.total / len(shapes)

    def likely_spans(self, name: LayoutName) -> Iterator[Span]:
        """The spans that may hold the blocks, best first."""
        return (span for span in spans(self.rows, self.cols, name) if self.splits(span.down, span.across))

    def splits(self, down: int, across: int) -> list[Margins]:
        """The ways to share a span between the sides that may hold the blocks, largest capacity first."""
        if ((self.rows + down) * (self.cols + across) - self.total) * self.use < self.total:
            return []
        # A margin is at least as thick as its thinnest block. A lopsided picture is not worth its span.
        aboves = range(down // 2, max(self.heights[0], down // 2 - 1) - 1, -1)
        lefts = range(across // 2, max(self.widths[0], across // 2 - 1) - 1, -1)
        splits = [Margins(above, down - above, left, across - left) for above in aboves for left in lefts]
        return sorted((margins for margins in splits if self.capacity(margins) >= 1), key=self.capacity, reverse=True)

    def capacity(self, margins: Margins) -> float:
        """The cells that the margins should hold, over those to be seated. Below and right are the thicker two."""
        above, below, left, right = margins
        if self.heights[1] > below or self.widths[1] > right:
            return 0
        if any(height > below and width > right for height, width, _ in self.boxes):
            return 0
        down, across = above + below, left + right
        if self.total - self.low[below] > self.use * (self.rows + down) * across:
            return 0
        if self.total - self.narrow[right] > self.use * (self.cols + across) * down:
            return 0
        top = min(self.low[above], self.use * self.cols * above)
        ends = min(self.low[below], top + self.use * self.cols * below)
        side = min(self.narrow[left], self.narrow[right] / 2, self.use * self.rows * left)  # Balance: twice the lesser
        return (ends + 2 * side + CORNER_USE * self.use * down * across) / self.total
