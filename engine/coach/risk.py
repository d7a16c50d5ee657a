"""How dangerous a board is: a quick look at every end board, then a close one at the best few."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from engine.blocks import Bitboard
from engine.coach import weights
from engine.coach.arrays import Boards, Counts, distinct
from engine.coach.measures import FAMILIES, MAX_COUNT, close_look, quick_look

SHORTLIST = 120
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


class RiskTable:
    """What each count of the close look adds to a risk, for every value that the count can have."""

    def __init__(self, close: Mapping[str, Sequence[float]]) -> None:
        basis = np.array([curves(count) for count in range(MAX_COUNT + 1)])
        self._table = np.rint(STEPS * np.array([close[family] for family in FAMILIES]) @ basis.T).astype(np.int32)
        self._rows = np.arange(len(FAMILIES))[:, None] * (MAX_COUNT + 1)

    def total(self, counts: Counts) -> NDArray[np.int64]:
        risks: NDArray[np.int64] = self._table.take(counts + self._rows).sum(axis=0, dtype=np.int64)
        return risks


class Judge:
    """Says which boards are safest, from a set of weights."""

    def __init__(self, quick: Sequence[int], close: Mapping[str, Sequence[float]]) -> None:
        self.quick = [np.array(weight, dtype=np.int16) for weight in quick]
        self.table = RiskTable(close)
        self.empty_risk = int(self.risk(np.zeros(1, dtype=np.uint64))[0])

    def risk(self, boards: Boards) -> NDArray[np.int64]:
        """The close look at each board. Lower is safer."""
        return self.table.total(close_look(boards))

    def roughness(self, boards: Boards) -> NDArray[np.int16]:
        """The quick look at each board. Lower is safer."""
        return weigh(self.quick, quick_look(boards))

    def shortlist(self, boards: Boards) -> Boards:
        """The boards worth a close look. Those that tie are all in or all out, so the order of a tray cannot matter."""
        if len(boards) > SHORTLIST:
            roughness = self.roughness(boards)
            boards = boards[roughness <= np.partition(roughness, SHORTLIST)[SHORTLIST]]
        return distinct(boards)

    def safest(self, boards: Boards) -> list[Bitboard]:
        """The boards that count as equally safe, and safer than the rest. The very safest comes first."""
        boards = self.shortlist(boards)
        risks = self.risk(boards)
        chosen = (risks <= max(risks.min(), self.empty_risk + MARGIN)).nonzero()[0]
        safest: list[Bitboard] = boards[chosen[risks[chosen].argsort(kind='stable')]].tolist()
        return safest


JUDGE = Judge(weights.QUICK, weights.CLOSE)
