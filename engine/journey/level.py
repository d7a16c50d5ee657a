"""A level of the Journey, and the shipped pack. Once released, a number keeps its level."""

from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from engine.blocks import Game, Goal, Move

LEVELS = 200
CHAPTER_LENGTH = 20
MOST_STARS = 3
TWO_STAR_MARGIN = 3  # pieces beyond par
PACK_FILE = Path(__file__).parent / 'data' / 'levels.jsonl'

Teaches = Literal['lines', 'double', 'combo', 'gems', 'gem_pieces', 'score', 'ice', 'pair', 'stone']


class Level(BaseModel):
    """A line of the pack."""

    model_config = ConfigDict(frozen=True)

    number: int
    board: tuple[str, ...]
    trays: tuple[tuple[str, str, str], ...]
    """Drawings, in which `*` is a square that carries a gem."""
    goal: Goal
    par: int
    """The most pieces with which a win earns three stars."""
    solution: tuple[Move, ...]
    teaches: Teaches | None = Field(default=None, exclude_if=lambda teaches: teaches is None)
    """The new thing that arrives in this level."""

    @cached_property
    def start(self) -> Game:
        return Game.from_level(self.board, self.trays, self.goal, seed=f'journey:{self.number}')

    @property
    def chapter(self) -> int:
        return (self.number - 1) // CHAPTER_LENGTH + 1

    def stars(self, pieces: int, hinted: bool) -> int:
        """What a win in this many pieces earns."""
        if pieces <= self.par and not hinted:
            return MOST_STARS
        return 2 if pieces <= self.par + TWO_STAR_MARGIN else 1


@cache
def pack() -> tuple[Level, ...]:
    return tuple(map(Level.model_validate_json, PACK_FILE.read_text(encoding='utf-8').splitlines()))


def level(number: int) -> Level:
    """Raises `KeyError` if there is no such level."""
    if not 1 <= number <= LEVELS:
        raise KeyError(number)
    return pack()[number - 1]
