"""A piece as the pointer and the keyboard see it, in either game: an outline, and where it may go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Square = tuple[int, int]


def where(square: Square) -> str:
    """A square in words. People count from 1."""
    return f'row {square[0] + 1} column {square[1] + 1}'


class Clear(NamedTuple):
    """What putting a piece at one place would clear."""

    squares: int
    """A bit for each square, in reading order."""
    lines: int
    sound: str
    buzz: int
    """Milliseconds of vibration."""


@dataclass(frozen=True, kw_only=True)
class PlayablePiece:
    """What a slot holds. A place is the square under the top left corner of its box."""

    key: int
    """Changes when the piece is played or replaced: that is how the script knows that a drop was accepted."""
    name: str
    drawing: str
    size: Square
    handle: Square
    colour: int
    places: Sequence[Square]
    clears: Mapping[Square, Clear] = field(default_factory=dict)
    placed: Square | None = None
    """Where a word block lies. Such a block can also be dropped away from the grid."""

    def covers(self, place: Square, square: Square) -> bool:
        row, col = square[0] - place[0], square[1] - place[1]
        return 0 <= row < self.size[0] and 0 <= col < self.size[1] and self.drawing.split('/')[row][col] == '#'


Pieces = Sequence[PlayablePiece | None]


class Playable(NamedTuple):
    """What can be played in a position. A finished game has no pieces."""

    run: str
    move: int
    """The run and the move number that a drop must name."""
    pieces: Pieces
