"""The rules and the figures of an opening layout, from the real position of every loose cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import floor, sqrt
from typing import NamedTuple

from engine.pipeline.harness.exported import Cell, ExportedLevel, Fault, is_foul

SCREENS = {'portrait': (390, 600), 'landscape': (1280, 640)}
AIR = 0.28
LEAST_SHARE, LEAST_DENSITY = 0.80, 0.25
ROUNDING = 1e-6

Origin = tuple[float, float]


class Figures(NamedTuple):
    """What is measured of one layout."""

    kept: float
    """The scale, over that of the grid alone."""
    share: float
    """The scale, over the area bound."""
    density: float
    sides: tuple[int, int, int, int]
    """Cells above, below, left and right."""
    overlaps: int


class OpeningLayout:
    """A level with its blocks at some origins."""

    def __init__(self, level: ExportedLevel, origins: Sequence[Origin]) -> None:
        self.level, self.origins = level, origins
        self.loose = [
            [(row + down, col + across) for row, col in block]
            for block, (down, across) in zip(level.blocks, origins, strict=True)
        ]
        self.cells = [cell for block in self.loose for cell in block]

    def figures(self, screen: str) -> Figures:
        (rows, cols), (width, height) = self.level.size, SCREENS[screen]
        ys, xs = zip(*self.cells, strict=True)
        span_h, span_w = max(rows, max(ys) + 1) - min(0, *ys), max(cols, max(xs) + 1) - min(0, *xs)
        scale = min(width / span_w, height / span_h)
        by_area = sqrt(width * height / (2 * rows * cols + 2 * AIR * (rows + cols)))
        bound = min(by_area, width / (cols + 2 + 2 * AIR), height / (rows + 2 + 2 * AIR))
        around = span_w * span_h - rows * cols
        zones = [(self._zone(y, 0), self._zone(x, 1)) for y, x in self.cells]
        return Figures(
            kept=scale / min(width / cols, height / rows),
            share=scale / bound,
            density=len(self.cells) / around if around > ROUNDING else 0,
            sides=(zones.count((-1, 0)), zones.count((1, 0)), zones.count((0, -1)), zones.count((0, 1))),
            overlaps=self._overlaps(),
        )

    def faults(self, figures: Figures) -> Iterator[Fault]:
        above, below, left, right = figures.sides
        if figures.overlaps:
            yield Fault('Overlap', f'{figures.overlaps} pairs of cells overlap')
        if pair := self._assembled_pair():
            yield Fault('Scramble', f'blocks {pair[0]} and {pair[1]} sit as they do in the solution')
        if crowding := sum(not self._is_clear(cell) for cell in self.cells):
            yield Fault('Clearance', f'{crowding} cells are within {AIR} of the grid')
        for block, axis in product(range(len(self.origins)), (0, 1)):
            origin = self.origins[block][axis]
            if self._faces_grid(block, axis) and abs(origin - round(origin)) > ROUNDING:
                yield Fault('Alignment', f'block {block} is out of line with the {("rows", "columns")[axis]}')
            elif self._could_slide(block, axis):
                yield Fault('Alignment', f'block {block} could slide a whole cell nearer to the grid')
        if not all(figures.sides):
            yield Fault('Four sides', f'the sides hold {above}, {below}, {left} and {right} cells')
        if left != right or abs(above - below) > max(map(len, self.loose)):
            yield Fault('Balance', f'{above} cells above and {below} below, {left} left and {right} right')
        if self._is_foul():
            yield Fault('Clean', 'the loose blocks spell something on the blocklist')
        if figures.share < LEAST_SHARE - ROUNDING:
            yield Fault('Scale', f'{figures.share:.3f} of the area bound is under {LEAST_SHARE:.2f}')
        if figures.density < LEAST_DENSITY - ROUNDING:
            yield Fault('Density', f'{figures.density:.3f} is under {LEAST_DENSITY}')

    def _zone(self, at: float, axis: int) -> int:
        """−1 before the grid's extent on an axis, 1 after it, and 0 overlapping it."""
        return -1 if at + 1 < ROUNDING else 1 if at > self.level.size[axis] - ROUNDING else 0

    def _faces_grid(self, block: int, axis: int) -> bool:
        return any(self._zone(cell[axis], axis) == 0 for cell in self.loose[block])

    def _is_clear(self, cell: Origin) -> bool:
        gaps = [max(-1 - at, at - extent) for at, extent in zip(cell, self.level.size, strict=True)]
        return min(gaps) > -ROUNDING or max(gaps) > AIR - ROUNDING

    def _overlaps(self) -> int:
        by_square: dict[Cell, list[Origin]] = defaultdict(list)
        pairs = 0
        for y, x in self.cells:
            for near in product(range(floor(y) - 1, floor(y) + 2), range(floor(x) - 1, floor(x) + 2)):
                pairs += sum(_collide((y, x), other) for other in by_square.get(near, ()))
            by_square[floor(y), floor(x)].append((y, x))
        return pairs

    def _assembled_pair(self) -> tuple[int, int] | None:
        level = self.level
        owner = {cell: block for block, cells in enumerate(level.blocks) for cell in cells}
        edges = {(owner[y, x], owner.get(cell)) for y, x in owner for cell in ((y + 1, x), (y, x + 1))}
        pictures = [level.picture(block) for block in range(len(level.blocks))]
        # For each home, the origin of every block that could stand in it.
        claims = [
            [
                (twin, min(self.loose[twin])[0] - min(cells)[0], min(self.loose[twin])[1] - min(cells)[1])
                for twin, picture in enumerate(pictures)
                if picture == pictures[home]
            ]
            for home, cells in enumerate(level.blocks)
        ]
        for one, other in combinations(range(len(claims)), 2):
            if (one, other) in edges or (other, one) in edges:
                for (a, a_y, a_x), (b, b_y, b_x) in product(claims[one], claims[other]):
                    if a != b and max(abs(a_y - b_y), abs(a_x - b_x)) < 0.5 - ROUNDING:
                        return a, b
        return None

    def _is_foul(self) -> bool:
        """Letters under half a cell out of line, or apart, read as one line."""
        letters = [self.level.letters[row][col] for block in self.level.blocks for row, col in block]
        seen = {(floor(y + 0.5), floor(x + 0.5)): letter for (y, x), letter in zip(self.cells, letters, strict=True)}
        across = [seen[y, x] if (y, x - 1) in seen else f' {seen[y, x]}' for y, x in sorted(seen)]
        down = [seen[y, x] if (y - 1, x) in seen else f' {seen[y, x]}' for x, y in sorted((x, y) for y, x in seen)]
        return is_foul([''.join(across), ''.join(down)])

    def _could_slide(self, block: int, axis: int) -> bool:
        """Whether a block could step towards the grid, on an axis where it is free, and break no rule."""
        if self._faces_grid(block, axis):
            return False
        step = -self._zone(self.loose[block][0][axis], axis)
        down, across = (0, step) if axis else (step, 0)
        moved = [(y + down, x + across) for y, x in self.loose[block]]
        if any(self._zone(cell[axis], axis) == 0 or not self._is_clear(cell) for cell in moved):
            return False
        others = [cell for other, cells in enumerate(self.loose) if other != block for cell in cells]
        if any(_collide(cell, other) for cell in moved for other in others):
            return False
        origins = list(self.origins)
        origins[block] = origins[block][0] + down, origins[block][1] + across
        after = OpeningLayout(self.level, origins)
        return not after._assembled_pair() and not after._is_foul()


def _collide(one: Origin, other: Origin) -> bool:
    return abs(one[0] - other[0]) < 1 - ROUNDING and abs(one[1] - other[1]) < 1 - ROUNDING
