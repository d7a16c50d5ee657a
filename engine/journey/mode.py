"""A try at a level of the Journey, and the way from one level to the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from engine.journey.level import LEVELS, level
from engine.runs.mode import Mode, ModeColumns
from engine.runs.run import Run


@dataclass(frozen=True)
class JourneyMode(Mode):
    """Every try has the level's own board and pieces. It earns stars, and sets no best."""

    number: int

    name = 'journey'
    sets_best = False

    @classmethod
    def read(cls, columns: ModeColumns) -> Self:
        return cls(int(columns.series.removeprefix('journey:')))

    @property
    def series(self) -> str:
        return f'journey:{self.number}'

    def new_run(self, player: str, attempt: int = 0) -> Run:
        start = level(self.number).start
        return Run(player=player, attempt=attempt, mode=self, game=start, start=start)

    def stars(self, run: Run) -> int:
        """What a try has earned: none unless it is won."""
        return level(self.number).stars(run.game.played, run.assisted) if run.game.won else 0


def next_level(stars: Mapping[int, int]) -> int | None:
    """The first level not yet won after the newest win, going round from the last to the first. None once all are won.

    `stars` is in the order in which the levels were first won. So the way leads on from wherever the player has skipped
    to, and playing an old level again does not turn it back.

    >>> next_level({}), next_level({1: 3, 2: 1, 9: 2}), next_level({1: 3, 9: 2, 2: 1}), next_level({1: 3, 200: 1})
    (1, 10, 3, 2)
    """
    newest = [0, *stars][-1]
    onwards = (*range(newest + 1, LEVELS + 1), *range(1, newest))
    return next((number for number in onwards if number not in stars), None)
