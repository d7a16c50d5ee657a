"""What a level adds to the rules: squares that hold more than a colour, and a goal."""

from functools import lru_cache
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator

from engine.blocks.board import Bitboard

GEM, ICE, CRACKED, STONE = MARKS = '*', '=', '-', 'X'

GoalName = Literal['gems', 'ice', 'lines', 'score']
Part = Annotated[Annotated[StrictInt, Field(ge=0, le=10**9)] | None, Field(exclude_if=lambda count: count is None)]


class Goal(BaseModel):
    """The counts that are still to be reached. One that is None is no part of the goal.

    >>> Goal(gems=3, score=50).less(gems=1, ice=0, lines=1, score=60).parts
    {'gems': 2, 'score': 0}
    """

    model_config = ConfigDict(frozen=True, extra='forbid')

    gems: Part = None
    ice: Part = None
    lines: Part = None
    score: Part = None

    @model_validator(mode='after')
    def _has_parts(self) -> Self:
        if not 1 <= len(self.parts) <= 2:
            raise ValueError('a goal holds one or two of gems, ice, lines and score')
        return self

    @property
    def parts(self) -> dict[GoalName, int]:
        """The count of each part that it has."""
        counts: dict[GoalName, int | None] = {
            'gems': self.gems,
            'ice': self.ice,
            'lines': self.lines,
            'score': self.score,
        }
        return {name: count for name, count in counts.items() if count is not None}

    @property
    def reached(self) -> bool:
        """Whether nothing is missing."""
        return not (self.gems or self.ice or self.lines or self.score)

    def less(self, **gained: int) -> Self:
        """What is left of it after a move that gained this much of each."""
        left: dict[str, int] = {name: max(count - gained[name], 0) for name, count in self.parts.items()}
        return self.model_copy(update=left)


class Hit(NamedTuple):
    """What the full lines of one move do to the squares under them."""

    emptied: Bitboard
    gems: Bitboard
    """The emptied squares whose gems are collected."""
    cracked: Bitboard
    """Ice that cracks, and stays."""
    melted: Bitboard
    """The emptied squares that were cracked ice."""

    @classmethod
    def of(cls, colours: str, covered: Bitboard, landed_gems: Bitboard) -> Self:
        """`covered` is every square of the full lines, and `landed_gems` those that the move's piece brings."""
        gems, ice, cracked, stone = _marked(colours)
        return cls(covered & ~(ice | stone), covered & (gems | landed_gems), covered & ice, covered & cracked)


@lru_cache(maxsize=256)  # a page asks about many moves from one position
def _marked(colours: str) -> tuple[Bitboard, ...]:
    squares = dict.fromkeys(MARKS, 0)
    for square, mark in enumerate(colours):
        if mark in squares:
            squares[mark] |= 1 << square
    return tuple(squares.values())
