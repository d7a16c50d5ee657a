"""A player's rating at drills, what is remembered of each drill, and which one they get next."""

import secrets
from collections.abc import Sequence, Set
from datetime import date, timedelta
from hashlib import sha256
from heapq import nsmallest
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from engine.blocks import Move
from engine.drills.drill import GOALS, Drill, shipped

DRILL_DEVIATION = 70
# With this beta, the odds of success change about tenfold in 400 points, as they do in the drills' own ratings.
# Tau keeps a rating able to move, however many drills lie behind it.
MODEL = BradleyTerryFull(beta=110, tau=15)


NEAREST = 60
"""A new drill is picked from so many unseen ones, the nearest to the player's rating."""
MOST_IN_A_ROW = 3
"""After so many waiting drills comes a new one, so that a long queue does not hold the rating still."""


class Rating(NamedTuple):
    """An estimate of skill, and how unsure it is. The defaults are a newcomer's."""

    value: float = 1000
    deviation: float = 300

    def after(self, drill_rating: int, solved: bool) -> 'Rating':
        """The rating after a first attempt.

        >>> round(Rating().after(1000, solved=True).value), round(Rating().after(1000, solved=False).value)
        (1130, 870)
        """
        player, drill = MODEL.rating(self.value, self.deviation), MODEL.rating(drill_rating, DRILL_DEVIATION)
        [rated], _ = MODEL.rate([[player], [drill]], ranks=[1, 2] if solved else [2, 1])
        return Rating(rated.mu, rated.sigma)


class DrillProgress(NamedTuple):
    """A player's rating and record. They count first attempts at shipped drills, and nothing else."""

    rating: Rating = Rating()
    attempts: int = 0
    solved: int = 0
    streak: int = 0
    """The present run of successes."""
    best_streak: int = 0
    since_new: int = 0
    """How many waiting drills have been played since the last new one."""

    def after_first_attempt(self, drill: Drill, solved: bool) -> 'DrillProgress':
        streak = self.streak + 1 if solved else 0
        return DrillProgress(
            rating=self.rating.after(drill.rating, solved),
            attempts=self.attempts + 1,
            solved=self.solved + solved,
            streak=streak,
            best_streak=max(self.best_streak, streak),
        )

    def after_waiting_drill(self) -> 'DrillProgress':
        return self._replace(since_new=self.since_new + 1)


class Card(NamedTuple):
    """One player's history with one drill."""

    drill: str
    """The drill's key."""
    own: Drill | None = None
    """The drill itself, if it is from the player's own game."""
    version: int = 0
    """Rises with each write, so that of two tabs only one can make a move. It is 0 until the first."""
    moves: tuple[Move, ...] = ()
    """The moves of an attempt that counts and is still open. A reload resumes them."""
    decided: int = 0
    """How many attempts have counted."""
    due: date | None = None
    """The day on which it is due again, or None if it is not."""

    def counts_on(self, today: date) -> bool:
        """Whether the next attempt counts. Any other is practice, and is not stored.

        A card waits until tomorrow at most. A later day came from a clock that was fast.
        """
        return self.decided == 0 or (self.due is not None and self.due != today + timedelta(days=1))

    def after_move(self, move: Move, today: date) -> 'Card':
        return self._replace(version=self.version + 1, moves=(*self.moves, move), due=self.due or today)

    def after_result(self, solved: bool, today: date) -> 'Card':
        due = None if solved else today + timedelta(days=1)
        return self._replace(version=self.version + 1, moves=(), decided=self.decided + 1, due=due)


def next_key(player: str, progress: DrillProgress, waiting: Sequence[Card], seen: Set[str]) -> str:
    """The key of the player's next drill. It stays the same until they play, so a reload deals no other."""
    if begun := next((card for card in waiting if card.moves), None):
        return begun.drill
    unseen = [drill for drill in shipped() if drill.key not in seen]
    if waiting and (progress.since_new < MOST_IN_A_ROW or not unseen):
        return min(waiting, key=lambda card: (card.decided > 0, card.due)).drill
    near = nsmallest(NEAREST, unseen or shipped(), key=lambda drill: abs(drill.rating - progress.rating.value))
    if not unseen:  # practice stores nothing, so a fixed pick would never move on
        return secrets.choice(near).key
    goal = GOALS[progress.attempts % len(GOALS)]
    of_goal = [drill for drill in near if drill.goal == goal] or near
    return min(of_goal, key=lambda drill: sha256(f'{player}/{drill.number}'.encode()).digest()).key
