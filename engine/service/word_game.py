"""A player's position in a level or a daily of Word blocks."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from engine.words import Puzzle, dictionary
from engine.words.hints import Clue, Marks, clue
from engine.words.puzzle import WON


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
    streak: int = 0
    """In a daily: the player's streak as it stands."""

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
        """What this position earns."""
        return self.puzzle.stars(dictionary())

    @property
    def solved(self) -> bool:
        return self.stars >= WON

    @property
    def clue(self) -> Clue | None:
        return clue(self.puzzle, self.marks)
