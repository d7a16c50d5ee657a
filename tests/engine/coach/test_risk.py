import random
from collections import Counter

import numpy as np
import pytest

from engine.blocks import RULE_SETS, SHAPES, geometry
from engine.coach import room
from engine.coach.bits import holes
from engine.coach.endings import endings
from engine.coach.measures import FAMILIES, QUICK, close_look, quick_look
from engine.coach.risk import JUDGE
from tests.bench.tune import tray_fits

DICE = random.Random(2)
SPARSE = [DICE.getrandbits(64) & DICE.getrandbits(64) & DICE.getrandbits(64) for _ in range(40)]
CROWDED = [DICE.getrandbits(64) for _ in range(40)]
BOARDS = np.array([0, *SPARSE, *CROWDED], dtype=np.uint64)


def moved(board, where):
    return sum(1 << where(*divmod(square, 8)) for square in range(64) if board >> square & 1)


@pytest.mark.parametrize('where', [lambda row, col: col * 8 + row, lambda row, col: row * 8 + 7 - col])
def test_turning_or_mirroring_a_board_changes_no_judgement(where):
    others = np.array([moved(board, where) for board in BOARDS.tolist()], dtype=np.uint64)
    assert JUDGE.risk(others).tolist() == JUDGE.risk(BOARDS).tolist()
    assert JUDGE.roughness(others).tolist() == JUDGE.roughness(BOARDS).tolist()


def test_places_are_counted_as_the_rules_count_them():
    families = {
        'empty squares': ('dot',),
        'open pairs': ('bar2',),
        'open 2x2': ('rect2x2',),
        'open 3x3': ('rect3x3',),
        'places for bar5': ('bar5',),
        'places for ess': ('ess', 'zed'),
        'places for ell3': ('ell3',),
        'places for rect2x3': ('rect2x3', 'rect3x2'),
    }
    for board, counts in zip(BOARDS.tolist(), close_look(BOARDS).T.tolist(), strict=True):
        totals = Counter()
        for family, count in zip(FAMILIES, counts, strict=True):
            totals[family] += count
        for family, ids in families.items():
            shapes = [shape for shape in SHAPES.values() if shape.id.startswith(ids)]
            assert totals[family] == sum(len(geometry(8).places(board, shape)) for shape in shapes)


def test_the_quick_look_is_the_start_of_the_close_one():
    assert np.array_equal(quick_look(BOARDS), close_look(BOARDS)[: len(QUICK)])


def test_a_tidy_corner_is_safer_than_the_same_squares_scattered():
    tidy, scattered = JUDGE.risk(np.array([0x0303, 0x240000240000], dtype=np.uint64))
    assert tidy < scattered


def test_the_labels_for_tuning_agree_with_the_search():
    dice, answers = random.Random(3), set()
    for _ in range(8):
        shapes = dice.choices(list(SHAPES.values()), k=3)
        fits = tray_fits(np.array(CROWDED, dtype=np.uint64), shapes).tolist()
        assert fits == [endings(board, shapes).placed == 3 for board in CROWDED]
        answers.update(fits)
    assert answers == {True, False}


@pytest.mark.parametrize('rules', RULE_SETS)
def test_room_runs_from_one_to_nothing_and_every_square_takes_some(rules):
    order = random.Random(4).sample(range(64), 64)
    rooms = [room(sum(1 << square for square in order[:count]), rules) for count in range(65)]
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
    assert holes(2**64 - 1 - (1 << 7 | 1 << 8)) == 2
    assert holes(2**64 - 1 - (1 << 8 | 1 << 9)) == 0
