"""The fallback dealer: an opening layout in a few milliseconds, for a level that has none stored.

Each block drops towards one side of the grid until it rests, wherever that shrinks the picture least.
The result is looser than the solver's, and need not be balanced. It keeps every other rule.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import permutations

from engine.words.block import Block, Square
from engine.words.clean import offences
from engine.words.seating import AIR, PLAY_AREAS, LayoutName, Point, is_joined, joins, letters_at

ABOVE, BELOW, LEFT, RIGHT = SIDES = range(4)


def deal(rows: int, cols: int, shapes: Sequence[Block], homes: Sequence[Square], name: LayoutName) -> list[Point]:
    """A seat for each block. There must be at least four, one for each side."""
    seating = _Seating(rows, cols, shapes, homes, name)
    # The order comes from the blocks alone, so the seats say nothing about the homes.
    order = sorted(range(len(shapes)), key=lambda block: (-len(shapes[block].cells), shapes[block].letters))
    thinnest = {block for side in (ABOVE, LEFT) for block in sorted(order, key=lambda b: seating.depth(b, side))[:4]}
    openers = min(
        permutations([block for block in order if block in thinnest], len(SIDES)),
        key=lambda blocks: seating.shrinkage([seating.depth(block, side) for side, block in enumerate(blocks)]),
    )
    for side, block in enumerate(openers):
        seating.drop(block, [side])
    for block in order:
        if block not in openers:
            seating.drop(block, SIDES)
    return [seating.seats[block] for block in range(len(shapes))]


class _Seating:
    """The blocks seated so far. On a side, `along` runs with the grid's edge and `out` away from it."""

    def __init__(self, rows: int, cols: int, shapes: Sequence[Block], homes: Sequence[Square], name: LayoutName):
        self.rows, self.cols, self.shapes, self.area = rows, cols, shapes, PLAY_AREAS[name]
        self.sizes = [(shape.height, shape.width) for shape in shapes]
        self.joins = joins(shapes, homes)
        self.seats: dict[int, Point] = {}
        self.letters: dict[Square, str] = {}
        self.margins = [0] * len(SIDES)
        self.skylines: list[dict[int, int]] = [defaultdict(int) for _ in SIDES]

    def depth(self, block: int, side: int) -> int:
        return self.sizes[block][side >= LEFT]

    def shrinkage(self, margins: Sequence[int]) -> tuple[float, int]:
        """The inverse of the scale that these margins give, then their sum to settle a tie."""
        height = self.rows + margins[ABOVE] + margins[BELOW] + 2 * AIR
        width = self.cols + margins[LEFT] + margins[RIGHT] + 2 * AIR
        return max(width / self.area[0], height / self.area[1]), sum(margins)

    def drop(self, block: int, sides: Sequence[int]) -> None:
        options = [self._option(block, side, along, out) for side in sides for along, out in self._rests(block, side)]
        heapify(options)
        while True:
            _, out, along, side = heappop(options)
            seat = self._seat(block, side, along, out)
            if self._is_allowed(block, seat):
                break
            heappush(options, self._option(block, side, along, out + 1))
        self.seats[block] = seat
        self.letters |= letters_at(self.shapes[block], seat)
        self.margins[side] = max(self.margins[side], out + self.depth(block, side))
        for step, rise in self._profile(block, side):
            self.skylines[side][along + step] = max(self.skylines[side][along + step], out + rise + 1)

    def _profile(self, block: int, side: int) -> list[Square]:
        """A block's cells as (along, out)."""
        last = self.depth(block, side) - 1
        cells = [(row, col) if side >= LEFT else (col, row) for row, col in self.shapes[block].cells]
        return [(step, last - rise if side in (ABOVE, LEFT) else rise) for step, rise in cells]

    def _rests(self, block: int, side: int) -> Iterator[Square]:
        """Where a block comes to rest on a side. Only left and right reach into corners, so sides never collide."""
        height, width = self.sizes[block]
        if side < LEFT:
            alongs = range(self.cols - width + 1)
        elif self.margins[side]:
            alongs = range(-self.margins[ABOVE], self.rows + self.margins[BELOW] - height + 1)
        else:
            alongs = range(self.rows - height + 1)  # a corner is no side, so the first block stays out of it
        profile, skyline = self._profile(block, side), self.skylines[side]
        for along in alongs:
            yield along, max(0, *[skyline[along + step] - rise for step, rise in profile])

    def _option(self, block: int, side: int, along: int, out: int) -> tuple[tuple[float, int], int, int, int]:
        margins = self.margins.copy()
        margins[side] = max(margins[side], out + self.depth(block, side))
        return self.shrinkage(margins), out, along, side

    def _seat(self, block: int, side: int, along: int, out: int) -> Point:
        if side in (ABOVE, LEFT):
            away = round(-AIR - out - self.depth(block, side), 2)
        else:
            away = round((self.rows if side == BELOW else self.cols) + AIR + out, 2)
        return (along, away) if side >= LEFT else (away, along)

    def _is_allowed(self, block: int, seat: Point) -> bool:
        if any(other in self.seats and is_joined(seat, self.seats[other], gap) for other, gap in self.joins[block]):
            return False
        # Only what the seat adds is held against it, or a block that offends on its own could sit nowhere.
        own = letters_at(self.shapes[block], seat)
        rows, cols = {row for row, _ in own}, {col for _, col in own}
        near = {square: letter for square, letter in self.letters.items() if square[0] in rows or square[1] in cols}
        together = offences(near | own)
        return not together or together <= offences(near) + offences(own)
