"""The shapes that have names, how often each rule set deals them, and the shapes that people draw."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

MAX_SIDE = 5
MAX_DRAWING = 100  # characters, which leaves room for empty squares around a shape
SHAPES_CACHED = 256  # there are millions of drawings, so whatever is cached by shape needs a limit

# id, drawing, and weight under classic, tessera and arcade. The deal depends on this order, so it must not change.
_TABLE = (
    ('dot', '#', 3, 6, 1),
    ('bar2-h', '##', 6, 9, 2),
    ('bar2-v', '#/#', 6, 9, 2),
    ('bar3-h', '###', 6, 7, 3),
    ('bar3-v', '#/#/#', 6, 7, 3),
    ('bar4-h', '####', 4, 3, 4),
    ('bar4-v', '#/#/#/#', 4, 3, 4),
    ('bar5-h', '#####', 2, 2, 4),
    ('bar5-v', '#/#/#/#/#', 2, 2, 4),
    ('rect2x2', '##/##', 6, 7, 6),
    ('rect2x3', '###/###', 2, 2, 5),
    ('rect3x2', '##/##/##', 2, 2, 5),
    ('ell2-nw', '##/#.', 4, 5, 2),
    ('ell2-ne', '##/.#', 4, 5, 2),
    ('ell2-sw', '#./##', 4, 5, 2),
    ('ell2-se', '.#/##', 4, 5, 2),
    ('ell3-nw', '###/#../#..', 1, 1, 2),
    ('ell3-ne', '###/..#/..#', 1, 1, 2),
    ('ell3-sw', '#../#../###', 1, 1, 2),
    ('ell3-se', '..#/..#/###', 1, 1, 2),
    ('tee-n', '.#./###', 3, 2, 2),
    ('tee-e', '#./##/#.', 3, 2, 2),
    ('tee-s', '###/.#.', 3, 2, 2),
    ('tee-w', '.#/##/.#', 3, 2, 2),
    ('ess-h', '.##/##.', 2, 2, 2),
    ('ess-v', '#./##/.#', 2, 2, 2),
    ('zed-h', '##./.##', 2, 2, 2),
    ('zed-v', '.#/##/#.', 2, 2, 2),
    ('rect3x3', '###/###/###', 1, 1, 5),
    ('hook-h-nw', '###/#..', 0, 0, 2),
    ('hook-h-ne', '###/..#', 0, 0, 2),
    ('hook-h-sw', '#../###', 0, 0, 2),
    ('hook-h-se', '..#/###', 0, 0, 2),
    ('hook-v-nw', '##/#./#.', 0, 0, 2),
    ('hook-v-ne', '##/.#/.#', 0, 0, 2),
    ('hook-v-sw', '#./#./##', 0, 0, 2),
    ('hook-v-se', '.#/.#/##', 0, 0, 2),
    ('diag2-down', '#./.#', 0, 0, 1),
    ('diag2-up', '.#/#.', 0, 0, 1),
    ('diag3-down', '#../.#./..#', 0, 0, 1),
    ('diag3-up', '..#/.#./#..', 0, 0, 1),
)

# These have no name, so each one's id is its drawing. The deal depends on this order too.
_ONLY_IN_BOXES = (
    '###/.#./.#.',
    '.#./.#./###',
    '#../###/#..',
    '..#/###/..#',
    '#.#/###',
    '###/#.#',
    '##/#./##',
    '##/.#/##',
    '.#./###/.#.',
)
_NOT_IN_BOXES = ('rect2x3', 'rect3x2', 'rect3x3')
_TEN_KINDS = {'dot': 2, 'bar2': 3, 'bar3': 3, 'bar4': 2, 'bar5': 2, 'rect2x2': 6, 'ell2': 2, 'ell3': 1, 'rect3x3': 2}


class ShapeError(ValueError):
    """A name or a drawing that is not a shape. The message says why."""


@dataclass(frozen=True, eq=False)
class Shape:
    """An outline, with its squares counted from the top left of its box.

    >>> tee = SHAPES['tee-n']
    >>> tee.cells, tee.handle
    (((0, 1), (1, 0), (1, 1), (1, 2)), (0, 1))
    """

    id: str
    drawing: str
    cells: tuple[tuple[int, int], ...]
    height: int
    width: int

    @property
    def handle(self) -> tuple[int, int]:
        """The square that lands where the player taps: the nearest to the middle, then the first in reading order."""
        return min(self.cells, key=lambda c: (2 * c[0] + 1 - self.height) ** 2 + (2 * c[1] + 1 - self.width) ** 2)


def _draw(shape_id: str, drawing: str) -> Shape:
    rows = drawing.split('/')
    cells = tuple((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == '#')
    return Shape(shape_id, drawing, cells, len(rows), len(rows[0]))


COMMON_SHAPES: Mapping[str, Shape] = MappingProxyType({row[0]: _draw(row[0], row[1]) for row in _TABLE})
"""The 41 shapes that have a name. Arcade deals them all."""
CLASSIC_WEIGHTS: Mapping[str, int] = MappingProxyType({row[0]: row[2] for row in _TABLE if row[2]})
TESSERA_WEIGHTS: Mapping[str, int] = MappingProxyType({row[0]: row[3] for row in _TABLE if row[3]})
ARCADE_WEIGHTS: Mapping[str, int] = MappingProxyType({row[0]: row[4] for row in _TABLE})
BOXES_WEIGHTS: Mapping[str, int] = MappingProxyType(
    {shape_id: 1 for shape_id in (*COMMON_SHAPES, *_ONLY_IN_BOXES) if shape_id not in _NOT_IN_BOXES}
)
TEN_WEIGHTS: Mapping[str, int] = MappingProxyType(
    {shape_id: _TEN_KINDS[kind] for shape_id in COMMON_SHAPES if (kind := shape_id.partition('-')[0]) in _TEN_KINDS}
)
SHAPES: Mapping[str, Shape] = MappingProxyType({shape_id: COMMON_SHAPES[shape_id] for shape_id in CLASSIC_WEIGHTS})
"""The 29 shapes that classic and tessera deal."""

_BY_DRAWING = {shape.drawing: shape for shape in COMMON_SHAPES.values()}


def shape_from_cells(cells: Iterable[tuple[int, int]]) -> Shape:
    """The shape with these squares, joined or not, wherever they lie. Raises `ShapeError`.

    A shape that has no name has its drawing as its id.

    >>> shape_from_cells([(3, 3), (3, 4)]).id, shape_from_cells([(0, 0), (0, 2)]).id
    ('bar2-h', '#.#')
    """
    squares = set(cells)
    if not squares:
        raise ShapeError('a shape needs at least one filled square')
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True))
    if len(rows) > MAX_SIDE or len(cols) > MAX_SIDE:
        raise ShapeError(f'a shape must fit a {MAX_SIDE}×{MAX_SIDE} box, and this one is {len(rows)}×{len(cols)}')
    drawing = '/'.join(''.join('#' if (row, col) in squares else '.' for col in cols) for row in rows)
    return _BY_DRAWING.get(drawing) or _draw(drawing, drawing)


@lru_cache(maxsize=SHAPES_CACHED)
def shape_of(name: str) -> Shape:
    """The shape with this id, or this drawing in `#`, `.` and `/`. Raises `ShapeError`.

    >>> shape_of('##/#.').id, shape_of('#.#/###').cells
    ('ell2-nw', ((0, 0), (0, 2), (1, 0), (1, 1), (1, 2)))
    """
    if name in COMMON_SHAPES:
        return COMMON_SHAPES[name]
    if len(name) > MAX_DRAWING or not set(name) <= set('#./'):
        raise ShapeError(f'unknown shape {name[:20]!r}: give an id such as bar3-h, or a drawing such as ##/#.')
    return shape_from_cells(_draw(name, name).cells)
