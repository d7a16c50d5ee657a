"""One player's lives in a round: each is a run, and the next begins when a board runs out of room."""

from math import ceil
from typing import Self

from pydantic import BaseModel, ConfigDict

from engine.party.mode import WAIT_SECONDS, LifeSeries, PartyMode, Round
from engine.party.rivals import RoundScore
from engine.runs.run import Run


class Lives(BaseModel):
    """A player's runs in one round. The last is the one on their board."""

    model_config = ConfigDict(frozen=True)

    code: str
    player: str
    round: Round | None = None
    runs: tuple[Run, ...] = ()
    """Empty until the round opens, so that no page can show the pieces early."""
    earlier: tuple[Run, ...] = ()
    """From the last round that they played, to review if they make no move in this one."""
    is_over: bool = False

    @property
    def run(self) -> Run | None:
        return self.runs[-1] if self.runs else None

    @property
    def score(self) -> int:
        return sum(run.game.score for run in self.runs)

    @property
    def round_score(self) -> RoundScore:
        total = RoundScore()
        for run in self.runs:
            total = total.with_life(run.game.score, run.lines, run.game.colours, run.updated if run.ended else None)
        return total

    @property
    def stamp(self) -> str:
        """Never empty. Another instance's announcements have an empty stamp, and a page ignores its own stamp."""
        return self.run.stamp if self.run else 'no life'

    def seconds_to_wait(self, now: float) -> int:
        """Until the next life; 0 unless the board has run out of room."""
        return max(ceil(opens - now), 0) if (opens := self._next_opens) and self.runs else 0

    def at(self, now: float) -> Self:
        """With the life that is due by now begun. It is the same object if the clock has changed nothing."""
        if self.round is None or self.is_over:
            return self
        if now >= self.round.closes:
            return self.model_copy(update={'is_over': True})
        opens, number = self._next_opens, len(self.runs) + 1
        if opens is None or now < opens:
            return self
        series, game = LifeSeries(self.code, self.round.id, number), self.round.first_position(number)
        fresh = PartyMode(series, opens, self.round.closes).new_run(self.player, game)
        return self.model_copy(update={'runs': (*self.runs, fresh)})

    def after(self, run: Run) -> Self:
        """Once the last life has had a move."""
        return self.model_copy(update={'runs': (*self.runs[:-1], run)})

    @property
    def _next_opens(self) -> float | None:
        if self.run is None:
            return self.round.opens if self.round else None
        return self.run.updated + WAIT_SECONDS if self.run.ended and self.run.updated else None
