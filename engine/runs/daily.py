"""The daily: the same pieces for everyone, and a medal for a good ranked run."""

from datetime import date
from typing import NamedTuple

from engine.blocks import Game
from engine.refusals import Refusal, RefusedError
from engine.runs.days import daily_seed, day_at, day_name, has_closed
from engine.runs.run import Mode, Next, Run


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


class DailyMode(Mode):
    """A player's first run of a day is ranked, and the rest are practice."""

    name = 'daily'

    def new_run(self, player: str, day: date) -> Run:
        seed = daily_seed(day)
        return Run(player=player, series=seed, mode=self, day=day, game=Game.new('classic', seed))

    def address(self, run: Run) -> str:
        return f'/?day={run.day}'

    def describe(self, run: Run) -> str:
        assert run.day is not None
        title = f'The daily of {day_name(run.day)}'
        return title if run.ranked else f'{title}, practice'

    def is_ranked(self, run: Run) -> bool:
        return run.attempt == 0

    def next_after(self, run: Run, now: float) -> Next:
        return Next.SAME_PIECES if run.day == day_at(now) else Next.TODAYS_DAILY

    def move_refusal(self, run: Run, now: float) -> RefusedError | None:
        if run.day and has_closed(run.day, now):
            return RefusedError(Refusal.DAILY_CLOSED)
        if not run.stored and run.day != day_at(now):
            return RefusedError(Refusal.NEW_DAILY_BEGUN)
        return None


DAILY = DailyMode()
