"""The base class of modes. A mode holds what differs between the daily, free play, a party and the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import date
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from engine.blocks import Game, Move
from engine.calendar import DAY, has_closed
from engine.refusals import Refusal, RefusedError

if TYPE_CHECKING:
    from engine.runs.run import Run


class Next(Enum):
    """What "Play again" starts."""

    SAME_PIECES = auto()
    NEW_PIECES = auto()
    NOTHING = auto()


class ModeColumns(NamedTuple):
    """A mode's facts as they are stored with each run. Only the mode knows what they mean."""

    series: str
    day: date | None = None
    opens: float | None = None
    closes: float | None = None
    began: int = 0
    takeover: Game | None = None


class Opening(NamedTuple):
    """Moves that a new run takes over from another."""

    moves: tuple[Move, ...]
    source: str
    """A stored run that begins with them. The store copies them from it, which is quicker than sending them."""
    position: Game
    """Where they lead."""


class Mode(ABC):
    """One way to play a run. A subclass is a frozen dataclass of its own facts, and overrides what it does differently.

    A method named `…_refusal` returns the reason to tell the player, or None if the thing is allowed.
    """

    name: ClassVar[str]
    """Stored with each run, so it can never change."""
    ranks_first_attempt: ClassVar[bool] = False
    sets_best: ClassVar[bool] = True
    makes_challenges: ClassVar[bool] = False
    next: ClassVar[Next] = Next.SAME_PIECES

    @classmethod
    @abstractmethod
    def read(cls, columns: ModeColumns) -> Self:
        """The mode whose `columns` these are."""

    @property
    @abstractmethod
    def series(self) -> str:
        """The key shared by a player's attempts at the same game. They start alike, and a link resumes the latest."""

    @property
    def columns(self) -> ModeColumns:
        return ModeColumns(self.series)

    @property
    def deals_daily(self) -> date | None:
        """The daily whose pieces it deals, if any."""
        return None

    @property
    def moves_taken_over(self) -> int:
        return 0

    @property
    def unstored_opening(self) -> Opening | None:
        """Moves that the store must add with the run."""
        return None

    @property
    def topics(self) -> tuple[str, ...]:
        """The channel topics on which a change to the run is announced, besides its player's own."""
        return ()

    def first_attempt(self, now: float) -> int:
        """The lowest number that a run begun now can have."""
        return 0

    def hides_seed(self, now: float) -> bool:
        """Whether the seed would give away pieces that others are still playing."""
        return False

    def taking_over(self, opening: Opening | None) -> Self:
        """The mode of a new run that begins with these moves. Most modes begin with none."""
        return self

    def once_stored(self) -> Self:
        """The mode without its `unstored_opening`, once those moves have been saved."""
        return self

    def move_refusal(self, run: 'Run', now: float) -> RefusedError | None:
        return None

    def hint_refusal(self) -> RefusedError | None:
        return RefusedError(Refusal.NO_HINTS_IN_DAILY) if self.deals_daily else None

    def review_refusal(
        self, run: 'Run', now: float, viewers_ranked: Callable[[date], 'Run | None']
    ) -> RefusedError | None:
        """A review shows the pieces, so a run with a daily's pieces is refused until the viewer has played it."""
        if (day := self.deals_daily) and not has_closed(day, now):
            own = viewers_ranked(day)
            if not (own and own.ended):
                return RefusedError(Refusal.REVIEW_AFTER_OWN_RUN, day=day, opens=day + 2 * DAY)
        return None if run.ended else RefusedError(Refusal.REVIEW_AFTER_RUN)
