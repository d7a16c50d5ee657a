"""The array rules against the game's own, and the hint against a search of every plan."""

import random

import numpy as np
import pytest

from engine.blocks import COMMON_SHAPES, Game, Goal, Move
from engine.journey import planner
from engine.journey.planner import hint
from engine.journey.positions import Positions, Tray

EMPTY_ROW = '........'
GOALS = [Goal(gems=4, ice=3), Goal(lines=5, score=150), Goal(score=40), Goal(gems=1), Goal(lines=2), Goal(ice=1)]


def some_level(seed, empty=12, trays=6):
    dice = random.Random(seed)
    squares = dice.choices('.a*=-X', [empty, 6, 2, 1, 1, 0.5], k=64)
    squares[::9] = EMPTY_ROW  # so that no line starts full
    drawings = [shape.drawing for shape in COMMON_SHAPES.values() if len(shape.cells) <= 4]
    pieces = [dice.choice(drawings).replace('#', '*', dice.randrange(2)) for _ in range(3 * trays)]
    rows = [''.join(squares[first : first + 8]) for first in range(0, 64, 8)]
    return Game.from_level(rows, list(zip(*[iter(pieces)] * 3, strict=True)), GOALS[seed % len(GOALS)])


def assert_moves_agree(game):
    tray, here = Tray(game.tray), Positions.of(game)
    origins, moves = here.legal(tray)
    assert [tray.moves[move] for move in moves] == game.legal_moves()
    after = here.after(tray, origins, moves)
    for index, move in enumerate(game.legal_moves()):
        real = game.play(move)
        found = after.take(np.array([index]))
        assert [field.tolist() for field in found[:8]] == [field.tolist() for field in Positions.of(real)[:8]]
        assert found.won[0] == real.won


@pytest.mark.parametrize('seed', range(6))
def test_the_arrays_play_every_move_as_the_game_does(seed):
    game = some_level(seed)
    while not game.over:
        assert_moves_agree(game)
        game = game.play(hint(game))


def test_the_arrays_pay_for_a_double_and_an_empty_board():
    assert_moves_agree(Game.from_level(['aaaaaa..'] * 2 + [EMPTY_ROW] * 6, [['##/##', '#', '#']], Goal(score=999)))


def test_a_plan_is_worth_what_the_manual_says():
    game = Game.from_level(['*aaaaaa.', '=.......', *[EMPTY_ROW] * 5, '-.......'], [['#'] * 3], Goal(gems=1, ice=1))
    after = Positions.of(game).after(Tray(game.tray), np.array([0]), np.array([7]))
    # A square, a line and a gem; 34 sides; room; cracked ice; two rows with one square and a column with two.
    assert after.worth().tolist() == [12 + 100 + 160 - 8 * 34 + 40 + 120 + 1 + 1 + 4]


def outcome(game):
    """The best that the tray allows: whether it wins, and then the sooner the better, or else the more placed."""
    if game.over:
        return game.won, -game.played if game.won else game.played
    return max(outcome(game.play(move)) for move in game.legal_moves())


@pytest.mark.parametrize('seed', range(18))
def test_hints_win_as_soon_as_the_tray_can_and_otherwise_place_all_that_can_be(seed, monkeypatch):
    game = some_level(seed, empty=6, trays=1)
    best = outcome(game)
    monkeypatch.setattr(planner, 'PLANS', max(len(game.legal_moves()), 1))  # so that the lesser plans matter
    while not game.over:
        game = game.play(hint(game))
    assert outcome(game) == best


def test_a_hint_sets_up_a_win_that_takes_the_whole_tray():
    game = Game.from_level([EMPTY_ROW] * 7 + ['*.......'], [['##', '##', '###']], Goal(gems=1))
    for _ in range(3):
        game = game.play(hint(game))
    assert game.won


def test_a_hint_does_not_depend_on_later_trays():
    game = some_level(0)
    assert hint(game) == hint(game.model_copy(update={'coming': ('rect3x3',) * 3}))


def test_there_is_no_hint_outside_a_level_or_after_it():
    won = Game.from_level(['aaaaaaa.'] + [EMPTY_ROW] * 7, [['#'] * 3], Goal(lines=1)).play(Move(0, 0, 7))
    for game, cause in ((won, 'over'), (Game.new('arcade', 'free'), 'goal')):
        with pytest.raises(ValueError, match=cause):
            hint(game)
