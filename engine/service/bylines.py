"""Whose game a review shows."""

from engine.runs import ChallengeMode, Run
from engine.store.bylines import BylineStore
from engine.store.database import Database


class Bylines:
    """A review's link can reach anybody, so it names a player only to those who see that name beside the game."""

    def __init__(self, database: Database) -> None:
        self._store = BylineStore(database)

    def of(self, viewer: str, run: Run) -> str:
        """Empty for the viewer's own run, and if there is no name that they may see."""
        store = self._store
        if run.player == viewer:
            return ''
        if run.day:
            return store.of_fellow_member(viewer, run.player) or store.of_entry(run.player, run.day, run.id)
        if isinstance(run.mode, ChallengeMode) and (name := store.of_answerer(viewer, run.id)):
            return name
        return store.of_challenger(viewer, run.id)
