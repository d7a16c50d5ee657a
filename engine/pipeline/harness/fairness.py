"""The Fair rule, proved again from nothing but the level."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import cache, partial, reduce
from math import factorial, prod
from operator import or_

from engine.pipeline.harness.exported import Cell, ExportedLevel, Fault
from engine.pipeline.harness.grid import words_in

MAX_STEPS = 1_000_000
"""Far more than the cutter allows itself. Past this a level is refused as unproved."""

_Outline = tuple[Cell, ...]
_Spot = tuple[_Outline, tuple[int, ...]]
"""An outline, and the squares that it covers somewhere."""


class _Search:
    """Lists the grids that a level's blocks can make, until its steps run out."""

    def __init__(self, level: ExportedLevel, max_steps: int) -> None:
        self.rows, self.cols = level.size
        self.steps_left = max_steps
        self.faces: dict[_Outline, Counter[str]] = {}
        for picture in map(level.picture, range(len(level.blocks))):
            outline = tuple((row, col) for row, col, _ in picture)
            self.faces.setdefault(outline, Counter())[''.join(letter for *_, letter in picture)] += 1
        self.spots: list[_Spot] = [
            (outline, tuple((top + row) * self.cols + left + col for row, col in outline))
            for outline in self.faces
            for top in range(self.rows)
            for left in range(self.cols)
            if all(top + row < self.rows and 0 <= left + col < self.cols for row, col in outline)
        ]
        self.over = dict.fromkeys(range(self.rows * self.cols), 0)
        self.alike = dict.fromkeys(self.faces, 0)
        for number, (outline, squares) in enumerate(self.spots):
            self.alike[outline] += 1 << number
            for square in squares:
                self.over[square] += 1 << number

    def orders(self) -> int:
        """How many grids one tiling spells, as blocks of one outline change places."""
        return prod(factorial(faces.total()) // prod(map(factorial, faces.values())) for faces in self.faces.values())

    def grids(self) -> Iterator[str]:
        """Every full grid that the blocks can make, in reading order."""
        for tiling in self._tilings(list(self.over.values()), ()):
            yield from self._spellings(tiling, [''] * len(self.over))

    def _tilings(self, gaps: list[int], laid: tuple[_Spot, ...]) -> Iterator[tuple[_Spot, ...]]:
        """`gaps` has, for each empty square, a bit for each spot that could still cover it."""
        self.steps_left -= 1
        if not gaps:
            yield laid
            return
        tightest = min(gaps, key=int.bit_count)
        while tightest and self.steps_left > 0:
            bit = tightest & -tightest
            tightest -= bit
            outline, squares = spot = self.spots[bit.bit_length() - 1]
            ruled_out = reduce(or_, [self.over[square] for square in squares])
            if 1 + sum(other is outline for other, _ in laid) == self.faces[outline].total():
                ruled_out |= self.alike[outline]
            kept = ~ruled_out
            yield from self._tilings([gap & kept for gap in gaps if not gap & bit], (*laid, spot))

    def _spellings(self, tiling: tuple[_Spot, ...], grid: list[str]) -> Iterator[str]:
        if not tiling:
            self.steps_left -= 1
            yield ''.join(grid)
            return
        outline, squares = tiling[0]
        faces = self.faces[outline]
        for face in faces:
            if faces[face] and self.steps_left > 0:
                faces[face] -= 1
                for square, letter in zip(squares, face, strict=True):
                    grid[square] = letter
                yield from self._spellings(tiling[1:], grid)
                faces[face] += 1


def fairness_faults(level: ExportedLevel, words: Container[str], max_steps: int = MAX_STEPS) -> Iterator[Fault]:
    search, cols = _Search(level, max_steps), level.size[1]
    unproved = Fault('Fair', f'unproved: the tilings could not be listed in {max_steps:,} steps')
    if search.orders() > max_steps:
        yield unproved
        return
    count = cache(partial(words_in, words=words))
    for grid in search.grids():
        rows = [grid[at : at + cols] for at in range(0, len(grid), cols)]
        score = sum(map(count, rows)) + sum(count(grid[col::cols]) for col in range(cols))
        if score > level.target:
            yield Fault('Fair', f'{"/".join(rows)} scores {score}, over the target of {level.target}')
            return
    if search.steps_left <= 0:
        yield unproved
