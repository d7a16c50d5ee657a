"""How accurately a player has played, over the runs that they have reviewed."""

from contextlib import suppress

from engine.runs import Run
from engine.service.calendar import Calendar
from engine.store.database import Database
from engine.store.errors import ConflictError
from engine.store.reviews import Reviewed as Reviewed
from engine.store.reviews import ReviewStore


class Reviews:
    """Remembers the accuracy of a player's own runs."""

    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._store = ReviewStore(database)
        self._calendar = calendar

    def note(self, viewer: str, run: Run, accuracy: float | None) -> None:
        """A review has been seen. Looking at somebody else's stores nothing."""
        if viewer == run.player and accuracy is not None:
            with suppress(ConflictError):  # the run was deleted meanwhile
                self._store.add(viewer, run.id, accuracy, self._calendar.now())

    def accuracies(self, player: str, limit: int = 100) -> list[Reviewed]:
        """Of the runs that the player reviewed last, oldest first."""
        return self._store.latest(player, limit)
