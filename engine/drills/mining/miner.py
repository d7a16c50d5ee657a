"""Finding drills in the runs of the `thinking` player."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from engine.blocks import Game, Shape
from engine.blocks.deal import draw
from engine.coach import play_run
from engine.drills.drill import Drill, Goal
from engine.drills.mining.difficulty import chances, rating_of
from engine.drills.mining.tree import COLUMNS, ROWS, Layer, TrayPlacements, opening

TOO_EASY = 0.8
"""A position is no drill if any legal moves meet its goal this often."""
LAST_TRAYS = 2
CROWDED = 22
"""The fewest filled squares of a drill in clearing lines."""
SPARSE = range(6, 29)
"""The filled squares of a board that may be worth emptying."""
MOST_TO_FILL = 11
TRAYS_TO_TRY = 60


def mine(goal: Goal, seed: str) -> list[Drill]:
    """The drills with this goal that one run yields. They have no numbers yet."""
    positions = [game for _, game in play_run('thinking', 'classic', seed)]
    if goal == 'empty':
        return _boards_to_empty(positions, seed)
    dealt = [game for game in positions if all(game.tray)]
    if goal == 'place':
        chosen = dealt[-LAST_TRAYS:]
    else:
        chosen = [game for game in dealt if game.board.bit_count() >= CROWDED][::3]
    found = (drill_of(game.rows, game.board, [piece.shape for piece in game.tray if piece], goal) for game in chosen)
    return [drill for drill in found if drill]


def drill_of(rows: Sequence[str], board: int, shapes: Sequence[Shape], goal: Goal) -> Drill | None:
    """A position as a drill, unless its goal is out of reach, hard to miss, or open to two readings."""
    tray, layers = TrayPlacements(shapes), [opening(board)]
    for _ in shapes:
        layers.append(tray.after(layers[-1]))
    last, lines = layers[-1], 0
    if not len(last.boards):
        return None
    if goal == 'lines':
        lines = int(last.lines.max())
        wins = last.lines == lines
        # "The most possible" must hold even for somebody who would leave a piece over.
        if lines == 0 or layers[2].lines.max() > lines:
            return None
    elif goal == 'empty':
        wins = last.boards == 0
        # Nobody should empty the board early, and then wonder whether that counted.
        if not wins.any() or not all(layer.boards.all() for layer in layers[:-1]):
            return None
    else:
        wins = np.ones(len(last.boards), np.bool_)
    players = chances(tray, layers, wins)
    if players.careless >= TOO_EASY:
        return None
    return Drill(
        number=0,
        rows=tuple(rows),
        tray=tuple(shape.id for shape in shapes),
        goal=goal,
        lines=lines,
        rating=rating_of(players),
        answer=tray.route(layers, int(wins.argmax())),
    )


def _boards_to_empty(positions: Sequence[Game], seed: str) -> list[Drill]:
    """The tray that a run deals hardly ever empties its board, so each promising board is dealt many."""
    drills = []
    for game in positions:
        if game.played < 3 or game.board.bit_count() not in SPARSE:
            continue
        if (to_fill := _fewest_to_fill(game.board)) > MOST_TO_FILL:
            continue
        for shapes in _trays(f'{seed}/{game.played}'):
            squares = sum(len(shape.cells) for shape in shapes)
            if squares < to_fill or squares + game.board.bit_count() not in _clearable_totals():
                continue
            if _can_empty(game.board, shapes) and (drill := drill_of(game.rows, game.board, shapes, 'empty')):
                drills.append(drill)
                break
    return drills


def _trays(seed: str) -> Iterator[list[Shape]]:
    for first in range(0, 3 * TRAYS_TO_TRY, 3):
        yield [draw('classic', seed, first + slot).shape for slot in range(3)]


def _fewest_to_fill(board: int, lines: int = 0) -> int:
    """The fewest empty squares in a set of lines that covers every filled one, or any number over `MOST_TO_FILL`."""
    to_fill, uncovered = (lines & ~board).bit_count(), board & ~lines
    if not uncovered or to_fill > MOST_TO_FILL:
        return to_fill
    row, col = divmod(uncovered.bit_length() - 1, 8)
    return min(_fewest_to_fill(board, lines | ROWS[row]), _fewest_to_fill(board, lines | COLUMNS[col]))


@cache
def _clearable_totals() -> frozenset[int]:
    """The numbers of squares that three moves can clear."""
    one = {8 * (rows + cols) - rows * cols for rows in range(4) for cols in range(4)}
    return frozenset(first + second + third for first in one for second in one for third in one)


def _can_empty(board: int, shapes: Sequence[Shape]) -> bool:
    """A quick test, which follows only the moves that could still lead to an empty board."""
    tray = TrayPlacements(shapes)
    second = tray.after(tray.after(opening(board)))
    return not tray.after(_nearly_cleared(second, shapes)).boards.all()


def _nearly_cleared(layer: Layer, shapes: Sequence[Shape]) -> Layer:
    """The positions in which every filled square is in a line that one more piece might finish."""
    widest, tallest = max(shape.width for shape in shapes), max(shape.height for shape in shapes)
    rows = layer.boards.view(np.uint8)  # a byte is a row
    left_over = np.where(np.bitwise_count(rows) >= 8 - widest, np.uint8(0), rows).view(np.uint64)
    for column in COLUMNS:
        squares = layer.boards & column
        left_over ^= (left_over & column) * (np.bitwise_count(squares) >= 8 - tallest)
    return layer.only(left_over == 0)
