"""How dangerous a board is: a quick look at every end board, then a close one at the best few."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.blocks import RULE_SETS, Bitboard, Geometry
from engine.coach.arrays import Boards, Counts, Flags, Indices, chunks, distinct, joined
from engine.coach.measures import MAX_COUNT, Measures, measures
from engine.coach.weights import WEIGHTS, Weights

STEPS = 1000
"""Risk is the logarithm of a chance of losing, in whole thousandths, so that ties are exact on every machine."""
MARGIN = 300
"""Boards this near to an empty one in risk are equally safe, or the coach would pass up clears for next to nothing."""


def curves(count: int) -> tuple[float, float, float]:
    """The three ways in which a count can matter: steadily, less and less, and only when it is nearly nothing."""
    return count / 10, math.log1p(count), 1 / (1 + count)


def weigh(weights: Sequence[NDArray[np.int16]], counts: Sequence[Counts]) -> NDArray[np.int16]:
    """For each board, the weighted sum of the counts of its quick look."""
    total = np.zeros(len(counts[0]), dtype=np.int16)
    for weight, count in zip(weights, counts, strict=True):
        total += weight * count
    return total


def lowest(values: NDArray[np.int16], count: int) -> Flags:
    """Which are among the lowest, of more than `count` values. Those that tie are all in or all out."""
    among: Flags = values <= np.partition(values, count)[count]
    return among


class RiskTable:
    """What each count of the close look adds to some risks, for every value that the count can have.

    Each risk has its own weights. They share a table, since one look-up for all is quicker than one for each.
    """

    def __init__(self, families: Sequence[str], *risks: Mapping[str, Sequence[float]]) -> None:
        basis = np.array([curves(count) for count in range(MAX_COUNT + 1)])
        tables = [STEPS * np.array([close[family] for family in families]) @ basis.T for close in risks]
        self._table = np.stack([np.rint(table).ravel() for table in tables], axis=1).astype(np.int32)
        self._rows = np.arange(len(families))[:, None] * (MAX_COUNT + 1)

    def totals(self, counts: Counts) -> NDArray[np.int32]:
        """A row for each risk and a column for each board."""
        risks: NDArray[np.int32] = np.add.reduce(self._table.take(counts + self._rows, axis=0), 0, np.int32)
        return risks.T


class Judge:
    """Says which boards are safest, from a set of weights."""

    def __init__(self, measures: Measures, weights: Weights) -> None:
        self.measures, self.packing = measures, measures.packing
        self.quick = [np.array(weight, dtype=np.int16) for weight in weights.quick]
        self.close = weights.close
        self._table = RiskTable(measures.families, weights.close)
        self.empty_risk = int(self.risk(self.packing.pack([0]))[0])
        self._shortlist = weights.shortlist

    def risk(self, boards: Boards) -> NDArray[np.int32]:
        """The close look at each board. Lower is safer."""
        risks: NDArray[np.int32] = self._table.totals(self.measures.close_look(boards))[0]
        return risks

    def roughness(self, boards: Boards) -> NDArray[np.int16]:
        """The quick look at each board. Lower is safer."""
        return joined([weigh(self.quick, self.measures.quick_look(chunk)) for chunk in chunks(boards)])

    def shortlist(self, boards: Boards) -> Indices:
        """Which boards are worth a close look. Ties are all in or all out, so the order of a tray cannot matter."""
        if boards.shape[1] <= self._shortlist:
            return np.arange(boards.shape[1])
        return lowest(self.roughness(boards), self._shortlist).nonzero()[0]

    def safest(self, boards: Boards) -> list[Bitboard]:
        """The boards that count as equally safe, and safer than the rest. The very safest comes first."""
        boards = self.packing.boards_of(distinct(self.packing.keys(boards)))
        risks = self.risk(boards)
        chosen = (risks <= max(risks.min(), self.empty_risk + MARGIN)).nonzero()[0]
        return self.packing.unpack(boards.take(chosen[risks[chosen].argsort(kind='stable')], axis=1))


@cache
def judge_of(geometry: Geometry) -> Judge:
    """The judge of a board. Rule sets that have the same board share it."""
    fitted_to = next(rules for rules in WEIGHTS if RULE_SETS[rules].geometry is geometry)
    return Judge(measures(fitted_to), WEIGHTS[fitted_to])
