"""The rules of a level, for many positions at once. Bit `8 * row + col` of a 64-bit number is a square."""

from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.journey.harness.exported import SIDE, ExportedLevel

Squares = NDArray[np.integer[Any]]
"""Always `uint64`, which NumPy's annotations lose in arithmetic with a plain number."""
Counts = NDArray[np.int64]

GOALS = ('gems', 'ice', 'lines', 'score')
MARKS = '.abcdefg*=-X'
TOP_ROW, LEFT_COLUMN = 0xFF, 0x0101010101010101
EMPTY_BOARD_POINTS = 300
CHAIN_ENDS_AFTER = 3  # placements in a row that clear nothing

_DRAWINGS = """
    #  ##  #/#  ###  #/#/#  ####  #/#/#/#  #####  #/#/#/#/#
    ##/##  ###/###  ##/##/##  ###/###/###
    ##/#.  ##/.#  #./##  .#/##
    ###/#../#..  ###/..#/..#  #../#../###  ..#/..#/###
    .#./###  #./##/#.  ###/.#.  .#/##/.#
    .##/##.  #./##/.#  ##./.##  .#/##/#.
    ###/#..  ###/..#  #../###  ..#/###
    ##/#./#.  ##/.#/.#  #./#./##  .#/.#/##
    #./.#  .#/#.  #../.#./..#  ..#/.#./#..
"""
SHAPES = frozenset(_DRAWINGS.split())


def squares_of(rows: tuple[str, ...], marks: str) -> int:
    """The squares that hold one of the marks.

    >>> squares_of(('.*', '#.'), '#*')
    258
    """
    return sum(1 << SIDE * r + c for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks)


def count(squares: Squares) -> Counts:
    return np.bitwise_count(squares).astype(np.int64)


class Moves(NamedTuple):
    """Every way to put a piece of one tray on an empty board."""

    names: list[tuple[int, int, int]]
    """Slot, row and column."""
    slot: NDArray[np.uint8]
    """As a bit."""
    squares: Squares
    gems: Squares

    @classmethod
    def of(cls, tray: tuple[str, ...]) -> Self:
        found = [
            ((slot, row, col), squares, gems)
            for slot, piece in enumerate(tray)
            for row, col, squares, gems in _places(piece)
        ]
        names, squares, gems = zip(*found, strict=True)
        slots = np.array([1 << slot for slot, _, _ in names], np.uint8)
        return cls(list(names), slots, np.array(squares, np.uint64), np.array(gems, np.uint64))


@cache
def _places(piece: str) -> list[tuple[int, int, int, int]]:
    rows = tuple(piece.split('/'))
    squares, gems = squares_of(rows, '#*'), squares_of(rows, '*')
    return [
        (row, col, squares << SIDE * row + col, gems << SIDE * row + col)
        for row in range(SIDE + 1 - len(rows))
        for col in range(SIDE + 1 - len(rows[0]))
    ]


class Positions(NamedTuple):
    """Positions of one level. Each array has an item for each of them."""

    filled: Squares
    gems: Squares
    ice: Squares
    cracked: Squares
    stone: Squares
    used: NDArray[np.uint8]
    """The slots of the present tray that are played, as bits."""
    chain: Counts
    idle: Counts
    """Placements since the last clear."""
    lines: Counts
    """Cleared by the last move."""
    missing_gems: Counts
    missing_ice: Counts
    missing_lines: Counts
    missing_score: Counts

    @classmethod
    def start(cls, level: ExportedLevel, copies: int) -> Self:
        def marked(marks: str) -> Squares:
            return np.full(copies, squares_of(level.board, marks), np.uint64)

        zero = np.zeros(copies, np.int64)
        gems, ice, lines, score = (zero + level.goal.get(name, 0) for name in GOALS)
        board = marked(MARKS[1:]), marked('*'), marked('='), marked('-'), marked('X')
        return cls(*board, np.zeros(copies, np.uint8), zero, zero, zero, gems, ice, lines, score)

    @property
    def won(self) -> NDArray[np.bool_]:
        return (self.missing_gems | self.missing_ice | self.missing_lines | self.missing_score) < 1

    def pick(self, which: NDArray[np.intp]) -> 'Positions':
        return Positions._make(field.take(which) for field in self)

    def with_new_tray(self) -> Self:
        return self._replace(used=np.zeros_like(self.used))

    def legal(self, moves: Moves) -> NDArray[np.bool_]:
        """A row for each position, and a column for each move."""
        fits: NDArray[np.bool_] = (self.filled[:, None] & moves.squares) == 0
        fits &= (self.used[:, None] & moves.slot) == 0
        return fits

    def play(self, moves: Moves, chosen: NDArray[np.intp]) -> 'Positions':
        """Each position after its own legal move."""
        placed = moves.squares[chosen]
        filled, gems = self.filled | placed, self.gems | moves.gems[chosen]
        rows, columns = _full(filled, 1) & LEFT_COLUMN, _full(filled, SIDE) & TOP_ROW
        covered = rows * TOP_ROW | columns * LEFT_COLUMN
        lines = count(rows) + count(columns)
        filled &= ~covered | self.ice | self.stone
        idle = (self.idle + 1) * (lines == 0)
        chain = (self.chain + (lines > 0)) * (idle < CHAIN_ENDS_AFTER)
        clear = np.where(lines == 1, 10, 10 * lines * (lines - 1))
        points = count(placed) + clear * chain + EMPTY_BOARD_POINTS * (filled == 0)
        return Positions(
            filled=filled,
            gems=gems & ~covered,
            ice=self.ice & ~covered,
            cracked=self.cracked & ~covered | self.ice & covered,
            stone=self.stone,
            used=self.used | moves.slot[chosen],
            chain=chain,
            idle=idle,
            lines=lines,
            missing_gems=np.maximum(self.missing_gems - count(gems & covered), 0),
            missing_ice=np.maximum(self.missing_ice - count(self.cracked & covered), 0),
            missing_lines=np.maximum(self.missing_lines - lines, 0),
            missing_score=np.maximum(self.missing_score - points, 0),
        )


def _full(filled: Squares, step: int) -> Squares:
    """The squares that begin eight filled ones, each `step` bits after the last."""
    for reach in (4, 2, 1):
        filled = filled & filled >> reach * step
    return filled
