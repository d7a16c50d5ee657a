"""What can be counted on a board, for many boards at once.

Counts that turning or mirroring the board would swap belong to one family, and share its weights.
"""

import numpy as np

from engine.blocks import SHAPES, Shape, geometry
from engine.coach.arrays import BY, NOT_RIGHT_COLUMN, ZERO, Boards, Counts
from engine.coach.bits import corners
from engine.coach.planner import SIZE

MAX_COUNT = 128


def _family(shape: Shape) -> str:
    name = shape.id.partition('-')[0]
    return {'zed': 'ess', 'rect3x2': 'rect2x3'}.get(name, name)


# The places for the other shapes fall out of the counts of open squares, pairs and blocks.
_SHAPES = [shape for shape in SHAPES.values() if _family(shape) not in ('dot', 'bar2', 'rect2x2', 'rect3x3')]
_CORNERS = np.array([[corners(shape)] for shape in _SHAPES], dtype=np.uint64)
# Repeating a square changes nothing, and makes every shape six squares long.
_OFFSETS = np.array([np.resize([row * SIZE + col for row, col in shape.cells], 6) for shape in _SHAPES], np.uint64).T
_SHIFTS = np.unique(_OFFSETS)
_SQUARES = _SHIFTS.searchsorted(_OFFSETS)

_ROWS, _COLUMNS = (
    np.array(masks, np.uint64)[:, None] for masks in (geometry(SIZE).row_masks, geometry(SIZE).col_masks)
)
_LINES = np.concatenate((_ROWS, _COLUMNS))
_BANDS = np.concatenate([lines[:-2] | lines[1:-1] | lines[2:] for lines in (_ROWS, _COLUMNS)])


def _from_edge(name: str, count: int) -> list[str]:
    return 2 * [f'{name} {min(index, count - 1 - index)} from the edge' for index in range(count)]


QUICK = ('empty squares', 'open pairs', 'open 2x2')
FAMILIES = (
    *QUICK,
    'open 3x3',
    'narrow gaps',
    'lines that start a 3x3',
    'lines that a 3x3 could clear',
    'lines within reach of 3x3s',
    *(f'places for {_family(shape)}' for shape in _SHAPES),
    *_from_edge('empty in a line', 8),
    *_from_edge('gaps in a line', 8),
    *16 * ['length of the only gap in a line'],
    *_from_edge('empty in three lines', 6),
)
"""The family of each row of `close_look`."""


def _openings(boards: Boards) -> tuple[Boards, Boards, Boards, Boards]:
    """The first square of each empty square, pair across, pair down, and 2×2 block."""
    empty = ~boards
    across = empty >> BY[1]
    across &= empty
    across &= NOT_RIGHT_COLUMN
    return empty, across, empty & empty >> BY[8], across & across >> BY[8]


def quick_look(boards: Boards) -> tuple[Counts, Counts, Counts]:
    """The counts named in `QUICK`, cheap enough for every end board. Ragged edges show as few open pairs."""
    empty, across, down, blocks = map(np.bitwise_count, _openings(boards))
    return empty, across + down, blocks


def close_look(boards: Boards) -> Counts:
    """The counts named in `FAMILIES`, a row for each and a column for each board."""
    count = np.bitwise_count
    empty, across, down, blocks = _openings(boards)
    big = blocks & blocks >> BY[1]
    big &= big >> BY[8]
    reach = big | big << BY[1] | big << BY[2]
    reach |= reach << BY[8] | reach << BY[16]

    in_line = count(empty & _LINES)
    gaps = in_line - count(np.concatenate((across & _ROWS, down & _COLUMNS)))
    in_reach = (empty ^ reach) & _LINES == ZERO
    whole_board = (
        count(empty),
        count(across) + count(down),
        count(blocks),
        count(big),
        count(empty ^ (across | across << BY[1])) + count(empty ^ (down | down << BY[8])),
        *np.add.reduce((big & _LINES != ZERO, in_reach & (in_line <= 3), in_reach & (in_line <= 6)), 1, np.uint8),
    )
    places = np.bitwise_and.reduce((empty >> _SHIFTS[:, None]).take(_SQUARES, axis=0)) & _CORNERS
    return np.concatenate((whole_board, count(places), in_line, gaps, in_line * (gaps == 1), count(empty & _BANDS)))
