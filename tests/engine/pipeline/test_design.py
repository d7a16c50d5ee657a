"""The cutter, the prover, the solver and the rating, each against something written apart from it."""

from itertools import count, islice, pairwise, permutations
from math import log2
from random import Random

import pytest

from engine.pipeline.cut import cut
from engine.pipeline.design import design
from engine.pipeline.harness.exported import ExportedLevel
from engine.pipeline.harness.fairness import fairness_faults
from engine.pipeline.harness.grid import cut_faults, lines_of, words_in
from engine.pipeline.harness.layout import OpeningLayout
from engine.pipeline.harness.verdict import judge
from engine.pipeline.prove import best_score, list_tilings
from engine.pipeline.rate import arrange, rating
from engine.pipeline.solve import Solver
from engine.words import LEVEL_COUNT, Block, Level, catalogue, dictionary, load_level
from engine.words.block import corner
from tests.engine.pipeline.sample import LETTERS


def cuts(rows, cols, smallest, largest, how_many):
    tries = (cut(rows, cols, smallest, largest, Random(seed)) for seed in count())
    return list(islice(filter(None, tries), how_many))


@pytest.mark.parametrize(('rows', 'cols', 'smallest', 'largest'), [(3, 3, 2, 3), (8, 5, 3, 5), (17, 10, 7, 10)])
def test_a_cut_covers_the_grid_with_whole_blocks_of_the_sizes_asked_for(rows, cols, smallest, largest):
    for blocks in cuts(rows, cols, smallest, largest, 20):
        assert not list(cut_faults(ExportedLevel(number=1, letters=['a' * cols] * rows, blocks=blocks, target=1)))
        assert len(blocks) >= 4
        assert all(smallest <= len(block) <= largest for block in blocks)


def test_the_prover_finds_the_36_domino_tilings_of_a_4x4():
    across, down = Block(((0, 0), (0, 1)), 'ab'), Block(((0, 0), (1, 0)), 'ab')
    assert sum(len(list_tilings(4, 4, [across] * n + [down] * (8 - n), 10**7)) for n in range(9)) == 36


def test_the_prover_gives_up_past_its_budget():
    shapes = [Block.cut(['a' * 10] * 17, block) for block in cuts(17, 10, 7, 10, 1)[0]]
    assert list_tilings(17, 10, shapes, 15) is None


def best_by_brute_force(rows, cols, shapes):
    """Every order of the blocks, each dropped on the first empty square."""
    scores, squares = [], [divmod(square, cols) for square in range(rows * cols)]
    for order in permutations(shapes):
        grid = {}
        for shape in order:
            row, col = next(square for square in squares if square not in grid)
            grid |= shape.at(row, col - shape.cells[0][1])
        if set(grid) == set(squares):
            lines = lines_of([''.join(grid[row, col] for col in range(cols)) for row in range(rows)])
            scores.append(sum(words_in(line, dictionary()) for line in lines))
    return max(scores)


def test_prover_harness_and_brute_force_agree_on_the_best_score():
    letters, fair = ['tea', 'rat', 'sno', 'ept'], set()
    own = sum(words_in(line, dictionary()) for line in lines_of(letters))
    for blocks in cuts(4, 3, 2, 3, 40):
        shapes = [Block.cut(letters, block) for block in blocks]
        best = best_by_brute_force(4, 3, shapes)
        assert best_score(4, 3, shapes, list_tilings(4, 3, shapes, 10**5), dictionary()) == best
        for target, faults in (best, 0), (best - 1, 1):
            level = ExportedLevel(number=1, letters=letters, blocks=blocks, target=target)
            assert len(list(fairness_faults(level, dictionary()))) == faults
        fair.add(best == own)
    assert fair == {True, False}


@pytest.mark.parametrize('alphabet', ['b', 'aks', 'bdhlmnqrvz'], ids=['all twins', 'easily foul', 'no twins'])
@pytest.mark.parametrize('name', ['portrait', 'landscape'])
@pytest.mark.slow
def test_the_solver_keeps_every_rule_at_whatever_scale_it_reaches(alphabet, name):
    random = Random(alphabet)
    # Rows that are clean, though blocks cut from them may not be when they touch.
    letters = [''.join(alphabet[(row + col) % len(alphabet)] for col in range(6)) for row in range(8)]
    for blocks in cuts(8, 6, 3, 5, 8):
        homes = [corner(block) for block in blocks]
        solver = Solver(8, 6, [Block.cut(letters, block) for block in blocks], homes, random)
        loose = solver.solve(name, least=0.5)
        layout = solver.tighten(name, loose)
        origins = [(y - row, x - col) for (y, x), (row, col) in zip(layout.seats, homes, strict=True)]
        opening = OpeningLayout(ExportedLevel(number=1, letters=letters, blocks=blocks, target=1), origins)
        figures = opening.figures(name)
        assert {fault.rule for fault in opening.faults(figures)} <= {'Scale'}
        assert figures.share == pytest.approx(layout.share)
        assert layout.share >= loose.share


def test_a_design_passes_the_harness_and_depends_only_on_its_seed():
    level = design(LETTERS, dictionary(), 'a', cuts=20)
    assert judge(ExportedLevel(**level.model_dump()), dictionary()).faults == []
    assert level == design(LETTERS, dictionary(), 'a', cuts=20) != design(LETTERS, dictionary(), 'b', cuts=20)


def test_the_rating_counts_choices_and_twins_are_one_choice():
    bars = [[(row, col) for col in range(3)] for row in range(4)]
    assert rating(Level(number=1, letters=['add', 'cue', 'tan', 'sly'], blocks=bars, target=1)) == pytest.approx(
        log2(24)
    )
    assert rating(Level(number=1, letters=['add', 'add', 'add', 'sly'], blocks=bars, target=1)) == 3


def test_the_shipped_order_and_grades_are_those_of_the_rating():
    levels = [load_level(number) for number in range(1, LEVEL_COUNT + 1)]
    assert arrange(levels[::-1]) == levels


def test_the_order_starts_gently_and_climbs_with_rests():
    ratings = [rating(load_level(level.number)) for level in catalogue()]
    eighths = [sum(ratings[start : start + 49]) for start in range(0, LEVEL_COUNT, 49)]
    assert eighths == sorted(eighths)
    assert ratings[0] == min(ratings)
    rests = [later < earlier for earlier, later in pairwise(ratings)]
    assert all(any(rests[start : start + 10]) for start in range(LEVEL_COUNT - 10))
