"""Boards as integers: bit `row * size + col` is set where a square is filled."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from engine.blocks.shapes import SHAPES_CACHED, Shape, shape_of

Bitboard = int
"""A set of squares, one bit each."""

STANDARD_SIZE = 8


class Clearing(NamedTuple):
    """The full regions of a board, which are all emptied together. Boxes are numbered in reading order."""

    rows: tuple[int, ...]
    cols: tuple[int, ...]
    boxes: tuple[int, ...]
    emptied: Bitboard
    left: Bitboard
    """The squares that are still filled afterwards."""

    @property
    def lines(self) -> int:
        """How many regions are emptied. A box counts as a line."""
        return len(self.rows) + len(self.cols) + len(self.boxes)


class Geometry:
    """A board's size, and its regions that clear when full: rows, columns and any boxes. Get it from `geometry`.

    >>> eight = geometry(8)
    >>> len(eight.placements(shape_of('rect3x3')))
    36
    >>> eight.clear(0x1FF)
    Clearing(rows=(0,), cols=(), boxes=(), emptied=255, left=256)
    """

    def __init__(self, size: int, box_side: int | None = None) -> None:
        self.size = size
        self.row_masks = tuple(((1 << size) - 1) << (row * size) for row in range(size))
        self.col_masks = tuple(sum(1 << (row * size + col) for row in range(size)) for col in range(size))
        self.box_masks = _box_masks(size, box_side) if box_side else ()
        self.regions = self.row_masks + self.col_masks + self.box_masks

    def placements(self, shape: Shape) -> Mapping[tuple[int, int], Bitboard]:
        """The squares that a shape covers, for each place on an empty board, in reading order."""
        return _lay_out(shape.drawing, self.size)

    def corners(self, board: Bitboard, shape: Shape) -> Bitboard:
        """Every place where a shape fits, as the square under the top left corner of its box.

        >>> bin(geometry(5).corners(0b00010, shape_of('#####/#####/#####/#####')))
        '0b100000'
        """
        corners, offsets = _reach(shape.drawing, self.size)
        blocked = 0
        for offset in offsets:  # each square of the shape is tried at all places at once
            blocked |= board >> offset
        return corners & ~blocked

    def places(self, board: Bitboard, shape: Shape) -> list[tuple[int, int]]:
        """Where a shape fits, in reading order."""
        return [divmod(corner, self.size) for corner in squares_of(self.corners(board, shape))]

    def fits(self, board: Bitboard, shape: Shape) -> bool:
        """Whether a shape fits anywhere."""
        return self.corners(board, shape) != 0

    def full_lines(self, board: Bitboard) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The numbers of the full rows, and of the full columns."""
        return _full(self.row_masks, board), _full(self.col_masks, board)

    def line_mask(self, rows: tuple[int, ...], cols: tuple[int, ...]) -> Bitboard:
        """Every square of these rows and columns."""
        return sum(self.row_masks[row] for row in rows) | sum(self.col_masks[col] for col in cols)

    def clear(self, board: Bitboard) -> Clearing:
        """What is emptied from a board on which a piece has just landed."""
        emptied = self._emptied(board)
        if not emptied:
            return Clearing((), (), (), 0, board)
        rows, cols, boxes = _full(self.row_masks, board), _full(self.col_masks, board), _full(self.box_masks, board)
        return Clearing(rows, cols, boxes, emptied, board ^ emptied)

    def clearings(self, board: Bitboard, shape: Shape) -> dict[tuple[int, int], Clearing]:
        """The legal places that would fill a region, each with what it would clear."""
        places = [divmod(corner, self.size) for corner in squares_of(self._filling(board, shape))]
        return {place: self.clear(board | self.placements(shape)[place]) for place in places}

    def clearing_places(self, board: Bitboard, shape: Shape) -> dict[tuple[int, int], tuple[tuple[int, ...], ...]]:
        """As `clearings`, with only the rows and columns of each."""
        return {place: (found.rows, found.cols) for place, found in self.clearings(board, shape).items()}

    def fits_all(self, board: Bitboard, shapes: Sequence[Shape]) -> bool:
        """Whether all these shapes can be placed, in some order, with the clears in between.

        >>> geometry(5).fits_all(0, [shape_of('rect3x3')] * 2)
        False
        """
        if len(shapes) <= 1:
            return all(self.fits(board, shape) for shape in shapes)
        for shape in dict.fromkeys(shapes):
            rest = list(shapes)
            rest.remove(shape)
            placements = self.placements(shape)
            # If nothing else fits now, only a clear can help. That spares most of the work on a hopeless tray.
            others_fit = any(self.fits(board, other) for other in rest)
            for corner in squares_of(self.corners(board, shape) if others_fit else self._filling(board, shape)):
                landed = board | placements[divmod(corner, self.size)]
                if self.fits_all(landed ^ self._emptied(landed), rest):
                    return True
        return False

    def _emptied(self, board: Bitboard) -> Bitboard:
        emptied = 0
        for region in self.regions:
            if board & region == region:
                emptied |= region
        return emptied

    def _filling(self, board: Bitboard, shape: Shape) -> Bitboard:
        """Those of `corners` at which the shape would fill a region."""
        free, filling = ~board, 0
        legal, (_, offsets) = self.corners(board, shape), _reach(shape.drawing, self.size)
        for regions, most in (
            (self.row_masks, shape.width),
            (self.col_masks, shape.height),
            (self.box_masks, len(offsets)),
        ):
            for region in regions:
                # Few regions are close enough to full for this shape, and only those need trying.
                if (gap := region & free).bit_count() <= most:
                    covering = legal
                    while gap and covering:
                        square, reaching = gap & -gap, 0
                        for offset in offsets:
                            reaching |= square >> offset
                        covering &= reaching
                        gap ^= square
                    filling |= covering
        return filling


@cache
def geometry(size: int = STANDARD_SIZE, box_side: int | None = None) -> Geometry:
    """The masks for boards of this size. Raises `ValueError` if boxes of this side do not tile it."""
    return Geometry(size, box_side)


def _box_masks(size: int, side: int) -> tuple[Bitboard, ...]:
    if size % side:
        raise ValueError(f'a {size}×{size} board cannot be divided into {side}×{side} boxes')
    first = sum(1 << (row * size + col) for row in range(side) for col in range(side))
    return tuple(first << (row * size + col) for row in range(0, size, side) for col in range(0, size, side))


def _full(regions: Sequence[Bitboard], board: Bitboard) -> tuple[int, ...]:
    full: tuple[int, ...] = ()
    for number, region in enumerate(regions):
        if board & region == region:
            full += (number,)
    return full


@lru_cache(maxsize=SHAPES_CACHED)
def _reach(drawing: str, size: int) -> tuple[Bitboard, tuple[int, ...]]:
    """A shape's corners on an empty board, and how many bits after its corner each of its squares lies."""
    corners = sum(1 << (row * size + col) for row, col in _lay_out(drawing, size))
    return corners, tuple(row * size + col for row, col in shape_of(drawing).cells)


@lru_cache(maxsize=SHAPES_CACHED)
def _lay_out(drawing: str, size: int) -> dict[tuple[int, int], Bitboard]:
    shape = shape_of(drawing)
    corner = sum(1 << (row * size + col) for row, col in shape.cells)
    return {
        (row, col): corner << (row * size + col)
        for row in range(size - shape.height + 1)
        for col in range(size - shape.width + 1)
    }


def squares_of(mask: Bitboard) -> Iterator[int]:
    """The numbers of the set bits, lowest first.

    >>> list(squares_of(0b1010))
    [1, 3]
    """
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
