"""One life in a round of a party."""

from collections.abc import Callable
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from engine.blocks import Game
from engine.refusals import Refusal, RefusedError
from engine.runs.run import Mode, Next, Run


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

    def __str__(self) -> str:
        return f'party:{self.code}:{self.round}:{self.life}'


def moves_topic(code: str) -> str:
    return f'party moves:{code}'


class PartyMode(Mode):
    """A run against the clock, on the same pieces as everybody else in the round."""

    name = 'party'

    def new_run(self, player: str, series: LifeSeries, game: Game, opens: float, closes: float) -> Run:
        # Not a random id: two tabs, or a page and its reload, must name the same life before its first move.
        run_id = sha256(f'{game.seed}/run/{player}'.encode()).hexdigest()[:16]
        return Run(id=run_id, player=player, series=str(series), mode=self, game=game, opens=opens, closes=closes)

    def address(self, run: Run) -> str:
        return f'/party/{LifeSeries.read(run.series).code}'

    def describe(self, run: Run) -> str:
        return f'A party round, life {LifeSeries.read(run.series).life}'

    def sets_best(self, run: Run) -> bool:
        return False

    def next_after(self, run: Run, now: float) -> Next:
        return Next.NOTHING

    def topics(self, run: Run) -> tuple[str, ...]:
        return (moves_topic(LifeSeries.read(run.series).code),)

    def move_refusal(self, run: Run, now: float) -> RefusedError | None:
        assert run.opens is not None and run.closes is not None
        if now >= run.closes:
            return RefusedError(Refusal.TIME_IS_UP)
        return RefusedError(Refusal.BOARD_NOT_OPEN) if now < run.opens else None

    def hint_refusal(self, run: Run) -> RefusedError | None:
        return RefusedError(Refusal.NO_HINTS_IN_PARTY)

    def review_refusal(self, run: Run, now: float, viewers_ranked: Callable[[date], Run | None]) -> RefusedError | None:
        """A life that ended early waits too: its seed deals the pieces that others are still playing."""
        assert run.closes is not None
        return RefusedError(Refusal.REVIEW_AFTER_ROUND) if now < run.closes else None


PARTY = PartyMode()
