"""A round of a party, with its clock and its pieces, and the mode of one life in it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from engine.blocks import Game
from engine.calendar import CLOCK_SLACK
from engine.refusals import Refusal, RefusedError
from engine.runs.mode import Mode, ModeColumns, Next
from engine.runs.run import Run

LENGTHS = (1, 3, 5)  # minutes
USUAL_LENGTH = 3
COUNTDOWN_SECONDS = 3
WAIT_SECONDS = 5  # between one life and the next


class Round(BaseModel):
    """Only the host ending it early changes it. All else follows from the clock and the moves."""

    model_config = ConfigDict(frozen=True)

    id: str
    seed: str = Field(repr=False)
    """Secret until the round closes."""
    opens: float
    closes: float
    rivals: tuple[str, ...] = ()
    """The strengths of the simulated rivals in it."""
    unranked: tuple[int, ...] = ()
    """In the last round of an earlier game: the seats that were off the podium when the next game began."""

    def first_position(self, life: int) -> Game:
        """Everyone's first life has the same pieces, and so has everyone's second."""
        return Game.new('classic', f'{self.seed}x{life}')


class LifeSeries(NamedTuple):
    """Which life a run is. Nothing in it is secret.

    >>> LifeSeries.read(str(LifeSeries('482915', 'f00d', 2)))
    LifeSeries(code='482915', round='f00d', life=2)
    """

    code: str
    round: str
    life: int
    """Counted from 1."""

    @classmethod
    def read(cls, series: str) -> 'LifeSeries':
        _, code, round_id, life = series.split(':')
        return cls(code, round_id, int(life))

    @staticmethod
    def prefix(code: str, round_id: str | None = None) -> str:
        """What the series of all lives in a party, or in one of its rounds, begin with."""
        return f'party:{code}:{round_id}:' if round_id else f'party:{code}:'

    def __str__(self) -> str:
        return f'{self.prefix(self.code, self.round)}{self.life}'


def moves_topic(code: str) -> str:
    return f'party moves:{code}'


@dataclass(frozen=True)
class PartyMode(Mode):
    """A run against the clock, on the same pieces as everybody else in the round."""

    life: LifeSeries
    opens: float
    closes: float
    """Moves are accepted from `opens` until `closes`."""

    name = 'party'
    sets_best = False
    next = Next.NOTHING

    @classmethod
    def read(cls, columns: ModeColumns) -> Self:
        assert columns.opens is not None and columns.closes is not None
        return cls(LifeSeries.read(columns.series), columns.opens, columns.closes)

    @property
    def series(self) -> str:
        return str(self.life)

    @property
    def columns(self) -> ModeColumns:
        return ModeColumns(self.series, opens=self.opens, closes=self.closes)

    @property
    def topics(self) -> tuple[str, ...]:
        return (moves_topic(self.life.code),)

    def new_run(self, player: str, game: Game) -> Run:
        # Not a random id: two tabs, or a page and its reload, must name the same life before its first move.
        # With `opens`, it differs from a life of the same number that a merge has set aside.
        run_id = sha256(f'{game.seed}/run/{player}/{self.opens}'.encode()).hexdigest()[:16]
        return Run(id=run_id, player=player, mode=self, game=game)

    def hides_seed(self, now: float) -> bool:
        return self.opens - CLOCK_SLACK <= now < self.closes  # before that, the clock has been set back

    def move_refusal(self, run: Run, now: float) -> RefusedError | None:
        if now >= self.closes:
            return RefusedError(Refusal.TIME_IS_UP)
        return RefusedError(Refusal.BOARD_NOT_OPEN) if now < self.opens else None

    def hint_refusal(self) -> RefusedError | None:
        return RefusedError(Refusal.NO_HINTS_IN_PARTY)

    def review_refusal(self, run: Run, now: float, viewers_ranked: Callable[[date], Run | None]) -> RefusedError | None:
        """A life that ended early waits too: its seed deals the pieces that others are still playing."""
        return RefusedError(Refusal.REVIEW_AFTER_ROUND) if self.hides_seed(now) else None
