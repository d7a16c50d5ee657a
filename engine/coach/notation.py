"""What every written form of a position shares: the marks for squares, a row, a shape, and the error."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from engine.blocks import COMMON_SHAPES, ShapeError, shape_from_cells
from engine.coach.planner import SIZE

SQUARES = dict.fromkeys('#x1', '#') | dict.fromkeys('.0_-', '.') | {colour: colour for colour in 'abcdefg'}
MAX_DRAWN_SQUARES = 400


class PositionError(ValueError):
    """A position that cannot be read. The message is one line, and names the line of the text and the cause."""


class Written(NamedTuple):
    """A position as it was read."""

    line: int
    rows: list[str]
    tray: Sequence[str | None]
    """A shape's id for each slot."""


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Put the number of the line in front of an error."""
    try:
        yield
    except PositionError as error:
        raise PositionError(f'line {number}: {error}') from None


def read_row(row: str, number: int) -> str:
    """A row of the board in `.`, `#` and colours. Its number counts from 1."""
    if stray := next((mark for mark in row if mark not in SQUARES), None):
        raise PositionError(f'{stray!r} is not a square: filled is #, x, 1 or a to g, and empty is ., 0, _ or -')
    if len(row) != SIZE:
        raise PositionError(f'row {number} has {some(len(row), "square")}, and needs {SIZE}')
    return ''.join(SQUARES[mark] for mark in row)


def read_shape(word: str) -> str:
    """The id of a shape, from its id or from a drawing with `/` between its rows."""
    if word in COMMON_SHAPES:
        return word
    if not set(word) <= {*SQUARES, '/'}:
        guesses = get_close_matches(word[:20], COMMON_SHAPES, n=1)
        advice = f'did you mean {guesses[0]}?' if guesses else 'give an id such as bar3-h, or a drawing such as ##/#.'
        raise PositionError(f'unknown shape {word[:20]!r}: {advice}')
    if len(word) > MAX_DRAWN_SQUARES:
        raise PositionError(f'the drawing {word[:20]!r} is too large: the limit is {MAX_DRAWN_SQUARES} characters')
    cells = [(r, c) for r, row in enumerate(word.split('/')) for c, mark in enumerate(row) if SQUARES[mark] != '.']
    try:
        return shape_from_cells(cells).id
    except ShapeError as error:
        raise PositionError(f'the drawing {word[:20]!r} is not a piece: {error}') from None


def check_tray_size(shapes: int) -> None:
    if not 1 <= shapes <= 3:
        raise PositionError(f'the tray has {some(shapes, "shape")}, and needs one to three')


def some(count: int, noun: str) -> str:
    return f'{count:,} {noun}{"" if count == 1 else "s"}'
