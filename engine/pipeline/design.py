"""From a grid of letters to a level: many cuts, ranked by a guess, and the best few proved and laid out."""

from collections.abc import Container, Sequence
from random import Random

from engine.pipeline.cut import cut
from engine.pipeline.prove import best_score, list_tilings
from engine.pipeline.solve import LEAST_SHARE, Layout, Solver
from engine.pipeline.workers import BuildError
from engine.words import Block, LayoutName, Level
from engine.words.block import corner
from engine.words.reading import find_words, spread
from engine.words.seating import shifted

BLOCK_SIZES = (
    (24, 2, 3),
    (32, 2, 4),
    (56, 3, 5),
    (77, 4, 6),
    (100, 5, 7),
    (120, 6, 8),
    (130, 6, 9),
    (170, 7, 10),
    (170, 8, 11),
)
"""The most squares for which a size of block is worth trying, then the smallest and largest block."""
PROOF_STEPS = 40_000
MAX_UNPROVED = 5  # proofs that run out of steps, before larger blocks are tried
CUTS = 120
FINALISTS = 3


def design(letters: Sequence[str], dictionary: Container[str], seed: str, cuts: int = CUTS) -> Level:
    """A fair level with both layouts, in the smallest blocks that can be proved. It is numbered later."""
    rows, cols, random = len(letters), len(letters[0]), Random(seed)
    target = len(find_words(spread(letters), dictionary))
    for most_squares, smallest, largest in BLOCK_SIZES:
        if rows * cols <= most_squares:
            solvers = _ranked_cuts(letters, smallest, largest, cuts, random)
            if best := _best(solvers, target, dictionary):
                return _level(letters, target, *best)
    raise BuildError(f'no fair cut of {"/".join(letters)} can be laid out')


def _ranked_cuts(letters: Sequence[str], smallest: int, largest: int, count: int, random: Random) -> list[Solver]:
    rows, cols = len(letters), len(letters[0])
    solvers: dict[str, Solver] = {}
    for _ in range(20 * count):  # a small grid has fewer cuts than are asked for
        if blocks := cut(rows, cols, smallest, largest, random):
            shapes, homes = [Block.cut(letters, block) for block in blocks], [corner(block) for block in blocks]
            solvers[str(sorted(blocks))] = Solver(rows, cols, shapes, homes, random)
            if len(solvers) == count:
                break
    return sorted(solvers.values(), key=lambda solver: -solver.estimate)


def _best(
    solvers: Sequence[Solver], target: int, dictionary: Container[str]
) -> tuple[Solver, dict[LayoutName, Layout]] | None:
    best, best_sum, finalists, unproved = None, 0.0, 0, 0
    for solver in solvers:
        if finalists == FINALISTS or unproved == MAX_UNPROVED or solver.estimate <= max(best_sum, 2 * LEAST_SHARE):
            break
        tilings = list_tilings(solver.rows, solver.cols, solver.shapes, PROOF_STEPS)
        if tilings is None:
            unproved += 1
            finalists += best is not None  # once a level is found, a proof that runs out of steps counts as a try
        elif best_score(solver.rows, solver.cols, solver.shapes, tilings, dictionary) == target:
            portrait = solver.solve('portrait')
            landscape = portrait and solver.solve('landscape')
            if portrait and landscape:
                finalists += 1
                if portrait.share + landscape.share > best_sum:
                    layouts: dict[LayoutName, Layout] = {'portrait': portrait, 'landscape': landscape}
                    best, best_sum = (solver, layouts), portrait.share + landscape.share
    return best


def _level(letters: Sequence[str], target: int, solver: Solver, layouts: dict[LayoutName, Layout]) -> Level:
    seats = {name: solver.tighten(name, layout).seats for name, layout in layouts.items()}
    # In the reading order of the seats, the blocks' numbers tell a player nothing that the screen does not.
    order = sorted(range(len(solver.shapes)), key=seats['portrait'].__getitem__)
    homes = solver.homes
    return Level(
        number=1,
        letters=tuple(letters),
        blocks=tuple(tuple(solver.shapes[block].at(*homes[block])) for block in order),
        target=target,
        layouts={
            name: tuple(shifted(points[block], -homes[block][0], -homes[block][1]) for block in order)
            for name, points in seats.items()
        },
    )
