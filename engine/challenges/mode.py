"""A challenge: free play against the score of a run that somebody shared."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from engine.blocks import Game, Rules
from engine.refusals import Refusal, RefusedError
from engine.runs.mode import Mode, ModeColumns
from engine.runs.run import Run


class Challenge(NamedTuple):
    """A shared run as a challenger may see it: its scores, and none of its moves."""

    code: str
    run: str | None
    """Names the replay, so it stays on the server until the challenger's own run has ended. None once pruned."""
    name: str
    rules: Rules
    seed: str
    assisted: bool
    scores: list[int]
    """The score after each number of moves, from none."""

    @property
    def score(self) -> int:
        return self.scores[-1]

    def score_after(self, moves: int) -> int:
        return self.scores[min(moves, len(self.scores) - 1)]

    def new_run(self, player: str) -> Run:
        return Run(player=player, mode=ChallengeMode(self.code), game=Game.new(self.rules, self.seed))


@dataclass(frozen=True)
class ChallengeMode(Mode):
    """The sharer's pieces, played without hints."""

    code: str

    name = 'challenge'
    makes_challenges = True

    @classmethod
    def read(cls, columns: ModeColumns) -> Self:
        return cls(columns.series.removeprefix('challenge:'))

    @property
    def series(self) -> str:
        return f'challenge:{self.code}'

    def hint_refusal(self) -> RefusedError | None:
        return RefusedError(Refusal.NO_HINTS_IN_CHALLENGE)
