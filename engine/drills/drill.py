"""A drill is a board, three pieces and one goal. The shipped ones never change their numbers: a new one goes last."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, field_validator, model_validator

from engine.blocks import Game, Move, shape_of

Goal = Literal['place', 'lines', 'empty']
"""Place all three pieces; place them and clear so many lines; place them and leave the board empty."""
GOALS: tuple[Goal, ...] = ('place', 'lines', 'empty')

Row = Annotated[str, Field(pattern=r'^[.#a-g]{8}$')]

GRADES = ('obvious', 'easy', 'medium', 'hard', 'fiendish')
GRADE_STARTS = (1000, 1300, 1600, 1900)
"""The lowest rating of each grade after the first."""


PACK = Path(__file__).parent / 'data' / 'drills.jsonl'


def grade_of(rating: int) -> str:
    """A difficulty in a word.

    >>> grade_of(999), grade_of(1000), grade_of(2400)
    ('obvious', 'easy', 'fiendish')
    """
    return GRADES[bisect_right(GRADE_STARTS, rating)]


class Drill(BaseModel):
    """A position to solve, with one of its answers. It stays on the server."""

    model_config = ConfigDict(frozen=True, extra='forbid')

    number: int = Field(ge=0)
    """Its place in the pack, from 1. A drill from a player's own game has 0, and no rating."""
    rows: tuple[Row, ...] = Field(min_length=8, max_length=8, validation_alias=AliasChoices('rows', 'board'))
    """The board as `Game.rows` gives it, in the colours of the run that it came from."""
    tray: tuple[str, ...] = Field(min_length=1, max_length=3)
    goal: Goal
    lines: int = Field(default=0, ge=0)
    """How many lines the goal `lines` asks for."""
    rating: int
    answer: tuple[Move, ...] = Field(default=(), max_length=3)
    """One route to the goal. An exported drill has none."""

    @field_validator('tray')
    @classmethod
    def _holds_shapes(cls, tray: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(shape_of(name).id for name in tray)

    @model_validator(mode='after')
    def _has_lines_to_match(self) -> Self:
        if (self.goal == 'lines') != (self.lines > 0):
            raise ValueError('a number of lines goes with the goal "lines", and with no other')
        return self

    @property
    def key(self) -> str:
        """Its name in the store and in its address. Two losses on one position make one drill."""
        if self.number:
            return str(self.number)
        return 'own-' + sha256(f'{self.picture}{sorted(self.tray)}'.encode()).hexdigest()[:12]

    @property
    def grade(self) -> str:
        return grade_of(self.rating)

    @property
    def start(self) -> Game:
        """The opening position. Its tray is never refilled."""
        return Game.from_rows(self.rows, self.tray, finite=True)

    @property
    def picture(self) -> list[str]:
        """The board without its colours: `#` for each filled square."""
        return [''.join('.' if square == '.' else '#' for square in row) for row in self.rows]

    def exported(self) -> dict[str, object]:
        """The drill as `eightfold drills export` prints it: no colours, and no answer."""
        lines = {'lines': self.lines} if self.goal == 'lines' else {}
        return {
            'number': self.number,
            'board': self.picture,
            'tray': list(self.tray),
            'goal': self.goal,
            **lines,
            'rating': self.rating,
        }


@cache
def shipped() -> Sequence[Drill]:
    """Every drill, in the order of their numbers."""
    return tuple(Drill.model_validate_json(line) for line in PACK.read_text('utf-8').splitlines())


def load_drill(number: int) -> Drill | None:
    """The drill of that number, if there is one."""
    return shipped()[number - 1] if 1 <= number <= len(shipped()) else None


def text_of(drills: Iterable[Drill]) -> str:
    """Drills as the pack's file holds them, one a line."""
    return ''.join(drill.model_dump_json(exclude_defaults=True) + '\n' for drill in drills)
