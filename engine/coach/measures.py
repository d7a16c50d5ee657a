"""What can be counted on a board, for many boards at once.

Counts that turning or mirroring the board would swap belong to one family, and share its weights.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from engine.blocks import RULE_SETS, Bitboard, Rules, Shape, shape_from_cells, shape_of
from engine.coach.arrays import Boards, Counts, packing

MAX_COUNT = 255

# The places for these fall out of the counts of open squares, pairs and blocks.
_COUNTED_AS_OPENINGS = ('dot', 'bar2-h', 'bar2-v', 'rect2x2', 'rect3x3')
_BOX_NAMES = ('the middle box', 'a side box', 'a corner box')


class Measures:
    """The counts that a board is judged by, for the board and the shapes of a rule set. Get it from `measures`."""

    def __init__(self, rules: Rules) -> None:
        geometry = RULE_SETS[rules].geometry
        size = geometry.size
        self.packing = packing(geometry)
        shapes = [shape_of(name) for name in RULE_SETS[rules].weights if name not in _COUNTED_AS_OPENINGS]
        self._corners = self._masks(geometry.corners(0, shape) for shape in shapes)
        # Repeating a square changes nothing, and makes every shape equally long.
        longest = max(len(shape.cells) for shape in shapes)
        squares = np.array([np.resize(shape.cells, (longest, 2)) for shape in shapes]).transpose(1, 0, 2)
        offsets, self._squares = np.unique(squares.reshape(-1, 2), axis=0, return_inverse=True)
        self._squares = self._squares.reshape(longest, -1)
        self._offset_rows = offsets[:, 0]
        self._offset_cols = offsets[:, 1:].astype(self.packing.zero.dtype)

        rows, columns = self._masks(geometry.row_masks), self._masks(geometry.col_masks)
        self._rows, self._columns, self._lines = rows, columns, np.concatenate((rows, columns), axis=1)
        threes = [lines[:, :-2] | lines[:, 1:-1] | lines[:, 2:] for lines in (rows, columns)]
        self._three_lines = np.concatenate(threes, axis=1)
        self._boxes = self._masks(geometry.box_masks) if geometry.box_side else None

        self.quick = ('empty squares', 'open pairs', 'open 2x2', *(['empty boxes'] if geometry.box_side else []))
        self.families = (
            *self.quick,
            'open 3x3',
            'narrow gaps',
            'lines that start a 3x3',
            'lines that a 3x3 could clear',
            'lines within reach of 3x3s',
            *(f'places for {_family(shape, shapes)}' for shape in shapes),
            *_from_edge('empty in a line', size),
            *_from_edge('gaps in a line', size),
            *2 * size * ['length of the only gap in a line'],
            *_from_edge('empty in three lines', size - 2),
            *(_box_families(size // geometry.box_side) if geometry.box_side else ()),
        )
        """The family of each row of `close_look`."""

    def quick_look(self, boards: Boards) -> list[Counts]:
        """The counts named in `quick`, cheap enough for every end board. Ragged edges show as few open pairs."""
        return self._count_openings(*self._openings(boards))

    def close_look(self, boards: Boards) -> Counts:
        """The counts named in `families`, a row for each and a column for each board."""
        packing, count, by = self.packing, self.packing.count, self.packing.by
        empty, across, down, blocks = self._openings(boards)
        big = blocks & blocks >> by[1]
        big &= packing.up(big)
        reach = big | big << by[1] | big << by[2]
        reach |= packing.down(reach) | packing.down(reach, 2)

        in_line = count(empty[:, None] & self._lines)
        gaps = in_line - count(np.concatenate((across[:, None] & self._rows, down[:, None] & self._columns), axis=1))
        starts_big = ~packing.is_empty(big[:, None] & self._lines)
        in_reach = packing.is_empty((empty ^ reach)[:, None] & self._lines)
        whole_board = (
            *self._count_openings(empty, across, down, blocks),
            count(big),
            count(empty ^ (across | across << by[1])) + count(empty ^ (down | packing.down(down))),
            *np.add.reduce((starts_big, in_reach & (in_line <= 3), in_reach & (in_line <= 6)), 1, np.uint8),
        )
        in_three_lines = count(empty[:, None] & self._three_lines)
        counts = [np.array(whole_board), self._places(empty), in_line, gaps, in_line * (gaps == 1), in_three_lines]
        if self._boxes is not None:
            counts += self._count_boxes(self._boxes, boards, across, down)
        return np.concatenate(counts)

    def _openings(self, boards: Boards) -> tuple[Boards, Boards, Boards, Boards]:
        """The first square of each empty square, pair across, pair down, and 2×2 block."""
        packing = self.packing
        empty = boards ^ packing.all_squares
        across = empty >> packing.by[1]
        across &= empty
        across &= packing.not_last_column
        return empty, across, empty & packing.up(empty), across & packing.up(across)

    def _count_openings(self, empty: Boards, across: Boards, down: Boards, blocks: Boards) -> list[Counts]:
        count = self.packing.count
        counts = [count(empty), count(across) + count(down), count(blocks)]
        return counts if self._boxes is None else [*counts, self.packing.full_boxes(empty)]

    def _places(self, empty: Boards) -> Counts:
        """The number of places for each shape."""
        moved_up = [empty]
        for _ in range(self._offset_rows[-1]):
            moved_up.append(self.packing.up(moved_up[-1]))
        at_offsets = np.array(moved_up).swapaxes(0, 1).take(self._offset_rows, axis=1)
        at_offsets >>= self._offset_cols
        return self.packing.count(np.bitwise_and.reduce(at_offsets.take(self._squares, axis=1), axis=1) & self._corners)

    def _count_boxes(self, boxes: Boards, boards: Boards, across: Boards, down: Boards) -> list[Counts]:
        """The counts named by `_box_families`."""
        packing, count = self.packing, self.packing.count
        filled = count(boards[:, None] & boxes)
        empty = count(boxes) - filled
        # A pair is in a box if its first square is, and so is the square after it.
        pairs = count(across[:, None] & (boxes & boxes >> packing.by[1]))
        pairs += count(down[:, None] & (boxes & packing.up(boxes)))
        # Empty squares less open pairs is the number of separate gaps, where none of them holds a loop.
        gaps = np.maximum(empty, pairs) - pairs
        return [filled, empty, pairs, gaps, empty * (gaps == 1)]

    def _masks(self, masks: Iterable[Bitboard]) -> Boards:
        """A band, a mask and room for the boards, as the three axes of an array."""
        return self.packing.pack(list(masks))[:, :, None]


measures = cache(Measures)


def _family(shape: Shape, shapes: Sequence[Shape]) -> str:
    """The name of the first of the shapes that this one can be turned or mirrored into."""
    cells, forms = shape.cells, set()
    for _ in range(4):
        cells = tuple((col, -row) for row, col in cells)
        forms |= {shape_from_cells(cells).id, shape_from_cells((row, -col) for row, col in cells).id}
    return next(other.id for other in shapes if other.id in forms).partition('-')[0]


def _from_edge(name: str, count: int) -> list[str]:
    return 2 * [f'{name} {min(index, count - 1 - index)} from the edge' for index in range(count)]


def _box_families(across: int) -> list[str]:
    edges = (0, across - 1)
    boxes = [_BOX_NAMES[(row in edges) + (col in edges)] for row in range(across) for col in range(across)]
    by_place = [f'{name} in {box}' for name in ('filled', 'empty', 'open pairs', 'gaps') for box in boxes]
    return [*by_place, *len(boxes) * ['size of the only gap in a box']]
