"""A challenge: free play against the score of a run that somebody shared."""

from typing import NamedTuple

from engine.blocks import Game, Rules
from engine.refusals import Refusal, RefusedError
from engine.runs.run import Mode, Run


class Challenge(NamedTuple):
    """A shared run as a challenger may see it: its scores, and none of its moves."""

    code: str
    run: str
    """Names the replay, so it stays on the server until the challenger's own run has ended."""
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


class ChallengeMode(Mode):
    """The sharer's pieces, played without hints."""

    name = 'challenge'

    def new_run(self, player: str, challenge: Challenge) -> Run:
        game = Game.new(challenge.rules, challenge.seed)
        return Run(player=player, series=f'challenge:{challenge.code}', mode=self, game=game)

    def address(self, run: Run) -> str:
        return f'/free?rules={run.game.rules}&seed={run.game.seed}&vs={run.series.removeprefix("challenge:")}'

    def describe(self, run: Run) -> str:
        return f'A challenge, {run.game.rules} rules'

    def hint_refusal(self, run: Run) -> RefusedError | None:
        return RefusedError(Refusal.NO_HINTS_IN_CHALLENGE)


CHALLENGE = ChallengeMode()
