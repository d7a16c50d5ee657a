"""The daily: the same pieces for everyone, and a medal for a good ranked run."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, Self

from engine.blocks import Game
from engine.calendar import daily_seed, has_closed
from engine.refusals import Refusal, RefusedError
from engine.runs.mode import Mode, ModeColumns
from engine.runs.run import Run


class Medal(NamedTuple):
    """What a ranked run earns by reaching a score."""

    name: str
    score: int
    emoji: str


MEDALS = (Medal('bronze', 400, '🥉'), Medal('silver', 1000, '🥈'), Medal('gold', 2500, '🥇'))


def medal_for(score: int) -> Medal | None:
    """The highest medal that a score has reached.

    >>> medal_for(399), medal_for(1000).name
    (None, 'silver')
    """
    return next((medal for medal in reversed(MEDALS) if score >= medal.score), None)


def next_medal(score: int) -> Medal | None:
    return next((medal for medal in MEDALS if score < medal.score), None)


@dataclass(frozen=True)
class DailyMode(Mode):
    """A player's first run of a day is ranked, if it is begun before the day closes. The rest are practice."""

    day: date

    name = 'daily'
    ranks_first_attempt = True

    @classmethod
    def read(cls, columns: ModeColumns) -> Self:
        assert columns.day is not None
        return cls(columns.day)

    @property
    def series(self) -> str:
        return daily_seed(self.day)

    @property
    def columns(self) -> ModeColumns:
        return ModeColumns(self.series, day=self.day)

    @property
    def deals_daily(self) -> date:
        return self.day

    def new_run(self, player: str, attempt: int = 0) -> Run:
        return Run(player=player, attempt=attempt, mode=self, game=Game.new('classic', daily_seed(self.day)))

    def first_attempt(self, now: float) -> int:
        """Attempt 0 is always the ranked run, so practice on a closed day starts at 1."""
        return 1 if has_closed(self.day, now) else 0

    def move_refusal(self, run: Run, now: float) -> RefusedError | None:
        if run.ranked and has_closed(self.day, now):
            return RefusedError(Refusal.DAILY_CLOSED)
        return None

    def review_refusal(self, run: Run, now: float, viewers_ranked: Callable[[date], Run | None]) -> RefusedError | None:
        """Once the day has closed, a run that was left unfinished has a review too."""
        return None if has_closed(self.day, now) else super().review_refusal(run, now, viewers_ranked)
