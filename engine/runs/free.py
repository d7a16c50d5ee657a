"""Free play: any rule set, any seed, and hints."""

from dataclasses import dataclass
from typing import Self, cast

from engine.blocks import Game, Rules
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
