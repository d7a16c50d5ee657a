"""A level: a grid of letters, the blocks it is cut into, and where they wait."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from engine.words.block import Block, Square, corner, is_connected
from engine.words.colours import paint
from engine.words.dealer import deal
from engine.words.reading import Entry, Word, spread
from engine.words.seating import PLAY_AREAS, Frame, LayoutName, Point, shifted

_Offset = Annotated[float, Field(ge=-1000, le=1000)]


class Level(BaseModel):
    """A level, answer and all.

    Show a player `shapes`, `seats`, `colours` and `entries`, and never `blocks`, `layouts` or `answers`.
    """

    model_config = ConfigDict(frozen=True, extra='forbid')

    number: int = Field(ge=1)
    letters: tuple[Annotated[str, Field(pattern=r'^[a-z]+$')], ...] = Field(min_length=1)
    """The rows of the solved grid."""
    blocks: tuple[Annotated[tuple[Square, ...], Field(min_length=1)], ...] = Field(min_length=4)
    """The home squares of each block."""
    target: int = Field(ge=1)
    difficulty: int = Field(default=1, ge=1, le=5)
    layouts: dict[LayoutName, tuple[tuple[_Offset, _Offset], ...]] = Field(default_factory=dict)
    """Each block's origin, which is its seat less its home. The dealer supplies a layout that is left out."""
    entries: tuple[Entry, ...] = ()
    """The stretches that the grid was built from. A level made without them is won by its target alone."""

    @model_validator(mode='after')
    def _is_whole(self) -> Self:
        if any(len(row) != self.cols for row in self.letters):
            raise ValueError('the rows must be equally long')
        squares = [(row, col) for row in range(self.rows) for col in range(self.cols)]
        if sorted(square for block in self.blocks for square in block) != squares:
            raise ValueError('the blocks must cover each square once')
        if not all(map(is_connected, self.blocks)):
            raise ValueError('each block must be in one piece')
        if self.entries and not all(self._covered(direction) == squares for direction in ('across', 'down')):
            raise ValueError('the entries must cover each square once across and once down')
        for name in PLAY_AREAS:
            if not self.layouts.get(name):
                seats = deal(self.rows, self.cols, self.shapes, self.homes, name)
                pairs = zip(seats, self.homes, strict=True)
                self.layouts[name] = tuple(shifted(seat, -row, -col) for seat, (row, col) in pairs)
            if len(self.layouts[name]) != len(self.blocks):
                raise ValueError(f'the {name} layout must have an origin for each block')
        return self

    def _covered(self, direction: str) -> list[Square]:
        return sorted(square for entry in self.entries if entry.direction == direction for square in entry.squares)

    def __hash__(self) -> int:
        return hash((self.number, self.letters, self.blocks))

    @property
    def rows(self) -> int:
        """The height of the grid."""
        return len(self.letters)

    @property
    def cols(self) -> int:
        """The width of the grid."""
        return len(self.letters[0])

    @cached_property
    def shapes(self) -> tuple[Block, ...]:
        """Each block with its letters, in the order of `blocks`."""
        return tuple(Block.cut(self.letters, squares) for squares in self.blocks)

    @cached_property
    def homes(self) -> tuple[Square, ...]:
        """The square under the corner of each block's box in the solution."""
        return tuple(corner(squares) for squares in self.blocks)

    @cached_property
    def answers(self) -> tuple[Word, ...]:
        """The word that each entry holds in the solution."""
        letters = spread(self.letters)
        return tuple(word for entry in self.entries if (word := entry.read(letters)))

    @cached_property
    def colours(self) -> tuple[int, ...]:
        """From 0 to 6 for each block, unlike those of the blocks that it touches in either layout."""
        return paint(self.shapes, [self.seats(name) for name in PLAY_AREAS], self.number)

    def seats(self, layout_name: LayoutName) -> tuple[Point, ...]:
        """Where the corner of each block's box waits, relative to the grid."""
        return tuple(shifted(origin, *home) for origin, home in zip(self.layouts[layout_name], self.homes, strict=True))


def frame(level: Level, layout_name: LayoutName) -> Frame:
    """The box around the grid and every seat. It stays the same as blocks are placed, so the picture never jumps."""
    return Frame.around(level.rows, level.cols, level.shapes, level.seats(layout_name))


def best_layout(level: Level, avail_w: float, avail_h: float) -> LayoutName:
    """The layout that draws the grid larger in a play area; on a tie, the one made for an area that way up."""
    natural = 'landscape' if avail_w > avail_h else 'portrait'
    return max(PLAY_AREAS, key=lambda name: (frame(level, name).scale(avail_w, avail_h), name == natural))
