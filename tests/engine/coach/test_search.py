import pickle
import random
import subprocess
import sys
from collections import Counter
from functools import cache, reduce
from itertools import islice
from operator import or_

import numpy as np
import pytest

from engine.blocks import COMMON_SHAPES, RULE_SETS, Game, Move, geometry, shape_from_cells
from engine.coach import Plan, plan, play_run
from engine.coach.arrays import packing
from engine.coach.endings import endings
from engine.coach.risk import judge_of
from engine.coach.search import search

EMPTY = ['........'] * 8
SMALL = ['dot', 'bar2-h', 'bar2-v', 'ell2-nw', 'bar3-h']


def brute_force(game):
    """For each number of pieces placed, the most points for each end board. It uses only the game's own moves."""
    reached = [{} for _ in range(sum(piece is not None for piece in game.tray) + 1)]

    def walk(now, depth):
        reached[depth][now.board] = max(now.score - game.score, reached[depth].get(now.board, 0))
        if depth + 1 < len(reached):
            for move in now.legal_moves():
                walk(now.play(move), depth + 1)

    walk(game, 0)
    return [boards for boards in reached if boards]


def clears_on_the_way(game, moves, done=0, clears=0):
    """Each board that so many moves reach, with a bit set for each of the moves that cleared something."""
    if done == moves:
        yield game.board, clears
        return
    for move in game.legal_moves():
        turn = game.turn(move)
        yield from clears_on_the_way(turn.game, moves, done + 1, clears | bool(turn.emptied) << done)


def any_shape(dice):
    if dice.random() < 0.5:
        return dice.choice(list(COMMON_SHAPES))
    return shape_from_cells(divmod(square, 5) for square in dice.sample(range(25), dice.randint(2, 4))).id


def tight_game(rules, number):
    """A crowded board, often with nearly full lines, twins in the tray, empty slots and a chain under way."""
    dice = random.Random(f'{rules}{number}')
    size, regions = RULE_SETS[rules].size, RULE_SETS[rules].geometry.regions
    density = 1 - dice.uniform(13, 32) / size**2
    board = sum(1 << square for square in range(size**2) if dice.random() < density)
    for line in dice.sample(regions, dice.randrange(3)):
        board |= line
    for line in regions:
        if board & line == line and number % 20:  # a painted board may hold a full line, so a few keep theirs
            board ^= dice.choice([1 << square for square in range(size**2) if line >> square & 1])
    tray = [dice.choice(SMALL if dice.random() < 0.4 else list(RULE_SETS[rules].weights)) for _ in range(3)]
    if rules == 'arcade':
        tray[:2] = any_shape(dice), any_shape(dice)
    if dice.random() < 0.3:
        tray[dice.randrange(3)] = dice.choice(tray)
    for slot in dice.sample(range(3), dice.choice([0, 0, 0, 0, 0, 1, 2])):
        tray[slot] = None
    rows = [''.join('.#'[board >> (row * size + col) & 1] for col in range(size)) for row in range(size)]
    spare_moves = number % (RULE_SETS[rules].spare_moves + 1)
    return Game.from_rows(rows, tray, rules, chain=dice.choice([0, 0, 1, 3, 9]), finite=True, spare_moves=spare_moves)


@cache
def cases(rules):
    return [(game := tight_game(rules, number), brute_force(game)) for number in range(120)]


def endings_of(game):
    return endings(packing(game.geometry), game.board, [piece.shape for piece in game.tray if piece])


@pytest.mark.parametrize('rules', RULE_SETS)
@pytest.mark.slow
class TestAgainstBruteForce:
    def test_the_cases_cover_every_outcome(self, rules):
        outcomes = {(sum(map(bool, game.tray)), len(reached) - 1) for game, reached in cases(rules)}
        assert outcomes >= {(3, 0), (3, 1), (3, 2), (3, 3), (2, 2), (1, 1)}

    def test_it_finds_every_end_board_and_no_other(self, rules):
        for game, reached in cases(rules):
            found = endings_of(game)
            assert found.placed == len(reached) - 1
            assert not found.placed or set(found.packing.unpack(found.boards)) == set(reached[-1])

    def test_a_plan_is_legal_and_pays_what_it_says(self, rules):
        for game, reached in cases(rules):
            best = plan(game)
            assert best.placed == len(reached) - 1
            assert reduce(Game.play, best.moves, game).score == best.points

    def test_a_tray_that_cannot_be_finished_takes_the_most_points(self, rules):
        for game, reached in cases(rules):
            if len(reached) <= sum(map(bool, game.tray)):
                assert plan(game).points == max(reached[-1].values())

    def test_it_knows_which_moves_can_clear_on_the_way_to_each_board(self, rules):
        for game, reached in cases(rules)[::3]:
            found, known = endings_of(game), Counter()
            if found.placed:
                for board, clears in zip(found.packing.unpack(found.boards), found.clears().tolist(), strict=True):
                    known[board] |= clears
                expected = Counter()
                for board, clears in clears_on_the_way(game, len(reached) - 1):
                    expected[board] |= clears
                assert known == expected


@pytest.mark.parametrize('rules', ['classic', 'tessera', 'boxes', 'ten'])
@pytest.mark.slow
class TestSafetyBeforePoints:
    def test_it_takes_the_most_points_among_equally_safe_plans(self, rules):
        for game, reached in cases(rules):
            best, points = plan(game), reached[-1]
            if best.placed == sum(map(bool, game.tray)):
                judge, boards = judge_of(game.geometry), endings_of(game).boards
                safest = judge.safest(boards[:, judge.shortlist(boards)])
                assert reduce(Game.play, best.moves, game).board in safest
                assert best.points == max(points[board] for board in safest)

    def test_every_end_board_keeps_its_best_route(self, rules):
        class Wants:
            def __init__(self, board):
                self.packing = packing(RULE_SETS[rules].geometry)
                self.shortlist = lambda boards: np.arange(boards.shape[1])
                self.safest = lambda _boards: [board]

        for game, reached in cases(rules):
            if len(reached) == 4:
                for board, points in sorted(reached[3].items(), key=lambda item: -item[1])[:40]:
                    assert search(game, Wants(board))[1] == points


@pytest.mark.parametrize(('rules', 'score'), [('classic', 10_405), ('tessera', 26_577)])
def test_a_seed_gives_the_run_that_it_always_gave(rules, score):
    assert list(islice(play_run('coach', rules, 'pinned'), 600))[-1][1].score == score


def test_a_clear_brings_dead_pieces_back():
    rows = '#######./#######./...###.#/#.#.#.##/.#.#.#.#/#.#.#.#./.#.#.#.#/#.#.#.#.'.split('/')  # noqa: SIM905
    game = Game.from_rows(rows, ['rect3x3', 'rect3x3', 'bar2-v'])
    best = plan(game)
    assert best.moves[0] == Move(2, 0, 7)
    assert best.placed == len(brute_force(game)) - 1 >= 2


@pytest.mark.parametrize(('chain', 'points'), [(0, 3 + 6 + 10 + 20), (5, 3 + 6 + 60 + 70)])
def test_two_clears_in_a_row_continue_the_chain(chain, points):
    game = Game.from_rows(['#######.', *EMPTY[:6], '######..'], ['dot', 'bar2-h'], chain=chain)
    assert plan(game).points == points


def test_a_running_chain_decides_the_order():
    game = Game.from_rows(['###.....', *EMPTY[:7]], ['rect2x2', 'bar5-h'], chain=4)
    assert plan(game).moves[0] == Move(1, 0, 3)


@pytest.mark.parametrize('line', range(8))
def test_a_clear_that_empties_the_board_is_never_passed_up(line):
    rows = [*EMPTY[:line], '###..###', *EMPTY[line + 1 :]]
    assert plan(Game.from_rows(rows, ['bar2-h'])) == Plan((Move(0, line, 3),), 16)


def test_nothing_to_place():
    assert plan(Game.from_rows(['#.#.#.#.', '.#.#.#.#'] * 4, ['bar2-h'])) == Plan((), 0)
    assert plan(Game.from_rows(EMPTY, [])) == Plan((), 0)


@pytest.mark.parametrize('rules', RULE_SETS)
def test_the_largest_search(rules):
    size = RULE_SETS[rules].size
    assert plan(Game.from_rows(['.' * size] * size, ['dot'] * 3, rules)).placed == 3


def test_only_a_box_makes_room_for_the_next_piece():
    rows = ['##.#.#.#.', '###.#.#.#', '####.#.#.', *['#.#.#.#.#', '.#.#.#.#.'] * 3]
    best = plan(Game.from_rows(rows, ['rect3x3', 'dot'], 'boxes'))
    assert best == Plan((Move(1, 0, 2), Move(0, 0, 0)), 1 + 18 + 9 + 2 * 18)


def test_the_trays_to_come_make_no_difference():
    game = Game.new('tessera', 'one')
    assert plan(game) == plan(game.model_copy(update={'seed': 'other', 'draws': 99}))


def test_other_sizes_are_refused():
    with pytest.raises(ValueError, match='this board is 9×9'):
        plan(Game.new('classic', 'demo', size=9))


@pytest.mark.parametrize('masks', [geometry(8), geometry(9, 3), geometry(10)], ids=lambda masks: masks.size)
def test_both_ways_of_clearing_agree_with_the_rules(masks):
    dice, packed, squares = random.Random(1), packing(masks), masks.size**2
    boards = [0, masks.all_squares, *(reduce(or_, map(dice.getrandbits, [squares] * 3)) for _ in range(500))]
    for board, emptied in zip(boards, packed.unpack(packed.full_regions(packed.pack(boards))), strict=True):
        full = [region for region in masks.regions if board & region == region]
        assert emptied == reduce(or_, full, 0)
        assert masks.sweep(board) == (board ^ emptied, len(full))


def test_a_plan_pickles_and_is_read_without_numpy():
    code = 'import pickle, sys; print(pickle.load(sys.stdin.buffer).placed, "numpy" in sys.modules)'
    data = pickle.dumps(plan(Game.new('classic', 'demo')))
    done = subprocess.run([sys.executable, '-c', code], input=data, capture_output=True, check=True)
    assert done.stdout.split() == [b'3', b'False']
