"""How hard a drill is: the chance that each of three simple players meets its goal, made into a rating.

The chances are exact sums over every sequence of moves, so even one in a million needs no sampling.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.drills.mining.tree import COLUMNS, ROWS, Layer, TrayPlacements

Chances = NDArray[np.float64]

# How much likelier habit makes a move.
PER_LINE = 6.0  # for each line that it clears
PER_EDGE = 2.0  # for each edge that it lays against a filled square or the side of the board
PER_SQUARE = 2.0  # for each square that it adds to a line which is at least half full
LOWEST, HIGHEST, STEP = 400, 3000, 10


class PerPlayer(NamedTuple):
    """A figure for each simple player."""

    careless: float
    """Plays any legal move."""
    hasty: float
    """Plays two moves by habit, and the last one perfectly."""
    careful: float
    """Plays one move by habit, and the last two perfectly."""


RATINGS = PerPlayer(careless=600, hasty=1100, careful=1500)
"""Chosen, not measured. They fix the scale."""


def chances(tray: TrayPlacements, layers: Sequence[Layer], wins: NDArray[np.bool_]) -> PerPlayer:
    """How often each player ends on one of the winning positions of the last layer."""
    start, first, second, third = layers
    by_luck = wins.astype(np.float64)
    for before, layer in ((second, third), (first, second), (start, first)):
        by_luck = _expected(before, layer, np.ones(len(by_luck)), by_luck)

    first_habit, second_habit = _habit(tray, start, first), _habit(tray, first, second)
    open_after_two = _can_win(second, third, wins)
    open_after_one = _can_win(first, second, open_after_two)
    hasty = _expected(first, second, second_habit, open_after_two.astype(np.float64))
    return PerPlayer(
        careless=by_luck.item(),
        hasty=_expected(start, first, first_habit, hasty).item(),
        careful=_expected(start, first, first_habit, open_after_one.astype(np.float64)).item(),
    )


def rating_of(players: PerPlayer) -> int:
    """The rating at which the Elo formula expects the three to succeed as often, in all, as they do.

    >>> rating_of(PerPlayer(0.05, 0.5, 0.9)), rating_of(PerPlayer(0.0, 0.001, 0.01))
    (1110, 2300)
    """
    ratings = np.arange(LOWEST, HIGHEST + 1, STEP)
    expected = sum(1 / (1 + 10 ** ((ratings - rating) / 400)) for rating in RATINGS)
    return int(ratings[np.abs(expected - sum(players)).argmin()])


def _habit(tray: TrayPlacements, before: Layer, layer: Layer) -> Chances:
    """How much each move appeals to somebody who likes clears, snug fits and filling lines."""
    piece, board = tray.masks[layer.placement], before.boards[layer.parent]
    walls = board << 1 | COLUMNS[0], board >> 1 | COLUMNS[7], board << 8 | ROWS[0], board >> 8 | ROWS[7]
    edges = sum(np.bitwise_count(piece & wall) for wall in walls)
    half_full = np.zeros_like(before.boards)
    for line in (*ROWS, *COLUMNS):
        half_full[np.bitwise_count(before.boards & line) >= 4] |= line
    squares = np.bitwise_count(piece & half_full[layer.parent])
    lines = layer.lines - before.lines[layer.parent]
    appeal: Chances = PER_LINE**lines * PER_EDGE**edges * PER_SQUARE**squares
    return appeal


def _expected(before: Layer, layer: Layer, appeal: Chances, chance: Chances) -> Chances:
    """The chance of success from each position, when its moves are picked in proportion to their appeal."""
    total = np.bincount(layer.parent, appeal, len(before.boards))
    won = np.bincount(layer.parent, appeal * chance, len(before.boards))
    return np.divide(won, total, out=np.zeros(len(total)), where=total > 0)


def _can_win(before: Layer, layer: Layer, wins: NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.bincount(layer.parent[wins], minlength=len(before.boards)) > 0
