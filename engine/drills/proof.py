"""The brute force that proves a drill. It imports nothing of this project, so it cannot share a fault with the miner.

It reads a drill as `eightfold drills export` prints it, and tries every piece in every place, in every order.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

SIDE = 8


class BestOutcome(NamedTuple):
    """The best that can be done from a position."""

    lines_with_all: int | None
    """The most lines cleared while placing every piece, or None if they cannot all be placed."""
    lines_with_any: int
    """The most lines cleared, even if a piece is left over."""
    ends_empty: bool
    empties_early: bool


def _bits(squares: Sequence[tuple[int, int]]) -> int:
    return sum(2 ** (SIDE * row + col) for row, col in squares)


def _squares(rows: Sequence[str]) -> list[tuple[int, int]]:
    return [(row, col) for row, text in enumerate(rows) for col, mark in enumerate(text) if mark == '#']


LINES = [_bits([(row, col) for col in range(SIDE)]) for row in range(SIDE)]
LINES += [_bits([(row, col) for row in range(SIDE)]) for col in range(SIDE)]


@cache
def _placements(drawing: str) -> list[tuple[int, list[int]]]:
    """The squares of each placement of a piece, with the lines that pass through them."""
    rows = drawing.split('/')
    pieces = [
        _bits([(top + row, left + col) for row, col in _squares(rows)])
        for top in range(SIDE - len(rows) + 1)
        for left in range(SIDE - len(rows[0]) + 1)
    ]
    return [(piece, [line for line in LINES if line & piece]) for piece in pieces]


def best_outcome(rows: Sequence[str], drawings: Sequence[str]) -> BestOutcome:
    """What these pieces can do on this board, which has no full line.

    >>> best_outcome(['######..'] + ['........'] * 7, ['#', '#'])
    BestOutcome(lines_with_all=1, lines_with_any=1, ends_empty=True, empties_early=False)
    """

    @cache
    def search(board: int, pieces: tuple[str, ...]) -> BestOutcome:
        with_all, with_any, ends_empty, empties_early = -1, 0, False, False
        for index, drawing in enumerate(pieces):
            rest = pieces[:index] + pieces[index + 1 :]
            for piece, crossed in _placements(drawing):
                if board & piece:
                    continue
                after = filled = board | piece
                lines = 0
                for line in crossed:
                    if filled & line == line:
                        after &= ~line
                        lines += 1
                if rest:
                    onward = search(after, rest)
                    if onward.lines_with_all is not None:
                        with_all = max(with_all, lines + onward.lines_with_all)
                    with_any = max(with_any, lines + onward.lines_with_any)
                    ends_empty = ends_empty or onward.ends_empty
                    empties_early = empties_early or onward.empties_early or after == 0
                elif lines > with_all or after == 0:
                    with_all = with_any = max(with_all, lines)
                    ends_empty = ends_empty or after == 0
        return BestOutcome(with_all if with_all >= 0 else None, with_any, ends_empty, empties_early)

    return search(_bits(_squares(rows)), tuple(drawings))


def fault_in(rows: Sequence[str], drawings: Sequence[str], goal: str, lines: int) -> str | None:
    """Why a drill is unsound, or None if it is proved."""
    board = _bits(_squares(rows))
    if any(board & line == line for line in LINES):
        return 'its board has a full line'
    found = best_outcome(rows, drawings)
    if found.lines_with_all is None:
        return 'its pieces cannot all be placed'
    if goal == 'lines' and found.lines_with_all != lines:
        return f'it asks for {lines} lines, and the most is {found.lines_with_all}'
    if goal == 'lines' and found.lines_with_any > lines:
        return 'more lines can be cleared by leaving a piece over'
    if goal == 'empty' and not found.ends_empty:
        return 'its board cannot be emptied'
    if goal == 'empty' and found.empties_early:
        return 'its board can be emptied before the last piece'
    return None
