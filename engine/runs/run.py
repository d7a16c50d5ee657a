"""A player's run, and the questions that its mode answers."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import date
from enum import Enum, auto
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from engine.blocks import Game, Move, Turn
from engine.refusals import Refusal, RefusedError
from engine.runs.days import DAY, day_at, has_closed


def new_run_id() -> str:
    return secrets.token_hex(8)


class Next(Enum):
    """What "Play again" starts."""

    SAME_PIECES = auto()
    NEW_PIECES = auto()
    TODAYS_DAILY = auto()
    NOTHING = auto()


class Mode(ABC):
    """One way to play a run. A subclass overrides what it does differently.

    A method named `…_refusal` returns the reason to tell the player, or None if the thing is allowed.
    """

    name: ClassVar[str]
    """Stored with each run, so it can never change."""

    @abstractmethod
    def address(self, run: 'Run') -> str:
        """The path of the page that resumes the run."""

    @abstractmethod
    def describe(self, run: 'Run') -> str:
        """What kind of run it is, for a list or a review."""

    def is_ranked(self, run: 'Run') -> bool:
        return False

    def sets_best(self, run: 'Run') -> bool:
        return not run.assisted

    def next_after(self, run: 'Run', now: float) -> Next:
        return Next.SAME_PIECES

    def topics(self, run: 'Run') -> tuple[str, ...]:
        """Who hears of a change to the run, besides its player's other tabs."""
        return ()

    def move_refusal(self, run: 'Run', now: float) -> RefusedError | None:
        return None

    def hint_refusal(self, run: 'Run') -> RefusedError | None:
        return RefusedError(Refusal.NO_HINTS_IN_DAILY) if run.day else None

    def review_refusal(
        self, run: 'Run', now: float, viewers_ranked: Callable[[date], 'Run | None']
    ) -> RefusedError | None:
        """A review shows the pieces to come, so any run that deals a daily's waits for the viewer's own."""
        if run.day and not has_closed(run.day, now):
            own = viewers_ranked(run.day)
            if not (own and own.ended):
                can_finish = own or run.day == day_at(now)
                reason = Refusal.REVIEW_AFTER_OWN_RUN if can_finish else Refusal.REVIEW_AFTER_DAY
                return RefusedError(reason, day=run.day, opens=run.day + 2 * DAY)
        is_over = run.ended or self.move_refusal(run, now)
        return None if is_over else RefusedError(Refusal.REVIEW_AFTER_RUN)


class Run(BaseModel):
    """A player's run: its position, and what the rules alone do not know about it."""

    model_config = ConfigDict(frozen=True, arbitrary_types_allowed=True)

    id: str = Field(default_factory=new_run_id)
    """Random and public: it names the replay."""
    player: str
    series: str
    """What a link points at. A player's runs in one series start alike, and the link resumes the latest."""
    attempt: int = 0
    mode: Mode
    game: Game
    start: Game | None = None
    """A set position that it began from. None stands for the empty 8×8 board of its seed."""
    day: date | None = None
    """The daily whose pieces it deals, if any."""
    opens: float | None = None
    closes: float | None = None
    """For a mode with a clock: the moments between which a move counts."""
    began: int = 0
    """How many moves it took over from the run that it retries."""
    takeover: Game | None = None
    """The position that those moves lead to, so that starting over need not replay them."""
    assisted: bool = False
    ended: bool = False
    """Out of moves, or given up."""
    lines: int = 0
    longest_chain: int = 0
    best: int = 0
    """The part of the score that counts as a best: it stops growing at the first hint."""
    updated: float | None = None
    """When it was last stored. None until the player does something, so that a mere visit stores nothing."""
    opening: SkipValidation[tuple[Move, ...]] = ()
    """The moves taken over, held until they are stored."""
    opening_of: str | None = None
    """A stored run that begins with those moves. The store copies them from it, which is quicker than sending them."""

    @property
    def stored(self) -> bool:
        return self.updated is not None

    @property
    def ranked(self) -> bool:
        return self.mode.is_ranked(self)

    @property
    def counts_for_best(self) -> bool:
        return self.mode.sets_best(self)

    @property
    def first_position(self) -> Game:
        """The position that its stored moves are played from."""
        return self.start or Game.new(self.game.rules, self.game.seed)

    @property
    def stamp(self) -> str:
        """Differs between any two states of any two runs."""
        return f'{self.id}/{self.game.played}/{self.assisted}/{self.ended}'

    def after(self, turn: Turn) -> Self:
        """The run once a move has been played."""
        game = turn.game
        return self.model_copy(
            update={
                'game': game,
                'ended': game.over,
                'lines': self.lines + turn.lines,
                'longest_chain': max(self.longest_chain, game.chain),
                'best': game.score if self.counts_for_best else self.best,
            }
        )
