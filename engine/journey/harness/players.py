"""The three simulated players of `docs/journey.md`. Each plays many tries at once."""

import hashlib
from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from engine.journey.harness.exported import SIDE, TRAY, ExportedLevel
from engine.journey.harness.rules import LEFT_COLUMN, TOP_ROW, Counts, Moves, Positions, Squares, count

Player = Literal['careless', 'casual', 'careful']
Indices = NDArray[np.intp]

PLANS = {'casual': 1, 'careful': 6}
OVERLOOKS_ONE_IN = 4

_LINES = [TOP_ROW << SIDE * row for row in range(SIDE)] + [LEFT_COLUMN << col for col in range(SIDE)]
_FIRST_SEVEN_COLUMNS, _FIRST_SIX_COLUMNS = LEFT_COLUMN * 0x7F, LEFT_COLUMN * 0x3F
_INDEX_BITS, _TIE_BITS = 22, 18
_TAKEN = -(2**63)


class Dice:
    """Only the raw stream of PCG64 is used, since NumPy may change what its other methods draw."""

    def __init__(self, seed: str) -> None:
        self._stream = np.random.PCG64(int.from_bytes(hashlib.sha256(seed.encode()).digest()))

    def roll(self, times: int) -> Counts:
        """Numbers of 32 bits."""
        return (self._stream.random_raw(times) >> 32).astype(np.int64)


def play(level: ExportedLevel, player: Player, tries: int, batch: int = 0) -> Counts:
    """The pieces that each try took to win, or 0 if it lost. Each `batch` has its own luck."""
    dice = Dice(f'{player}/{level.number}/{batch}')
    pieces = np.zeros(tries, np.int64)
    wins = _careless(level, tries, dice) if player == 'careless' else _planning(level, tries, dice, PLANS[player])
    for placed, winners in enumerate(wins, 1):
        pieces[winners] = placed
    return pieces


def _careless(level: ExportedLevel, tries: int, dice: Dice) -> Iterator[Indices]:
    """The tries that each piece wins."""
    now, owner = Positions.start(level, tries), np.arange(tries)
    for tray in level.trays:
        moves, now = Moves.of(tray), now.with_new_tray()
        for _ in range(TRAY):
            parent, move = np.nonzero(now.legal(moves))
            if not len(parent):
                return
            starts, sizes = _groups(parent)
            chosen = starts + (dice.roll(len(starts)) * sizes >> 32)
            now, owner = now.pick(parent[chosen]).play(moves, move[chosen]), owner[parent[chosen]]
            yield owner[now.won]
            going = np.flatnonzero(~now.won)
            now, owner = now.pick(going), owner[going]


def _planning(level: ExportedLevel, tries: int, dice: Dice, plans: int) -> Iterator[Indices]:
    """The tries that each piece wins. `owner` is the try of each plan, and stays sorted."""
    now, owner = Positions.start(level, tries), np.arange(tries)
    for tray in level.trays:
        moves, now, earned = Moves.of(tray), now.with_new_tray(), np.zeros(len(owner), np.int64)
        for depth in range(1, TRAY + 1):
            parent, move = np.divmod(np.flatnonzero(now.legal(moves)), len(moves.names))
            if not len(parent):
                return
            seen = _noticed(owner[parent], dice)
            parent, move = parent[seen], move[seen]
            before, owner = now.pick(parent), owner[parent]
            now = before.play(moves, move)
            earned = earned[parent] + move_worth(before, now, moves.squares[move])
            kept = _best(owner, earned + board_worth(now), plans if depth < TRAY else 1, dice)
            # A win outweighs all else, so a try that keeps a winning plan has one as its best.
            winners = owner[kept[now.won[kept]]]
            yield winners
            kept = kept[~np.isin(owner[kept], winners)]
            now, owner, earned = now.pick(kept), owner[kept], earned[kept]


def move_worth(before: Positions, after: Positions, placed: Squares) -> Counts:
    worth: Counts = (
        12 * count(placed)
        + 100 * after.lines
        + 160 * (before.missing_gems - after.missing_gems)
        + 240 * (before.missing_ice - after.missing_ice)
        + 60 * (before.missing_lines - after.missing_lines)
        + 2 * (before.missing_score - after.missing_score)
        + 100_000 * after.won
    )
    return worth


def board_worth(now: Positions) -> Counts:
    empty = ~now.filled
    across = empty & empty >> 1 & _FIRST_SEVEN_COLUMNS
    closed_sides = 4 * count(empty) - 2 * (count(across) + count(empty & empty >> SIDE))
    threes = across & empty >> 2 & _FIRST_SIX_COLUMNS
    has_room = (threes & threes >> SIDE & threes >> 2 * SIDE) != 0
    wants_ice = now.missing_ice > 0
    worth: Counts = -8 * closed_sides + 40 * has_room + 120 * count(now.cracked) * wants_ice
    wanted = now.gems * (now.missing_gems > 0) | (now.ice | now.cracked) * wants_ice
    anywhere = int(np.bitwise_or.reduce(wanted))
    for line in _LINES:
        if line & anywhere:
            filled = np.bitwise_count(now.filled & line)
            worth += filled * filled * ((wanted & line) != 0)
    return worth


def _groups(owner: Indices) -> tuple[Indices, Indices]:
    """Where each run of equal numbers starts, and its length."""
    bounds = np.concatenate(([0], np.flatnonzero(owner[1:] != owner[:-1]) + 1, [len(owner)]))
    return bounds[:-1], bounds[1:] - bounds[:-1]


def _noticed(owner: Indices, dice: Dice) -> Indices:
    """The plans that are not overlooked. A try that would overlook all of its own overlooks none."""
    starts, sizes = _groups(owner)
    seen = dice.roll(len(owner)) >= 2**32 // OVERLOOKS_ONE_IN
    return np.flatnonzero(seen | np.repeat(~np.logical_or.reduceat(seen, starts), sizes))


def _best(owner: Indices, worth: Counts, plans: int, dice: Dice) -> Indices:
    """Each try's plans of highest worth. A key holds the worth, then a lot to settle ties, then the plan's index."""
    starts, _ = _groups(owner)
    keys = (worth << _TIE_BITS | dice.roll(len(owner)) >> 32 - _TIE_BITS) << _INDEX_BITS | np.arange(len(owner))
    for _round in range(plans):
        tops = np.maximum.reduceat(keys, starts)
        keys[tops[tops != _TAKEN] & (1 << _INDEX_BITS) - 1] = _TAKEN
    return np.flatnonzero(keys == _TAKEN)
