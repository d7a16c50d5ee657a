"""Masks of the 8×8 board, and the measures of one board that need no NumPy, such as its room."""

from engine.blocks import COMMON_SHAPES, RULE_SETS, Bitboard, Rules, Shape, geometry
from engine.coach.planner import SIZE

FULL = 2**64 - 1
TOP, BOTTOM = geometry(SIZE).row_masks[0], geometry(SIZE).row_masks[-1]
LEFT, RIGHT = geometry(SIZE).col_masks[0], geometry(SIZE).col_masks[-1]


def corners(shape: Shape) -> Bitboard:
    """The squares that can lie under the top left corner of a shape's box."""
    return sum(1 << (row * SIZE + col) for row, col in geometry(SIZE).placements(shape))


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


_SHAPES = {
    shape.id: (corners(shape), [row * SIZE + col for row, col in shape.cells]) for shape in COMMON_SHAPES.values()
}


def room(board: Bitboard, rules: Rules = 'classic') -> float:
    """The share of its places that the next piece can expect to find free: 1 on an empty board, 0 on a full one.

    >>> room(0), round(room(0xFFFFFFFF), 2)
    (1.0, 0.4)
    """
    if not 0 <= board <= FULL:
        raise ValueError('room is measured on an 8×8 board: a number from 0 to 2**64 - 1')
    weights, empty, total = RULE_SETS[rules].weights, board ^ FULL, 0.0
    for shape_id, weight in weights.items():
        places, offsets = _SHAPES[shape_id]
        free = places
        for offset in offsets:
            free &= empty >> offset
        total += weight * free.bit_count() / places.bit_count()
    return total / sum(weights.values())
