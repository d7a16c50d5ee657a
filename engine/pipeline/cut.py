"""Cutting a rectangle into connected blocks. It knows nothing of the letters."""

from functools import cache
from random import Random

from engine.words.block import Square, beside, is_connected

Cut = list[list[Square]]

# A block grows inside a box. A margin is as thick as its thickest block, so thin blocks let the grid be drawn larger.
THICKNESSES = (2, 2, 3)
STRIP_CHANCE = 0.35
STRIPS = 2  # each way: one for each of two facing margins
CORNER_PULL = 0.8  # how strongly a block prefers the squares that would otherwise be stranded


def cut(rows: int, cols: int, smallest: int, largest: int, random: Random) -> Cut | None:
    """At least four blocks, of `smallest` to `largest` squares, none with a hole. None if this try went wrong."""
    near = _neighbours(rows, cols)
    free, blocks = set(near), []
    for down in (False, True) * STRIPS:
        if random.random() < STRIP_CHANCE:
            blocks.append(_strip(rows, cols, random.randint(smallest, min(largest, smallest + 1)), down, free, random))
            free.difference_update(blocks[-1])
    blocks = [block for block in blocks if block]
    for start in near:
        if start in free:
            block = _grow(start, random.randint(smallest, largest), free, near, random)
            if len(block) >= smallest:
                blocks.append(block)
            elif not _absorb(block, blocks, largest, near):
                return None
    if len(blocks) < 4 or any(map(_has_hole, blocks)):
        return None
    random.shuffle(blocks)  # or their order would tell the solver, and so the player, where they came from
    return [sorted(block) for block in blocks]


@cache
def _neighbours(rows: int, cols: int) -> dict[Square, list[Square]]:
    squares = [(row, col) for row in range(rows) for col in range(cols)]
    return {
        square: [(row, col) for row, col in beside(square) if 0 <= row < rows and 0 <= col < cols] for square in squares
    }


def _strip(rows: int, cols: int, length: int, down: bool, free: set[Square], random: Random) -> list[Square]:
    height, width = (length, 1) if down else (1, length)
    row, col = random.randint(0, max(rows - height, 0)), random.randint(0, max(cols - width, 0))
    strip = [(row + step, col) if down else (row, col + step) for step in range(length)]
    return strip if free.issuperset(strip) else []


def _grow(
    start: Square, size: int, free: set[Square], near: dict[Square, list[Square]], random: Random
) -> list[Square]:
    """Take a block out of the free squares. It stops short if it is shut in."""
    axis, thickness = random.randrange(2), random.choice(THICKNESSES)
    block, low, high = [start], start[axis], start[axis]
    free.remove(start)
    while len(block) < size:
        edge = [square for cell in block for square in near[cell] if square in free]
        edge = [square for square in edge if high - thickness < square[axis] < low + thickness] or edge
        if not edge:
            break
        square = min(edge, key=lambda square: CORNER_PULL * len(free.intersection(near[square])) + 2 * random.random())
        block.append(square)
        free.remove(square)
        low, high = min(low, square[axis]), max(high, square[axis])
    return block


def _absorb(scrap: list[Square], blocks: Cut, largest: int, near: dict[Square, list[Square]]) -> bool:
    """Join a scrap to the smallest block beside it, if that has room."""
    edge = {square for cell in scrap for square in near[cell]}
    host = min((block for block in blocks if not edge.isdisjoint(block)), key=len, default=None)
    if host is None or len(host) + len(scrap) > largest:
        return False
    host += scrap
    return True


def _has_hole(block: list[Square]) -> bool:
    if len(block) < 7:  # the fewest squares that can surround one
        return False
    rows, cols = zip(*block, strict=True)
    box = {(row, col) for row in range(min(rows) - 1, max(rows) + 2) for col in range(min(cols) - 1, max(cols) + 2)}
    return not is_connected(box.difference(block))
