"""What every written form of a position shares: the marks for squares, a row, a shape, and the error."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from enum import Enum, auto
from typing import NamedTuple, Self

from engine.blocks import COMMON_SHAPES, RULE_SETS, Rules, ShapeError, shape_from_cells

SQUARES = dict.fromkeys('#x1', '#') | dict.fromkeys('.0_-', '.') | {colour: colour for colour in 'abcdefg'}
MAX_DRAWN_SQUARES = 400
RULES_BY_SIZE: dict[int, list[Rules]] = {
    size: [name for name, rule_set in RULE_SETS.items() if rule_set.size == size]
    for size in sorted({rule_set.size for rule_set in RULE_SETS.values()})
}
"""The sizes of board that can be read, from the smallest, and the rule sets of each."""


class PositionFault(Enum):
    """Why a text cannot be read, and which facts of the error go with that."""

    UNREADABLE = auto()
    EMPTY = auto()
    TOO_LONG = auto()
    NOT_A_SQUARE = auto()  # `found`
    ROW_LENGTH = auto()  # `count` squares
    ROW_COUNT = auto()  # `count` rows
    UNCLEAR_BOARD = auto()  # blank cells leave open where it starts
    OTHER_SIZE = auto()  # the board has `count` rows, and belongs to other rules
    NO_TRAY = auto()
    TRAY_SIZE = auto()  # `count` pieces
    NOT_A_PIECE = auto()  # `found`
    UNCLEAR_TRAY = auto()  # one bar, or several dots


class PositionError(ValueError):
    """A position that cannot be read. The message is one line of English, and names the line of the text and the cause.

    A page words `fault`, `line`, `count` and `found` itself. `size` is that of the board which was expected.
    """

    def __init__(
        self, message: str, fault: PositionFault = PositionFault.UNREADABLE, *, count: int = 0, found: str = ''
    ) -> None:
        super().__init__(message)
        self.fault = fault
        self.count = count
        self.found = found
        self.line = 1
        self.row = 0  # of the board, from 1, if one is of the wrong length
        self.size = min(RULES_BY_SIZE)

    def within(self, place: str) -> Self:
        """The same error, with a place in front of its message."""
        self.args = (f'{place}: {self}',)
        return self

    def at(self, line: int) -> Self:
        """The same error, naming a line of the text, counted from 1."""
        self.line = line
        return self.within(f'line {line}')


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
        raise error.at(number) from None


def read_row(row: str, number: int, size: int) -> str:
    """A row of the board in `.`, `#` and colours. Its number counts from 1."""
    if stray := next((mark for mark in row if mark not in SQUARES), None):
        raise not_a_square(stray)
    if len(row) != size:
        message = f'row {number} has {some(len(row), "square")}, and needs {size}'
        error = PositionError(message, PositionFault.ROW_LENGTH, count=len(row))
        error.row = number
        raise error
    return ''.join(SQUARES[mark] for mark in row)


def read_shape(word: str) -> str:
    """The id of a shape, from its id or from a drawing with `/` between its rows."""
    if word in COMMON_SHAPES:
        return word
    if not set(word) <= {*SQUARES, '/'}:
        guesses = get_close_matches(word[:20], COMMON_SHAPES, n=1)
        advice = f'did you mean {guesses[0]}?' if guesses else 'give an id such as bar3-h, or a drawing such as ##/#.'
        raise PositionError(f'unknown shape {word[:20]!r}: {advice}', PositionFault.NOT_A_PIECE, found=word[:20])
    if len(word) > MAX_DRAWN_SQUARES:
        message = f'the drawing {word[:20]!r} is too large: the limit is {MAX_DRAWN_SQUARES} characters'
        raise PositionError(message, PositionFault.NOT_A_PIECE, found=word[:20])
    cells = [(r, c) for r, row in enumerate(word.split('/')) for c, mark in enumerate(row) if SQUARES[mark] != '.']
    try:
        return shape_from_cells(cells).id
    except ShapeError as error:
        message = f'the drawing {word[:20]!r} is not a piece: {error}'
        raise PositionError(message, PositionFault.NOT_A_PIECE, found=word[:20]) from None


def check_tray_size(shapes: int) -> None:
    if not 1 <= shapes <= 3:
        message = f'the tray has {some(shapes, "shape")}, and needs one to three'
        raise PositionError(message, PositionFault.TRAY_SIZE, count=shapes)


def wrong_row_count(rows: int, size: int) -> PositionError:
    return PositionError(f'the board has {some(rows, "row")}, and needs {size}', PositionFault.ROW_COUNT, count=rows)


def not_a_square(found: str) -> PositionError:
    message = f'{found[:20]!r} is not a square: filled is #, x, 1 or a to g, and empty is ., 0, _ or -'
    return PositionError(message, PositionFault.NOT_A_SQUARE, found=found[:20])


def some(count: int, noun: str) -> str:
    return f'{count:,} {noun}{"" if count == 1 else "s"}'
