import inspect
import random
from collections import Counter

import numpy as np
import pytest

from engine.blocks import RULE_SETS, geometry, shape_of
from engine.coach import room, weights
from engine.coach.endings import endings
from engine.coach.risk import judge_of
from engine.coach.weights import WEIGHTS
from tests.bench.tune import entry, tray_fits

on_each_board = pytest.mark.parametrize('rules', WEIGHTS)


def judge(rules):
    return judge_of(RULE_SETS[rules].geometry)


def some_boards(rules):
    """An empty board, 40 sparse ones and 40 that are half full."""
    dice, squares = random.Random(2), RULE_SETS[rules].size ** 2
    sparse = [dice.getrandbits(squares) & dice.getrandbits(squares) & dice.getrandbits(squares) for _ in range(40)]
    return [0, *sparse, *(dice.getrandbits(squares) for _ in range(40))]


@on_each_board
@pytest.mark.parametrize('where', [lambda row, col, _: (col, row), lambda row, col, size: (row, size - 1 - col)])
def test_turning_or_mirroring_a_board_changes_no_judgement(rules, where):
    size, pack = RULE_SETS[rules].size, judge(rules).packing.pack
    places = [where(*divmod(square, size), size) for square in range(size**2)]

    def moved(board):
        return sum(1 << row * size + col for square, (row, col) in enumerate(places) if board >> square & 1)

    boards, others = pack(some_boards(rules)), pack([*map(moved, some_boards(rules))])
    assert judge(rules).risk(others).tolist() == judge(rules).risk(boards).tolist()
    assert judge(rules).roughness(others).tolist() == judge(rules).roughness(boards).tolist()


@on_each_board
def test_places_are_counted_as_the_rules_count_them(rules):
    families = {
        'empty squares': ('dot',),
        'open pairs': ('bar2-h', 'bar2-v'),
        'open 2x2': ('rect2x2',),
        'open 3x3': ('rect3x3',),
        'places for bar5': ('bar5-h', 'bar5-v'),
        'places for ell3': ('ell3-ne', 'ell3-nw', 'ell3-se', 'ell3-sw'),
    }
    measures, places, boards = judge(rules).measures, RULE_SETS[rules].geometry.places, some_boards(rules)
    for board, counts in zip(boards, measures.close_look(measures.packing.pack(boards)).T.tolist(), strict=True):
        totals = Counter()
        for family, count in zip(measures.families, counts, strict=True):
            totals[family] += count
        for family, ids in families.items():
            assert totals[family] == sum(len(places(board, shape_of(shape_id))) for shape_id in ids)


@on_each_board
def test_the_quick_look_is_the_start_of_the_close_one(rules):
    measures, boards = judge(rules).measures, judge(rules).packing.pack(some_boards(rules))
    assert np.array_equal(measures.quick_look(boards), measures.close_look(boards)[: len(measures.quick)])


@on_each_board
def test_a_tidy_corner_is_safer_than_the_same_squares_scattered(rules):
    size = RULE_SETS[rules].size
    boards = [0b11 | 0b11 << size, 0b100100 << 2 * size | 0b100100 << 5 * size]
    tidy, scattered = judge(rules).risk(judge(rules).packing.pack(boards))
    assert tidy < scattered


@on_each_board
def test_the_labels_for_tuning_agree_with_the_search(rules):
    dice, answers, packing, crowded = random.Random(3), set(), judge(rules).packing, some_boards(rules)[-40:]
    for _ in range(8):
        shapes = [*map(shape_of, dice.choices(list(RULE_SETS[rules].weights), k=3))]
        fits = tray_fits(packing, packing.pack(crowded), shapes).tolist()
        assert fits == [endings(packing, board, shapes).placed == 3 for board in crowded]
        answers.update(fits)
    assert answers == {True, False}


@on_each_board
def test_tuning_writes_weights_as_they_are_saved(rules):
    assert entry(rules, WEIGHTS[rules]) in inspect.getsource(weights)


@pytest.mark.parametrize('rules', RULE_SETS)
def test_room_runs_from_one_to_nothing_and_every_square_takes_some(rules):
    squares = RULE_SETS[rules].size ** 2
    order = random.Random(4).sample(range(squares), squares)
    rooms = [room(sum(1 << square for square in order[:count]), rules) for count in range(squares + 1)]
    assert (rooms[0], rooms[-1]) == (1, 0)
    assert rooms == sorted(set(rooms), reverse=True)


def test_room_weighs_each_shape_as_the_deal_does():
    one_gap = 2**64 - 2
    assert room(one_gap) == pytest.approx(3 / 90 / 64)
    assert room(one_gap, 'tessera') == pytest.approx(6 / 100 / 64)


@pytest.mark.parametrize('board', [-1, 2**64])
def test_room_refuses_what_is_not_a_board(board):
    with pytest.raises(ValueError, match='8×8'):
        room(board)


def test_holes_do_not_wrap_round_the_edge():
    assert geometry(8).holes(2**64 - 1 - (1 << 7 | 1 << 8)) == 1 << 7 | 1 << 8
    assert geometry(8).holes(2**64 - 1 - (1 << 8 | 1 << 9)) == 0
