"""A level in play: where each block is, and what that spells."""

from collections.abc import Container
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from engine.words.block import Square
from engine.words.level import Level
from engine.words.reading import Entry, Word, find_words

WON, MOST_STARS = 2, 3
"""The least and the most stars that a win earns."""


class IllegalPlacementError(ValueError):
    """The block cannot go there. The message says why."""


class Hint(NamedTuple):
    """The puzzle after a hint, and the block that was pointed out as misplaced, or was placed."""

    puzzle: 'Puzzle'
    block: int
    kind: Literal['misplaced', 'placed']


class Puzzle(BaseModel):
    """A position in a level."""

    model_config = ConfigDict(frozen=True, extra='forbid')

    level: Level
    places: tuple[Square | None, ...]
    """The square under the corner of each block's box, or None while the block is at its seat."""
    hints: int = Field(default=0, ge=0)

    @model_validator(mode='after')
    def _is_legal(self) -> Self:
        if len(self.places) != len(self.level.blocks):
            raise ValueError(f'level {self.level.number} has {len(self.level.blocks)} blocks')
        for block, place in enumerate(self.places):
            if place is not None:
                self._check(block, *place)
        return self

    @classmethod
    def new(cls, level: Level) -> Self:
        """An empty grid, with every block at its seat."""
        return cls(level=level, places=(None,) * len(level.blocks))

    @property
    def full(self) -> bool:
        """Whether every block is on the grid, rightly or not."""
        return None not in self.places

    def legal_places(self, block: int) -> list[Square]:
        """Where a block fits, in reading order. It is never in its own way."""
        self._check_block(block)
        shape, taken = self.level.shapes[block], self._taken(without=block)
        mask, cols = self._mask(block), self.level.cols
        tops, lefts = range(self.level.rows - shape.height + 1), range(cols - shape.width + 1)
        return [(row, col) for row in tops for col in lefts if not mask << row * cols + col & taken]

    def place(self, block: int, row: int, col: int) -> Self:
        """The puzzle with a block put down, or moved. Raises `IllegalPlacementError`."""
        self._check(block, row, col)
        return self._with(block, (row, col))

    def lift(self, block: int) -> Self:
        """The puzzle with a block back at its seat."""
        self._check_block(block)
        return self._with(block, None)

    def words(self, dictionary: Container[str]) -> tuple[Word, ...]:
        """Each occurrence of a word on the grid, across and then down."""
        return find_words(self._letters(), dictionary)

    def entries(self) -> dict[Entry, Word | None]:
        """What each entry spells, word or not. None while it has an empty square."""
        letters = self._letters()
        return {entry: entry.read(letters) for entry in self.level.entries}

    def made(self, dictionary: Container[str]) -> tuple[Word, ...]:
        """The entries that hold a word, be it the one that the grid was built from or another."""
        return tuple(word for word in self.entries().values() if word and word.text in dictionary)

    def stars(self, dictionary: Container[str]) -> int:
        """0 until the grid is full; then 3 for a win, 2 for a win with hints, and 1 for anything else.

        A full grid wins if every entry is made. A level that has no entries is won by reaching its target.
        """
        if not self.full:
            return 0
        if self.level.entries:
            wins = len(self.made(dictionary)) == len(self.level.entries)
        else:
            wins = len(self.words(dictionary)) >= self.level.target
        if not wins:
            return 1
        return WON if self.hints else MOST_STARS

    def hint(self) -> Hint:
        """Point out a misplaced block, or else fill the first empty square.

        Raises `IllegalPlacementError` when every block is at home already.
        """
        level, shapes = self.level, self.level.shapes
        helped = self.model_copy(update={'hints': self.hints + 1})
        unfilled = set(zip(shapes, level.homes, strict=True))  # keyed by shape, so that twins count as each other
        for block, place in enumerate(self.places):
            if place is not None:
                if (shapes[block], place) not in unfilled:
                    return Hint(helped, block, 'misplaced')
                unfilled.remove((shapes[block], place))
        if not unfilled:
            raise IllegalPlacementError('every block is in place already')
        shape, home = min(unfilled, key=lambda gap: min(gap[0].at(*gap[1])))
        block = next(block for block, place in enumerate(self.places) if place is None and shapes[block] == shape)
        return Hint(helped.place(block, *home), block, 'placed')

    def _with(self, block: int, place: Square | None) -> Self:
        return self.model_copy(update={'places': (*self.places[:block], place, *self.places[block + 1 :])})

    def _letters(self) -> dict[Square, str]:
        placed = zip(self.level.shapes, self.places, strict=True)
        return {square: letter for shape, place in placed if place for square, letter in shape.at(*place).items()}

    def _mask(self, block: int) -> int:
        """A block in the top left of the grid, as a bitboard."""
        cols = self.level.cols
        return sum(1 << row * cols + col for row, col in self.level.shapes[block].cells)

    def _taken(self, without: int) -> int:
        taken = 0
        for block, place in enumerate(self.places):
            if place is not None and block != without and self._is_inside(block, *place):
                taken |= self._mask(block) << place[0] * self.level.cols + place[1]
        return taken

    def _is_inside(self, block: int, row: int, col: int) -> bool:
        shape = self.level.shapes[block]
        return 0 <= row <= self.level.rows - shape.height and 0 <= col <= self.level.cols - shape.width

    def _check_block(self, block: int) -> None:
        if block not in range(len(self.places)):
            raise IllegalPlacementError(f'there is no block {block}')

    def _check(self, block: int, row: int, col: int) -> None:
        self._check_block(block)
        if not self._is_inside(block, row, col):
            raise IllegalPlacementError(f'block {block} at ({row}, {col}) hangs off the grid')
        if self._mask(block) << row * self.level.cols + col & self._taken(without=block):
            raise IllegalPlacementError(f'block {block} at ({row}, {col}) covers another block')
