"""The proof that a level is fair: list every tiling, and see that none scores more than the target."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import permutations, product
from math import factorial, prod

from engine.words.block import Block, Square
from engine.words.reading import SHORTEST_WORD

Outline = tuple[Square, ...]
Tiling = list[tuple[Outline, int]]
"""Outlines, each with the square under the corner of its box. Squares are numbered in reading order."""


class _OverBudgetError(Exception):
    """The search has used all its steps."""


def list_tilings(rows: int, cols: int, shapes: Sequence[Block], budget: int) -> list[Tiling] | None:
    """Every way for the outlines to cover the grid, or None if it takes more steps than the budget to list and score.

    This is exact cover, branching on the square with the fewest placements. Blocks of one outline are one choice here,
    and are told apart when they are scored. Steps, not seconds, so that the result is the same on any machine.
    """
    stock: dict[Outline, int] = defaultdict(int)
    for shape in shapes:
        stock[shape.cells] += 1
    orders = prod(map(factorial, stock.values()))
    if orders > budget:
        return None

    # A set of placements is an integer with a bit for each.
    placements: Tiling = []
    covers: list[list[int]] = []
    covering, of_outline = [0] * (rows * cols), dict.fromkeys(stock, 0)
    for outline in stock:
        height, width = outline[-1][0] + 1, max(col for _, col in outline) + 1
        for top, left in product(range(rows - height + 1), range(cols - width + 1)):
            bit = 1 << len(placements)
            placements.append((outline, top * cols + left))
            covers.append([(top + row) * cols + left + col for row, col in outline])
            of_outline[outline] |= bit
            for square in covers[-1]:
                covering[square] |= bit
    spared = [~_union(covering, squares) for squares in covers]
    covered = [frozenset(squares) for squares in covers]
    tilings: list[Tiling] = []
    chosen: Tiling = []

    def search(live: int, empty: list[int]) -> None:
        nonlocal budget
        budget -= 1 if empty else orders
        if budget < 0:
            raise _OverBudgetError
        if not empty:
            tilings.append(chosen.copy())
            return
        fewest, options = len(placements) + 1, 0
        for square in empty:
            count = (here := live & covering[square]).bit_count()
            if count < fewest:
                fewest, options = count, here
                if count < 2:
                    break
        while options:
            index = options.bit_length() - 1
            options ^= 1 << index
            outline, taken = placements[index][0], covered[index]
            stock[outline] -= 1
            chosen.append(placements[index])
            rest = live & spared[index] if stock[outline] else live & spared[index] & ~of_outline[outline]
            search(rest, [square for square in empty if square not in taken])
            chosen.pop()
            stock[outline] += 1

    # From the rim inwards: the tight squares are there, so a dead end is seen sooner.
    def depth(square: int) -> list[int]:
        row, col = divmod(square, cols)
        return sorted([min(row, rows - 1 - row), min(col, cols - 1 - col)])

    try:
        search((1 << len(placements)) - 1, sorted(range(rows * cols), key=depth))
    except _OverBudgetError:
        return None
    return tilings


def best_score(
    rows: int, cols: int, shapes: Sequence[Block], tilings: Sequence[Tiling], dictionary: Container[str]
) -> int:
    """The most words that any of the tilings spells."""

    @cache
    def score(line: str) -> int:
        ends = range(SHORTEST_WORD, len(line) + 1)
        return sum(line[start:end] in dictionary for end in ends for start in range(end - SHORTEST_WORD + 1))

    return max(
        sum(score(grid[start : start + cols]) for start in range(0, len(grid), cols))
        + sum(score(grid[col::cols]) for col in range(cols))
        for tiling in tilings
        for grid in _grids(rows, cols, shapes, tiling)
    )


def _grids(rows: int, cols: int, shapes: Sequence[Block], tiling: Tiling) -> Iterator[str]:
    """The letters of a tiling in reading order, for each way to share out the blocks of one outline."""
    corners: dict[Outline, list[int]] = defaultdict(list)
    for outline, corner in tiling:
        corners[outline].append(corner)
    squares = [corner + row * cols + col for outline in corners for corner in corners[outline] for row, col in outline]
    position = sorted(range(rows * cols), key=squares.__getitem__)
    spellings = [
        {''.join(order) for order in permutations(shape.letters for shape in shapes if shape.cells == outline)}
        for outline in corners
    ]
    for parts in product(*spellings):
        letters = ''.join(parts)
        yield ''.join([letters[index] for index in position])


def _union(masks: Sequence[int], indexes: Sequence[int]) -> int:
    union = 0
    for index in indexes:
        union |= masks[index]
    return union
