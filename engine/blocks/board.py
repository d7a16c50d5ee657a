"""Boards as integers: bit `row * size + col` is set where a square is filled."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from engine.blocks.shapes import SHAPES_CACHED, Shape, shape_of

Bitboard = int
"""A set of squares, one bit each."""


class Geometry:
    """The masks of one size of board. Get it from `geometry`, which makes each size once.

    >>> eight = geometry(8)
    >>> len(eight.placements(shape_of('rect3x3')))
    36
    >>> eight.full_lines(0xFF)
    ((0,), ())
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.row_masks = tuple(((1 << size) - 1) << (row * size) for row in range(size))
        self.col_masks = tuple(sum(1 << (row * size + col) for row in range(size)) for col in range(size))

    def placements(self, shape: Shape) -> Mapping[tuple[int, int], Bitboard]:
        """The squares that a shape covers, for each place on an empty board, in reading order."""
        return _lay_out(shape.drawing, self.size)

    def places(self, board: Bitboard, shape: Shape) -> list[tuple[int, int]]:
        """Where a shape fits."""
        return [place for place, mask in self.placements(shape).items() if not board & mask]

    def fits(self, board: Bitboard, shape: Shape) -> bool:
        """Whether a shape fits anywhere."""
        return any(not board & mask for mask in self.placements(shape).values())

    def full_lines(self, board: Bitboard) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The numbers of the full rows, and of the full columns."""
        return (
            tuple(row for row, mask in enumerate(self.row_masks) if board & mask == mask),
            tuple(col for col, mask in enumerate(self.col_masks) if board & mask == mask),
        )

    def line_mask(self, rows: tuple[int, ...], cols: tuple[int, ...]) -> Bitboard:
        """Every square of these rows and columns."""
        return sum(self.row_masks[row] for row in rows) | sum(self.col_masks[col] for col in cols)

    def clearing_places(self, board: Bitboard, shape: Shape) -> dict[tuple[int, int], tuple[tuple[int, ...], ...]]:
        """The legal places that would fill a line, each with its rows and columns."""
        placements = self.placements(shape).items()
        # Few lines are close enough to full for this shape, and only those need trying.
        gaps = [gap for mask in self.row_masks if (gap := mask & ~board).bit_count() <= shape.width]
        gaps += [gap for mask in self.col_masks if (gap := mask & ~board).bit_count() <= shape.height]
        return {
            place: self.full_lines(board | mask)
            for gap in gaps
            for place, mask in placements
            if mask & gap == gap and not board & mask
        }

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
            for place in self.places(board, shape) if others_fit else self.clearing_places(board, shape):
                if self.fits_all(self._cleared(board | placements[place]), rest):
                    return True
        return False

    def _cleared(self, board: Bitboard) -> Bitboard:
        after = board
        for line in self.row_masks + self.col_masks:
            if board & line == line:
                after &= ~line
        return after


@cache
def geometry(size: int = 8) -> Geometry:
    """The masks for boards of this size."""
    return Geometry(size)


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
