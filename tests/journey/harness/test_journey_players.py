"""The harness's own rules agree with the engine's, and its players play as the manual says."""

import json
import random

import numpy as np
import pytest

from engine.blocks import Game, Goal
from engine.journey.harness import difficulty
from engine.journey.harness.exported import ExportedLevel
from engine.journey.harness.players import Dice, board_worth, move_worth, play
from engine.journey.harness.rules import GOALS, SHAPES, Moves, Positions, squares_of
from engine.journey.harness.structure import replay

EMPTY = '........'


def level_of(top, trays, goal, **more):
    board = [*top, *[EMPTY] * (8 - len(top))]
    level = {'number': 1, 'board': board, 'trays': trays, 'goal': goal, 'par': 1, 'solution': [[0, 0, 6]]}
    return ExportedLevel.model_validate_json(json.dumps(level | more))


def toy(goal):
    return level_of(['Xa*=bb..'], [['#*', '#/#', '##/##']], goal)


def marks_of(position):
    return [int(squares[0]) for squares in position[:5]]


def marks_in(rows):
    return [squares_of(rows, marks) for marks in ('abcdefg*=-X', '*', '=', '-', 'X')]


def test_the_toy_move_scores_12_and_collects_two_gems():
    [after] = replay(toy({'gems': 2, 'score': 12}))
    assert marks_of(after) == marks_in(['X..-....'])
    for goal in ({'gems': 3}, {'score': 13}, {'ice': 1}):
        with pytest.raises(ValueError, match='does not reach the goal'):
            replay(toy(goal))


def test_an_empty_board_pays_300():
    [after] = replay(level_of(['aaaaaa..'], [['##'] * 3], {'score': 312}))
    assert marks_of(after) == [0] * 5


def test_there_are_41_shapes_and_the_engine_places_each_alike():
    assert len(SHAPES) == 41
    for shape in SHAPES:
        game = Game.from_level([EMPTY] * 8, [[shape] * 3], Goal(lines=1))
        assert sorted(game.legal_moves()) == Moves.of((shape,) * 3).names


@pytest.mark.parametrize('seed', range(4))
def test_random_tries_go_as_in_the_engine(seed):
    luck = random.Random(seed)
    shapes = sorted(SHAPES) + ['#', '##', '#/#'] * 50
    lines = 0
    for _ in range(15):
        board = [''.join('.' if row == col else luck.choice('.....ab*=-X') for col in range(8)) for row in range(8)]
        trays = [[luck.choice(shapes).replace('#', '*', luck.randrange(2)) for _ in range(3)] for _ in range(10)]
        goal = {name: 900 if name == 'score' else 9 for name in luck.sample(GOALS, 2)}
        game, now = Game.from_level(board, trays, Goal(**goal)), Positions.start(level_of(board, trays, goal), 1)
        for placed in range(30):
            if placed % 3 == 0:
                moves, now = Moves.of(trays[placed // 3]), now.with_new_tray()
            legal = np.flatnonzero(now.legal(moves))
            assert game.over == (now.won[0] or not len(legal))
            if game.over:
                break
            by_name = {tuple(move): move for move in game.legal_moves()}
            assert sorted(by_name) == [moves.names[move] for move in legal]
            clearing = legal[now.pick(np.zeros_like(legal)).play(moves, legal).lines > 0]
            move = luck.choice(list(clearing if len(clearing) and luck.random() < 0.7 else legal))
            game, now = game.play(by_name[moves.names[move]]), now.play(moves, np.array([move]))
            assert marks_of(now) == marks_in(game.rows)
            assert {name: getattr(now, f'missing_{name}')[0] for name in goal} == game.needed
            assert (now.won[0], now.chain[0]) == (game.won, game.chain)
            lines += now.lines[0]
    assert lines > 40


def test_a_plan_is_worth_what_the_manual_says():
    level = level_of(['Xa*=b-..', '*.......'], [['#*', '#', '#']], {'gems': 3, 'ice': 2})
    before, moves = Positions.start(level, 1), Moves.of(level.trays[0])
    move = np.array([moves.names.index((0, 0, 6))])
    after = before.play(moves, move)
    assert move_worth(before, after, moves.squares[move]) == 2 * 12 + 100 + 2 * 160 + 240
    # X..-.... over *.......: 28 sides on the border, and 6 on blocks. Rows 0 and 1 and columns 0 and 3 are wanted.
    assert board_worth(after) == -8 * (28 + 6) + 40 + 120 + (4 + 1 + 4 + 1)


@pytest.mark.parametrize(
    ('player', 'share'), [('careless', 1 / 3), ('casual', 0.75 + 0.25**3), ('careful', 0.75 + 0.25**3)]
)
def test_a_player_finds_the_one_winning_move_of_three_as_often_as_its_rules_say(player, share):
    # Only the dot fits, in three places: in the top row, which holds the gem, and in two others.
    board = ['aaa*aaa.', 'XXXXXXXX', 'aaa.aaaa', 'XXXXXXXX', 'aaa.aaaa', *['XXXXXXXX'] * 3]
    level = level_of(board, [['#', '###', '###']], {'gems': 1})
    assert np.mean(play(level, player, 4000) == 1) == pytest.approx(share, abs=0.02)


def test_more_care_wins_more_and_the_luck_never_changes():
    trays = [['##/#.', '####', '###/###'], ['#/#/#', '.#./###', '##/##'], ['#####', '#./##', '##/##/##']] * 2
    level = level_of(['aa.**.aa', 'a......a', EMPTY, '=......='], trays, {'gems': 2, 'ice': 2})
    wins = [np.count_nonzero(play(level, player, 100)) for player in ('careless', 'casual', 'careful')]
    assert wins == [0, 20, 53]
    assert Dice('seed').roll(2).tolist() == [2654721132, 2806908441]


@pytest.mark.parametrize(('wins', 'tries'), [(50, 100), (12, 900), (10, 2000), (0, 2000)])
def test_a_level_near_a_limit_gets_more_tries(monkeypatch, wins, tries):
    played = []

    def fixed(level, player, tries, batch=0):
        if player == 'careful':
            played.append(batch)
        return (np.arange(tries) < wins).astype(np.int64)

    monkeypatch.setattr(difficulty, 'play', fixed)
    assert difficulty.measure(toy({'gems': 2})).at_par == wins / 100
    assert tries <= len(set(played)) * 100 <= tries + 100
