"""Playing for the chain, under rules that let it outlive quiet moves and put no cap on it.

There a long chain is most of the score. So a plan is worth its points, less what the chain is worth times the chance
of dropping it, less what the run is worth times the chance of a jam.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.blocks import RULE_SETS, Game, Rules
from engine.coach import chain_weights
from engine.coach.arrays import Boards, Counts, distinct
from engine.coach.endings import Endings
from engine.coach.risk import STEPS, RiskTable, judge_of, lowest, weigh
from engine.coach.routes import Playout, play_out

JUDGE = judge_of(RULE_SETS['arcade'].geometry)  # `chain_weights` is fitted to arcade, the one rule set of this kind
MEASURES, PACKING = JUDGE.measures, JUDGE.packing

SHORTLIST = 100
SAFE_SHORTLIST = 12  # the safest boards are always looked at too, for when the chain is better let go
FINALISTS = 3

# What things are worth, in points.
LINK = 3000
"""Each link of the chain, which adds to every clear for as long as the chain lasts."""
NEW_CHAIN = 200
"""Being ready for the next clear, with or without a chain."""
RUN = 5000
"""Going on at all, to which each link adds `RUN_PER_LINK`."""
RUN_PER_LINK = 1500

EMPTY_JAM = -13.0  # the logarithm of an empty board's chance of a jam, which fixes the scale of `JUDGE`'s risks

LAST_CHANCE = 2
"""The most quiet moves that a chain survives. Without a chain, a board is judged as if it had to clear at once too."""
BROKEN = 3
"""The state of a chain is its number of quiet moves, or this."""


class Chances(NamedTuple):
    """What may go wrong within a few trays, with a column for each of some boards."""

    drop: NDArray[np.float64]
    """The chance of dropping the chain, with a row for each number of quiet moves that it has used."""
    jam: NDArray[np.float64]
    """The chance of a tray that cannot be placed, were the deal not to look at the board."""


class ChainJudge:
    """Weighs the points of a plan against the chain and the board that it hands on."""

    def __init__(
        self,
        quick: Sequence[int],
        quiet_costs: Sequence[int],
        close: Mapping[str, Sequence[float]],
        bias: Sequence[float],
    ) -> None:
        self._quick = [np.array(weight, dtype=np.int16) for weight in quick]
        self._state_costs = np.array([*quiet_costs, 10_000], dtype=np.int16)
        drops = [
            {family: weights[3 * quiet : 3 * quiet + 3] for family, weights in close.items()}
            for quiet in range(LAST_CHANCE + 1)
        ]
        self._table = RiskTable(MEASURES.families, JUDGE.close, *drops)
        self._bias = np.array(bias)[:, None]

    def chances(self, boards: Boards) -> Chances:
        risks = self._table.totals(MEASURES.close_look(boards))
        log_odds = risks[1:] / STEPS + self._bias
        jam = np.exp(np.minimum((risks[0] - JUDGE.empty_risk) / STEPS + EMPTY_JAM, 0))
        return Chances(drop=1 / (1 + np.exp(-log_odds)), jam=jam)

    def shortlist(self, game: Game, found: Endings) -> tuple[Boards, Counts]:
        """The boards worth a close look, each once, with the best state of the chain on a route to each."""
        boards = found.boards
        states = _states(game.rules, bool(game.chain), game.quiet_moves, found.placed).take(found.clears())
        if len(states) > SHORTLIST:
            counts = MEASURES.quick_look(boards)
            for_chain = weigh(self._quick, counts) + self._state_costs.take(states)
            for_safety = weigh(JUDGE.quick, counts)
            chosen = (lowest(for_chain, SHORTLIST) | lowest(for_safety, SAFE_SHORTLIST)).nonzero()[0]
            boards, states = boards.take(chosen, axis=1), states.take(chosen)
        keys = PACKING.keys(boards)
        once = distinct(keys)
        best_states = np.full(len(once), BROKEN, dtype=np.uint8)
        np.minimum.at(best_states, once.searchsorted(keys), states)
        return PACKING.boards_of(once), best_states

    def best(self, game: Game, found: Endings) -> Playout:
        """The best way to one of these endings."""
        boards, states = self.shortlist(game, found)
        costs = _costs(game.chain, self.chances(boards))
        hopes = _likely_points(game, boards) - costs[states, np.arange(len(states))]
        finalists = (-hopes).argsort(kind='stable')[:FINALISTS]
        ends = PACKING.unpack(boards.take(finalists, axis=1))
        cost_of = dict(zip(ends, costs.T[finalists].tolist(), strict=True))

        def rank(playout: Playout) -> tuple[float, object]:
            state = BROKEN if playout.broke_chain else playout.quiet_moves if playout.chain else LAST_CHANCE
            return cost_of[playout.board][state] - playout.points, playout.order

        playouts = play_out(game, found.routes(found.indices_of(ends)))
        return min((playout for playout in playouts if playout.board in cost_of), key=rank)


def _costs(chain: int, chances: Chances) -> NDArray[np.float64]:
    """The points that each board is expected to lose later, with a row for each state of the chain."""
    kept = (LINK * chain + NEW_CHAIN) * chances.drop
    broken = LINK * chain + NEW_CHAIN * chances.drop[LAST_CHANCE:]
    return np.concatenate((kept, broken)) + (RUN + RUN_PER_LINK * chain) * chances.jam


def _likely_points(game: Game, boards: Boards) -> NDArray[np.float64]:
    """Roughly how the routes to these boards differ in points, which is enough to choose those to play out."""
    rule_set = RULE_SETS[game.rules]
    a_square = rule_set.points(placed=0, lines=1, emptied=8, chain=game.chain + 1) / 8
    points: NDArray[np.float64] = np.where(PACKING.is_empty(boards), rule_set.empty_board_points, 0.0)
    return points - a_square * PACKING.count(boards)


@cache
def _states(rules: Rules, has_chain: bool, start_quiet_moves: int, moves: int) -> Counts:
    """The state of the chain after some moves, for each value of `Endings.clears`."""
    states = []
    for clears in range(2**moves):
        chain, quiet_moves, broken = int(has_chain), start_quiet_moves, False
        for move in range(moves):
            chain, quiet_moves = RULE_SETS[rules].chain_after(chain, quiet_moves, cleared=bool(clears >> move & 1))
            broken = broken or (has_chain and not chain)
        states.append(BROKEN if broken else quiet_moves if chain else LAST_CHANCE)
    return np.array(states, dtype=np.uint8)


CHAIN_JUDGE = ChainJudge(chain_weights.QUICK, chain_weights.QUIET_COSTS, chain_weights.CLOSE, chain_weights.BIAS)
