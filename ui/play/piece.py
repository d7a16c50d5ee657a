"""A piece as the pointer and the keyboard see it, in either game: an outline, and where it may go."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from engine.blocks.board import squares_of
from engine.blocks.goal import Hit
from ui.language import Translator

Square = tuple[int, int]


@lru_cache(maxsize=4096)  # every page names each of its squares
def where(t: Translator, square: Square) -> str:
    """A square in words. People count from 1."""
    # Translators: A square of the board, for a screen reader. It fills {square} in other messages.
    return t('row {row} column {column}', row=square[0] + 1, column=square[1] + 1)


class Clear(NamedTuple):
    """What putting a piece at one place would clear."""

    squares: int
    """A bit for each square, in reading order."""
    lines: int
    """Rows and columns."""
    sound: str
    buzz: int
    """Milliseconds of vibration."""
    hit: Hit | None = None
    """In a level, if it would collect a gem or strike ice."""
    boxes: int = 0


@dataclass(slots=True)
class Places:
    """Places as one number, as the block game’s rules give them and the script takes them. A move lists none."""

    mask: int
    """A bit for each square, in reading order."""
    cols: int

    def __iter__(self) -> Iterator[Square]:
        return (divmod(square, self.cols) for square in squares_of(self.mask))


def mask_of(places: Iterable[Square], cols: int) -> int:
    return places.mask if isinstance(places, Places) else sum(1 << (row * cols + col) for row, col in places)


@dataclass(slots=True, kw_only=True)
class PlayablePiece:
    """What a slot holds. A place is the square under the top left corner of its box."""

    key: int
    """Changes when the piece is played or replaced: that is how the script knows that a drop was accepted."""
    name: str
    drawing: str
    size: Square
    handle: Square
    colour: int
    places: Iterable[Square]
    clears: Mapping[Square, Clear] = field(default_factory=dict)
    placed: Square | None = None
    """Where a word block lies. Such a block can also be dropped away from the grid."""

    def squares_at(self, place: Square) -> list[Square]:
        rows = enumerate(self.drawing.split('/'), start=place[0])
        return [(row, col) for row, marks in rows for col, mark in enumerate(marks, start=place[1]) if mark != '.']


Pieces = Sequence[PlayablePiece | None]


class Playable(NamedTuple):
    """What can be played in a position. A finished game has no pieces."""

    run: str
    move: int
    """The run and the move number that a drop must name."""
    pieces: Pieces
    only_move: tuple[int, Square] | None = None
    """Its slot and place. With one move left a game can look stuck, so the styles soon point it out."""
