"""Scoring, clearing and the end of a run."""

import pytest
from pydantic import ValidationError

from engine.blocks import RULE_SETS, SHAPES, Game, IllegalMoveError, Move, Outcome, Record, geometry
from tests.support.games import EMPTY, LAST_MOVE, REVIVAL, cases


def name_of(case):
    return '{rules} {seed}'.format_map(case['record'])


def sequences(game, length):
    return sum(sequences(game.play(move), length - 1) for move in game.legal_moves()) if length else 1


@pytest.mark.parametrize('case', cases('games.jsonl') + cases('boards.jsonl'), ids=name_of)
def test_whole_games_reach_their_outcomes(case):
    assert Outcome.of(Record(**case['record']).replay()).model_dump() == case['outcome']


@pytest.mark.parametrize('case', cases('counts.jsonl'), ids=name_of)
def test_the_number_of_move_sequences(case):
    game = Record(**case['record']).replay()
    assert [sequences(game, length) for length in (1, 2, 3)] == case['sequences']


def test_the_shapes():
    assert len(SHAPES) == 29
    assert sum(len(geometry(8).placements(shape)) for shape in SHAPES.values()) == 1261
    assert [sum(rules.weights.values()) for rules in RULE_SETS.values()] == [90, 100, 100, 47, 42]


def test_a_handle_is_the_filled_square_nearest_the_middle():
    handles = {
        'dot': (0, 0),
        'bar4-h': (0, 1),
        'bar5-v': (2, 0),
        'rect3x3': (1, 1),
        'ell3-se': (1, 2),
        'ell2-se': (0, 1),
    }
    assert {name: SHAPES[name].handle for name in handles} == handles


def test_the_worked_opening():
    game, scores = Game.from_rows(EMPTY, ['rect3x3', 'bar5-h', 'bar2-v']), []
    for move in [(0, 0, 0), (1, 0, 3), (2, 1, 3)]:
        game = game.play(Move(*move))
        scores.append(game.score)
    assert scores == [27, 52, 58]


@pytest.mark.parametrize(
    ('size', 'rules', 'points'), [(8, 'classic', 33), (8, 'tessera', 151), (6, 'tessera', 111), (10, 'tessera', 191)]
)
def test_a_row_and_a_column_clear_together(size, rules, points):
    rows = ['.' + '#' * (size - 1)] + ['#' + '.' * (size - 1)] * (size - 1)
    turn = Game.from_rows(rows, ['dot'], rules).turn(Move(0, 0, 0))
    assert (turn.points, turn.emptied.bit_count(), turn.game.board) == (points, 2 * size - 1, 0)


@pytest.mark.parametrize(
    ('rules', 'pays'),
    [
        ('classic', [10, 20, 30, 40, 50, 60, 70, 80, 80, 80]),
        ('tessera', [80, 120, 160, 200, 240, 280, 320, 360, 400, 440]),
    ],
)
def test_a_chain_multiplies_the_clear_alone(rules, pays):
    for chain, expected in enumerate(pays):
        turn = Game.from_rows(['#######.', *EMPTY[1:]], ['dot'], rules, chain=chain).turn(Move(0, 0, 7))
        assert (turn.points - RULE_SETS[rules].square_points, turn.game.chain) == (expected, chain + 1)


def test_classic_pays_for_one_to_six_lines():
    assert [RULE_SETS['classic'].clear_points(lines, 0) for lines in range(1, 7)] == [10, 30, 60, 100, 150, 210]


def test_a_placement_without_a_clear_ends_the_chain():
    assert Game.from_rows(EMPTY, ['dot'], chain=5).play(Move(0, 0, 0)).chain == 0


def test_a_clear_revives_dead_pieces():
    after = REVIVAL.play(Move(0, 0, 7))
    assert not REVIVAL.places(1)
    assert (after.score, after.over, after.places(1)) == (36, False, [(0, 0)])


def test_the_run_ends_when_nothing_left_fits():
    assert LAST_MOVE.legal_moves() == [(0, 7, 6)]
    after = LAST_MOVE.play(Move(0, 7, 6))
    assert (after.score, after.over) == (6, True)


@pytest.mark.parametrize(
    ('move', 'cause'),
    [
        ((3, 0, 0), 'no slot 3'),
        ((-1, 0, 0), 'no slot -1'),
        ((1, 0, 0), 'empty'),
        ((0, 0, 7), 'hangs off'),
        ((0, -1, 0), 'hangs off'),
        ((0, 0, 0), 'covers'),
    ],
)
def test_an_illegal_move_names_its_cause(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Game.from_rows(['#.......', *EMPTY[1:]], ['bar2-h']).play(Move(*move))


def test_a_game_is_frozen_and_checked():
    game = Game.new('classic', 'demo')
    with pytest.raises(ValidationError, match='frozen'):
        game.score = 1000
    with pytest.raises(ValidationError, match='same 8×8 squares'):
        Game(**game.model_dump() | {'board': 1})
