"""Masks of the 8×8 board, and the measures of one board that need no NumPy."""

from engine.blocks import Bitboard, Shape, geometry

FULL = 2**64 - 1
TOP, BOTTOM = geometry(8).row_masks[0], geometry(8).row_masks[7]
LEFT, RIGHT = geometry(8).col_masks[0], geometry(8).col_masks[7]


def corners(shape: Shape) -> Bitboard:
    """The squares that can lie under the top left corner of a shape's box."""
    return sum(1 << (row * 8 + col) for row, col in geometry(8).placements(shape))


def clear(board: Bitboard) -> tuple[Bitboard, int]:
    """The board without its full lines, and how many there were.

    >>> clear(TOP | LEFT | 1 << 9)
    (512, 2)
    """
    # Folding a line onto its first square leaves that square set only if the whole line was.
    rows = board & board >> 4
    rows &= rows >> 2
    rows &= rows >> 1 & LEFT
    cols = board & board >> 32
    cols &= cols >> 16
    cols &= cols >> 8
    if not (rows or cols):
        return board, 0
    return board & ~(rows * TOP | cols * LEFT), rows.bit_count() + cols.bit_count()


def holes(board: Bitboard) -> int:
    """The number of empty squares that only a dot can fill.

    >>> holes(1 << 1 | 1 << 8)
    1
    """
    walled = (board << 1 | LEFT) & (board >> 1 | RIGHT) & (board << 8 | TOP) & (board >> 8 | BOTTOM)
    return (walled & ~board & FULL).bit_count()
