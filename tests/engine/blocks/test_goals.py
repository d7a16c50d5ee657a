"""Gems, ice, stone and goals, and the records of levels."""

import json

import pytest

from engine.blocks import Game, Goal, IllegalMoveError, Move, Record, RecordError, read_records
from engine.coach import plan

DOTS = ['#', '#', '#']


def level(rows, trays=(DOTS,), **goal):
    return Game.from_level([*rows, *['........'] * (8 - len(rows))], trays, Goal(**goal))


def played(game, *moves):
    return Record.of(game, moves).replay()


def test_a_full_line_collects_gems_cracks_ice_removes_cracked_ice_and_leaves_stone():
    game = level(['Xa*=-b..'], [['#*', '#', '#']], gems=5, ice=3)
    turn = game.turn(Move(0, 0, 6))
    assert (turn.game.rows[0], turn.points, turn.game.needed) == ('X..-....', 12, {'gems': 3, 'ice': 2})
    assert game.hit(Move(0, 0, 6)) == (0b11110110, 0b10000100, 0b00001000, 0b00010000)
    assert (turn.emptied, turn.cleared.emptied, turn.lines) == (0b11110110, 0xFF, 1)


def test_a_gem_lands_with_its_piece():
    game = level([], [['#*/#.', '#', '#']], gems=1).play(Move(0, 2, 3))
    assert (game.rows[2][4], game.colours.count('*'), game.needed) == ('*', 1, {'gems': 1})


@pytest.mark.parametrize(('mark', 'left', 'needed'), [('=', '-', (9, 9)), ('-', '.', (9, 8)), ('*', '.', (8, 9))])
def test_a_square_under_a_row_and_a_column_is_hit_once(mark, left, needed):
    rows = [f'{mark}.aaaaaa', '........', *['a.......'] * 6]
    game = level(rows, [['.#/#.', '#', '#']], gems=9, ice=9).play(Move(0, 0, 0))
    assert (game.colours, tuple(game.needed.values())) == (left + '.' * 63, needed)


def test_stone_counts_towards_its_line_again_and_keeps_the_board_from_being_empty():
    game = played(level(['XXXXXX..'], [['##', '##', '#']], lines=9), (0, 0, 6), (1, 0, 6))
    assert (game.score, game.chain, game.needed) == (12 + 22, 2, {'lines': 7})
    assert level(['aaaaaaa.'], score=999).play(Move(0, 0, 7)).needed == {'score': 999 - 311}


def test_a_try_is_won_only_by_all_of_its_goal_and_then_takes_no_move():
    game = level(['*aaaaaa.', 'aaaaaaa.'], gems=1, lines=2).play(Move(0, 0, 7))
    assert (game.won, game.over) == (False, False)
    game = game.play(Move(1, 1, 7))
    assert (game.won, game.over, game.legal_moves()) == (True, True, [])
    with pytest.raises(IllegalMoveError, match='won'):
        game.play(Move(2, 5, 5))


def test_the_trays_come_in_order_and_the_try_is_lost_when_they_run_out():
    game = level([], [DOTS, ['##', '#/#', '*']], lines=1)
    for number in range(6):
        assert (game.pieces_left, game.over) == (6 - number, False)
        if number == 3:
            assert [piece.drawing for piece in game.tray] == ['##', '#/#', '*']
        game = game.play(game.legal_moves()[-1 if number % 2 else 0])
    assert (game.pieces_left, game.over, game.won) == (0, True, False)


@pytest.mark.parametrize(('moves', 'coming'), [(0, 0), (2, 0), (3, 3), (5, 3), (6, 3)])
def test_a_record_holds_only_the_pieces_that_were_dealt_and_replays_alike(moves, coming):
    game = start = level(['*a......'], [DOTS, DOTS, ['##'] * 3], gems=1)
    line = [Move(number % 3, 0, number + 2) for number in range(moves)]
    for move in line:
        game = game.play(move)
    [(_, record)] = read_records(Record.of(start, line).model_dump_json())
    assert (record.version, len(record.start.coming), game.won) == (3, coming, moves == 6)
    assert record.replay() == game.model_copy(update={'coming': ()})
    assert Game.model_validate_json(game.model_dump_json()) == game


@pytest.mark.parametrize(
    ('version', 'start', 'cause'),
    [
        (2, {'goal': {'gems': 1}}, 'version 3 if'),
        (3, {}, 'version 3 if'),
        (2, {'board': ['X.......'] * 8}, 'need a goal'),
        (2, {'tray': ['#*']}, 'need a goal'),
        (3, {'goal': {}}, 'one or two of'),
        (3, {'goal': {'gems': -1}}, 'start.goal.gems'),
        (3, {'goal': {'gems': 1}, 'coming': ['#']}, '3 at a time'),
        (3, {'goal': {'gems': 1}, 'tray': ['.*']}, 'no empty border'),
    ],
)
def test_a_broken_record_of_a_level_is_refused_with_its_cause(version, start, cause):
    start = {'board': ['........'] * 8, 'tray': ['#']} | start
    with pytest.raises(RecordError, match=cause):
        list(read_records(json.dumps({'version': version, 'rules': 'arcade', 'seed': '', 'moves': [], 'start': start})))


def test_the_coach_does_not_plan_a_level():
    with pytest.raises(ValueError, match='goals'):
        plan(level([], gems=1))
