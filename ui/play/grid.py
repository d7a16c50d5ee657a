"""A grid of squares: one NiceGUI element each, built once and then changed in place."""

from collections.abc import Iterable
from functools import lru_cache

from nicegui import html, ui

from ui.language import Translator
from ui.play.piece import Square, where
from ui.shell.state import Shown, View, write_props
from ui.shell.widgets import named


class Grid(View[Shown]):
    """The squares of either game. A subclass fills them from its model."""

    def __init__(self, rows: int, cols: int, name: str, box_side: int | None = None) -> None:
        super().__init__()
        self.size = rows, cols
        self.squares: dict[Square, ui.element] = {}
        self._marked: list[Square] = []
        named(self.classes('squares').props('role=grid tabindex=0'), name)
        self.style['--cols'] = str(cols)
        with self:
            for row in _rows(rows, cols):
                with html.div().props('role=row'):
                    for square, props in row:
                        self.squares[square] = ui.element()
                        write_props(self.squares[square], props)
                        self.fill(square, None)
        # A square holds no elements, so they all share one empty slot, which spares a sixth of their memory.
        empty = self.squares[0, 0].default_slot
        for element in self.squares.values():
            element.slots.clear()
            element.default_slot = empty
        if box_side:
            self.props['data-boxes'] = True
            self.style['--boxes'] = str(cols // box_side)
            for square, element in self.squares.items():
                if is_shaded(square, box_side):
                    write_props(element, {'data-shaded': True})

    def fill(self, square: Square, colour: int | None, name: str = '') -> None:
        """`name` says what a filled square holds, where that is more than a colour."""
        label = _square_name(self.t, square, colour is not None, name)
        if colour is None:
            write_props(self.squares[square], {'aria-label': label}, without=['data-filled'])
        else:
            write_props(self.squares[square], {'data-filled': colour, 'aria-label': label})

    def describe(self, square: Square) -> str:
        return str(self.squares[square].props['aria-label'])

    def mark_squares(self, kind: str, squares: Iterable[Square] = ()) -> None:
        """Point out some squares, in place of those pointed out before."""
        for square in self._marked:
            del self.squares[square].props['data-mark']
        self._marked = list(squares)
        for square in self._marked:
            self.squares[square].props['data-mark'] = kind


def is_shaded(square: Square, box_side: int) -> bool:
    """Boxes alternate, as the squares of a chessboard do.

    >>> [is_shaded((0, col), 3) for col in (2, 3, 6)]
    [False, True, False]
    """
    return (square[0] // box_side + square[1] // box_side) % 2 == 1


@lru_cache(maxsize=256)  # so that pages share these tuples and strings
def _rows(rows: int, cols: int) -> list[list[tuple[Square, dict[str, str]]]]:
    return [
        [((row, col), {'role': 'gridcell', 'data-square': f'{row},{col}'}) for col in range(cols)]
        for row in range(rows)
    ]


@lru_cache(maxsize=16_384)  # so that pages share these strings
def _square_name(t: Translator, square: Square, is_filled: bool, name: str) -> str:
    if not is_filled:
        return t('{square}, empty', square=where(t, square))
    return f'{where(t, square)}, {name}' if name else t('{square}, filled', square=where(t, square))
