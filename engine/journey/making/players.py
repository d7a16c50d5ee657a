"""The simulated players of `docs/journey.md`, who play many tries of a level at once."""

from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.blocks import Game, Goal, Move, Piece
from engine.blocks.deal import TRAY_SIZE
from engine.coach.arrays import Boards, Indices
from engine.journey.positions import BY, GOALS, Numbers, Positions, Tray

NEVER = 999
"""The number of pieces in which a lost try wins."""
MOST_TRIES = 1024
"""At once: a try's number has ten bits of a sorting key."""


class Player(NamedTuple):
    plans: int
    """How many plans it keeps in mind."""
    overlooks: float
    judges: bool = True


CARELESS = Player(plans=1, overlooks=0, judges=False)
CASUAL = Player(plans=1, overlooks=1 / 4)
CAREFUL = Player(plans=6, overlooks=1 / 4)


class Dice:
    """SplitMix64. NumPy does not promise that its own generators give the same numbers in every version."""

    def __init__(self, seed: str) -> None:
        self._state = int.from_bytes(sha256(seed.encode()).digest()[:7])

    def roll(self, count: int) -> NDArray[np.int64]:
        """So many numbers below 2**16."""
        words: Boards = np.arange(self._state, self._state + count // 4 + 1, dtype=np.uint64)
        self._state += len(words)
        words *= np.uint64(0x9E3779B97F4A7C15)
        words = (words ^ words >> BY[30]) * np.uint64(0xBF58476D1CE4E5B9)
        words = (words ^ words >> BY[27]) * np.uint64(0x94D049BB133111EB)
        return (words ^ words >> BY[31]).astype('<u8').view('<u2')[:count].astype(np.int64)

    def below(self, limit: int) -> int:
        return int(self.roll(1)[0]) * limit >> 16


class Tries(NamedTuple):
    """What happened in each try."""

    trays: list[Tray]
    moves: Indices
    """By piece and try: the move's index in its tray, or -1 once the try has ended."""
    gained: Numbers
    """By piece, entry of `GOALS` and try: how much of the goal was reached by then."""

    def pieces_to(self, goal: Goal) -> Indices:
        """How many pieces each try took to reach these counts, which may be lower than those it played for."""
        counts = np.array([[goal.parts.get(name, 0)] for name in GOALS])
        reached = np.asarray((self.gained >= counts).all(axis=1))
        return np.where(reached[-1], reached.argmax(axis=0) + 1, NEVER)

    def line(self, index: int) -> tuple[Move, ...]:
        moves = enumerate(self.moves[:, index].tolist())
        return tuple(self.trays[piece // TRAY_SIZE].moves[move] for piece, move in moves if move >= 0)


def play(start: Game, player: Player, count: int, dice: Dice) -> Tries:
    """So many tries from the start of a level. All are at the same piece at the same time, so they share a tray."""
    assert count <= MOST_TRIES
    pieces = [*start.tray, *(Piece(name, 0) for name in start.coming)]
    trays = [_tray(*pieces[first : first + TRAY_SIZE]) for first in range(0, len(pieces), TRAY_SIZE)]
    played = np.full((len(pieces), count), -1)
    gained = np.zeros((len(pieces), len(GOALS), count), np.int32)
    plans, owners = Positions.of(start).take(np.zeros(count, np.intp)), np.arange(count)
    goal = plans.missing[:, :1]
    for number, tray in enumerate(trays):
        steps: list[tuple[Indices, Indices, Numbers]] = []
        for step in range(TRAY_SIZE):
            width = player.plans if step < TRAY_SIZE - 1 else 1
            plans, owners, origins, moves = _extend(plans, owners, tray, player, width, dice)
            steps.append((origins, moves, plans.missing))
            # Each try's best plan is written down, and is overwritten if the try gets a piece further.
            best = np.flatnonzero(np.diff(owners, prepend=-1))
            tries, winners = owners[best], owners[best[plans.won[best]]]
            for piece, (origins, moves, missing) in reversed(list(enumerate(steps, number * TRAY_SIZE))):
                played[piece, tries], gained[piece][:, tries] = moves[best], goal - missing[:, best]
                best = origins[best]
            if len(winners):
                going = np.flatnonzero(~np.isin(owners, winners, kind='table'))
                plans, owners = plans.take(going), owners[going]
                steps[-1] = steps[-1][0][going], steps[-1][1][going], plans.missing
        if not len(owners):
            break
        plans.used[:] = plans.earned[:] = 0
    return Tries(trays, played, np.maximum.accumulate(gained))


@lru_cache(maxsize=64)  # one draft of a level shares most trays with the next
def _tray(*pieces: Piece | None) -> Tray:
    return Tray(pieces)


def _extend(
    plans: Positions, owners: Indices, tray: Tray, player: Player, width: int, dice: Dice
) -> tuple[Positions, Indices, Indices, Indices]:
    """Each try's best plans of one more move, best first: their positions, tries, shorter plans and last moves."""
    origins, moves = plans.legal(tray)
    seen = dice.roll(len(moves)) >= player.overlooks * 2**16
    tries = owners[origins]
    sees_any = np.zeros(owners.max(initial=0) + 1, np.bool_)
    sees_any[tries[seen]] = True
    kept = np.flatnonzero(seen | ~sees_any[tries])
    origins, moves, tries = origins[kept], moves[kept], tries[kept]

    longer = plans.after(tray, origins, moves)
    # One sort orders them by try, then worth, then chance. The low bits carry each plan's index through it.
    keys = tries << 53 | dice.roll(len(moves)) >> 6 << 23 | np.arange(len(moves))
    if player.judges:
        keys |= 2**19 - longer.worth().astype(np.int64) << 33
    keys.sort()
    tries = keys >> 53
    leading = np.ones(len(keys), np.bool_)
    leading[width:] = tries[width:] != tries[:-width]
    kept = keys[leading] & 2**23 - 1
    return longer.take(kept), tries[leading], origins[kept], moves[kept]
