"""What every opening layout is made of: seats, the frame around them, and the Scramble rule."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from engine.words.block import Block, Square, beside

LayoutName = Literal['portrait', 'landscape']
"""The two ways in which the blocks are seated around a grid."""
Point = tuple[float, float]
"""(row, col) in cells, relative to the top left of the grid."""

PLAY_AREAS: dict[LayoutName, tuple[int, int]] = {'portrait': (390, 600), 'landscape': (1280, 640)}
"""The width and height that each layout is made for."""
AIR = 0.28
"""The gap between the grid and a loose cell beside it."""
APART = 0.5
"""How far the origins of two neighbours in the solution must differ."""


class Frame(NamedTuple):
    """The box around the grid and every seat, in cells, relative to the grid."""

    top: float
    left: float
    height: float
    width: float

    @classmethod
    def around(cls, rows: int, cols: int, shapes: Sequence[Block], seats: Sequence[Point]) -> Self:
        """The least frame that holds all of these."""
        boxes = [(y, x, y + shape.height, x + shape.width) for shape, (y, x) in zip(shapes, seats, strict=True)]
        tops, lefts, bottoms, rights = zip((0.0, 0.0, rows, cols), *boxes, strict=True)
        top, left = min(tops), min(lefts)
        return cls(top, left, round(max(bottoms) - top, 6), round(max(rights) - left, 6))

    def scale(self, avail_w: float, avail_h: float) -> float:
        """The size of a cell when the frame is drawn as large as a play area allows.

        >>> Frame(top=-2, left=-2, height=10, width=10).scale(390, 600)
        39.0
        """
        return min(avail_w / self.width, avail_h / self.height)


def shifted(point: Point, rows: float, cols: float) -> Point:
    """Rounded, so that 3 − 1.28 is stored and compared as 1.72."""
    return round(point[0] + rows, 6), round(point[1] + cols, 6)


def joins(shapes: Sequence[Block], homes: Sequence[Square]) -> list[list[tuple[int, Square]]]:
    """For each block, the seats that Scramble forbids it: another block, and an offset from that block's seat.

    Two blocks that share an edge in the solution may not sit at the offset that they have there, nor may their twins.
    """
    owner = {square: block for block, shape in enumerate(shapes) for square in shape.at(*homes[block])}
    neighbours = {(block, owner.get(near, block)) for square, block in owner.items() for near in beside(square)}
    twins = [[twin for twin, other in enumerate(shapes) if other == shape] for shape in shapes]
    found: list[set[tuple[int, Square]]] = [set() for _ in shapes]
    for block, other in neighbours:
        if block != other:
            offset = homes[block][0] - homes[other][0], homes[block][1] - homes[other][1]
            for twin in twins[block]:
                found[twin].update((partner, offset) for partner in twins[other] if partner != twin)
    return [sorted(forbidden) for forbidden in found]


def is_joined(seat: Point, other: Point, offset: Square) -> bool:
    """Whether two seats are so near to an offset that their blocks look assembled."""
    return abs(seat[0] - other[0] - offset[0]) < APART and abs(seat[1] - other[1] - offset[1]) < APART


def letters_at(shape: Block, seat: Point) -> dict[Square, str]:
    """A loose block on the nearest whole squares: letters that are `AIR` out of line still read as one row."""
    return shape.at(round(seat[0]), round(seat[1]))
