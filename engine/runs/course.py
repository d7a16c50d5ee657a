"""How a run went, in a few words that give away neither its pieces nor its moves."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from engine.blocks import Game, Move

STAGES = 8
HALF_FULL = 22
CROWDED = 34
LONG_CHAIN = 3


@lru_cache(maxsize=256)  # every page of a finished daily asks
def course(start: Game, moves: tuple[Move, ...]) -> tuple[str, ...]:
    """For each eighth of the run: `combo`, or else whether it left the board `open`, `half full` or `crowded`."""
    positions = list(accumulate(moves, Game.play, initial=start))[1:]
    stages = min(STAGES, len(positions))
    edges = [len(positions) * stage // max(stages, 1) for stage in range(stages + 1)]
    return tuple(_mood(positions[first:last]) for first, last in pairwise(edges))


def _mood(positions: Sequence[Game]) -> str:
    if any(game.chain >= LONG_CHAIN for game in positions):
        return 'combo'
    filled = positions[-1].board.bit_count()
    return 'crowded' if filled >= CROWDED else 'half full' if filled >= HALF_FULL else 'open'
