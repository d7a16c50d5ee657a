"""The messages between Python and `pointer.js`: the choices that it paints, and the input that it sends back."""

from typing import Annotated, NotRequired, TypedDict

from pydantic import BaseModel, ConfigDict, Field

from engine.runs.drop import Drop
from ui.play.piece import Clear, PlayablePiece, Square, mask_of
from ui.shell.sounds import hit_sounds

Small = Annotated[int, Field(ge=0, lt=100, strict=True)]
Mask = str
"""A set of squares in hexadecimal, a bit for each in reading order. JSON's numbers hold too few bits."""
ClearChoice = tuple[Mask, str, int] | tuple[Mask, str, int, Mask, Mask, list[str]]
"""The squares that would go, the sound, and the ms of vibration.

Where gems or ice are hit: also the gems that would be collected, the ice that would crack, and their sounds.
"""


class PieceChoices(TypedDict):
    """One piece, and what each place would do with it."""

    key: int
    """See `PlayablePiece.key`."""
    drawing: str
    """Rows of `#` and `.`, with `/` between them. A `*` is a square that carries a gem."""
    size: Square
    handle: Square
    """The square of the piece that lands on a tapped one."""
    colour: int
    legal: Mask
    """The places where it fits."""
    clears: NotRequired[dict[str, ClearChoice]]
    """For each place `row,col` that clears."""
    placed: NotRequired[bool]
    """Whether it lies on the grid, and so can be dropped away from it."""


def choices_of(piece: PlayablePiece, cols: int) -> PieceChoices:
    choices: PieceChoices = {
        'key': piece.key,
        'drawing': piece.drawing,
        'size': piece.size,
        'handle': piece.handle,
        'colour': piece.colour,
        'legal': f'{mask_of(piece.places, cols):x}',
    }
    if piece.clears:
        choices['clears'] = {f'{row},{col}': _clear_choice(clear) for (row, col), clear in piece.clears.items()}
    if piece.placed:
        choices['placed'] = True
    return choices


def _clear_choice(clear: Clear) -> ClearChoice:
    if hit := clear.hit:
        return f'{clear.squares:x}', clear.sound, clear.buzz, f'{hit.gems:x}', f'{hit.cracked:x}', hit_sounds(hit)
    return f'{clear.squares:x}', clear.sound, clear.buzz


class Choices(TypedDict):
    """All that the script knows."""

    run: str
    move: int
    """The position, which a drop must name."""
    answered: int
    """The number of the last input that has been dealt with."""
    pieces: tuple[PieceChoices | None, ...]
    """By slot."""
    selected: NotRequired[int]
    cursor: NotRequired[Square]
    """The square under the selected piece's handle, while the keyboard aims it."""
    hint: NotRequired[Square]
    """The place that is marked for the selected piece. A tap on any square of it plays the piece there."""
    shortcuts: bool
    """Whether keys that type a character are on."""


class Input(BaseModel):
    """One thing that the player did. With nothing but its number, it asks for the true position."""

    model_config = ConfigDict(frozen=True, extra='forbid')

    number: int = Field(ge=0, lt=2**31, strict=True)
    drop: Drop | None = None
    """The script has already shown it landing."""
    resent: bool = False
    """The connection was lost before the last input was answered. If that was a drop, here it is again."""
    slot: Small | None = None
    keyboard: bool = False
    """The slot was pressed by a key, not tapped."""
    square: tuple[Small, Small] | None = None
    key: str | None = Field(default=None, max_length=12)
