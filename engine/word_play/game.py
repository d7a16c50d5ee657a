"""A player's position in a level or a daily of Word blocks."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal

from engine.calendar import DAY
from engine.words import Puzzle, dictionary
from engine.words.hints import Clue, Marks, clue
from engine.words.puzzle import WON

LeftOver = Literal['unplayed', 'unfinished', 'saves streak']
"""Yesterday's daily, while it is not won. It counts for the streak until today ends."""


@dataclass(frozen=True)
class WordGame:
    """What a page of Word blocks is bound to."""

    player: str
    puzzle: Puzzle
    day: date | None = None
    """A daily's day."""
    played: int = 0
    """The number of changes so far, of any kind."""
    moves: int = 0
    marks: Marks = field(default_factory=Marks)
    best_stars: int = 0
    today: date | None = None
    """This and the fields below are a daily's, as they stood when it was read or won."""
    streak: int = 0
    streak_that_day: int = 0
    """The streak that this daily completed, or 0."""
    left_over: LeftOver | None = None

    @property
    def key(self) -> int | date:
        return self.day or self.puzzle.level.number

    @property
    def id(self) -> str:
        return f'daily-{self.day}' if self.day else f'level-{self.puzzle.level.number}'

    @property
    def stamp(self) -> str:
        return f'{self.id}/{self.played}'

    @cached_property
    def stars(self) -> int:
        """What this position earns. A daily's win stands, though earlier releases let a grid win with a wrong entry."""
        if self.day and self.best_stars >= WON:
            return self.best_stars
        return self.puzzle.stars(dictionary())

    @property
    def solved(self) -> bool:
        return self.stars >= WON

    @property
    def is_practice(self) -> bool:
        """Whether this is a daily that is too old to count for the streak."""
        return bool(self.day and self.today and self.day < self.today - DAY and not self.streak_that_day)

    @property
    def clue(self) -> Clue | None:
        return clue(self.puzzle, self.marks)
