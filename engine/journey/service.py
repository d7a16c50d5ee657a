"""Opening a level of the Journey, and a player's stars. A try is a run, so `Runs` plays it."""

from typing import NamedTuple

from engine.errors import NotFoundError
from engine.journey.level import LEVELS
from engine.journey.mode import JourneyMode
from engine.journey.mode import next_level as next_level
from engine.journey.store import StarStore
from engine.refusals import Refusal
from engine.runs.run import Run
from engine.runs.service import Runs
from engine.store.database import Database


class JourneyProgress(NamedTuple):
    """How far a player has come."""

    won: int
    stars: int
    next: int | None


class Journey:
    """No level is locked, so any may be opened."""

    def __init__(self, database: Database, runs: Runs) -> None:
        self._store = StarStore(database)
        self._runs = runs

    def open(self, player: str, number: int, run_id: str = '') -> Run:
        """The try that is named, or else the one under way, or else a new one, which is not stored yet."""
        if not 1 <= number <= LEVELS:
            raise NotFoundError(Refusal.NO_SUCH_LEVEL, number=number, last=LEVELS)
        mode = JourneyMode(number)
        found = self._runs.find(player, mode, run_id)
        if found and (found.id == run_id or not found.ended):
            return found
        return mode.new_run(player, found.attempt + 1 if found else 0)

    def stars(self, player: str) -> dict[int, int]:
        """The best stars of each level that the player has won, in the order in which they were first won."""
        return self._store.of(player)

    def progress(self, player: str) -> JourneyProgress:
        stars = self.stars(player)
        return JourneyProgress(len(stars), sum(stars.values()), next_level(stars))
