"""Boards as integers: bit `row * size + col` is set where a square is filled."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, Self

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


class Fold(NamedTuple):
    """A way to find all the full regions of one kind at once, such as the rows.

    After `board &= board >> shift` for each shift, a region's first square is still set only if all of it was.
    """

    shifts: tuple[int, ...]
    firsts: Bitboard
    """The first square of each region."""
    region: Bitboard
    """The region at the top left. Multiplying first squares by it gives their regions."""

    @classmethod
    def of(cls, height: int, width: int, rows: int, size: int) -> Self:
        """For regions of this height and width, which tile so many rows of a board."""
        shifts = (*_doublings(width), *(size * step for step in _doublings(height)))
        firsts = sum(1 << (row * size + col) for row in range(0, rows, height) for col in range(0, size, width))
        return cls(shifts, firsts, sum(1 << (row * size + col) for row in range(height) for col in range(width)))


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
        self.box_side = box_side
        self.all_squares = (1 << size**2) - 1
        self.row_masks = tuple(((1 << size) - 1) << (row * size) for row in range(size))
        self.col_masks = tuple(sum(1 << (row * size + col) for row in range(size)) for col in range(size))
        self.box_masks = _box_masks(size, box_side) if box_side else ()
        self.regions = self.row_masks + self.col_masks + self.box_masks
        kinds = [(1, size), (size, 1), *([(box_side, box_side)] if box_side else [])]
        self._folds = [Fold.of(height, width, size, size) for height, width in kinds]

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
        left, lines = self.sweep(board)
        if not lines:
            return Clearing((), (), (), 0, board)
        rows, cols, boxes = _full(self.row_masks, board), _full(self.col_masks, board), _full(self.box_masks, board)
        return Clearing(rows, cols, boxes, board ^ left, left)

    def sweep(self, board: Bitboard) -> tuple[Bitboard, int]:
        """The board without its full regions, and how many there were. It is the quick form of `clear`.

        >>> geometry(8).sweep(0x1FF)
        (256, 1)
        """
        emptied = lines = 0
        for shifts, firsts, region in self._folds:
            full = board
            for shift in shifts:
                full &= full >> shift
            if full := full & firsts:
                emptied |= full * region
                lines += full.bit_count()
        return board ^ emptied, lines

    def holes(self, board: Bitboard) -> Bitboard:
        """The empty squares with a filled square or the edge on all four sides.

        >>> geometry(8).holes(1 << 1 | 1 << 8)
        1
        """
        across = (board << 1 | self.col_masks[0]) & (board >> 1 | self.col_masks[-1])
        down = (board << self.size | self.row_masks[0]) & (board >> self.size | self.row_masks[-1])
        return across & down & ~board & self.all_squares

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
                left, _ = self.sweep(board | placements[divmod(corner, self.size)])
                if self.fits_all(left, rest):
                    return True
        return False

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


def geometry(size: int = STANDARD_SIZE, box_side: int | None = None) -> Geometry:
    """The masks for boards of this size. Raises `ValueError` if boxes of this side do not tile it."""
    return _geometry(size, box_side)


_geometry = cache(Geometry)  # one for each board, however `geometry` is called, so that it can be a key


def _doublings(length: int) -> Iterator[int]:
    """The fewest steps that fold a line of this length onto its first square.

    >>> list(_doublings(10))
    [1, 2, 4, 2]
    """
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        yield step
        covered += step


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
