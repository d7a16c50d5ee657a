"""Free play, which is the plainest mode, and the list of all modes."""

from dataclasses import dataclass
from typing import Self, cast

from engine.blocks import Game, Rules
from engine.challenges.mode import ChallengeMode
from engine.daily.mode import DailyMode
from engine.journey.mode import JourneyMode
from engine.party.mode import PartyMode
from engine.review.mode import RetryMode
from engine.runs.mode import Mode, ModeColumns, Next
from engine.runs.run import Run


@dataclass(frozen=True)
class FreeMode(Mode):
    """Unranked play on pieces of its own."""

    rules: Rules
    seed: str

    name = 'free'
    makes_challenges = True
    next = Next.NEW_PIECES

    @classmethod
    def read(cls, columns: ModeColumns) -> Self:
        _, rules, seed = columns.series.split(':', 2)
        return cls(cast(Rules, rules), seed)

    @property
    def series(self) -> str:
        return f'free:{self.rules}:{self.seed}'

    def new_run(self, player: str) -> Run:
        return Run(player=player, mode=self, game=Game.new(self.rules, self.seed))


_ALL: tuple[type[Mode], ...] = (DailyMode, FreeMode, ChallengeMode, RetryMode, PartyMode, JourneyMode)
MODES = {mode.name: mode for mode in _ALL}
