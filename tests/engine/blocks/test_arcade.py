"""The arcade rules, and shapes that have no name."""

import random
from itertools import permutations

import pytest

from engine.blocks import COMMON_SHAPES, RULE_SETS, SHAPES, Game, Move, Outcome, Record, ShapeError, geometry, shape_of
from engine.blocks.deal import deal, draw
from tests.support.games import EMPTY, cases

ONE_SHORT = ['#######.', *EMPTY[2:], '#.......']


@pytest.mark.parametrize('case', cases('arcade.jsonl'), ids=lambda case: case['record']['seed'])
def test_whole_games_reach_their_outcomes(case):
    assert Outcome.of(Record(**case['record']).replay()).model_dump() == case['outcome']


def test_the_41_shapes_and_the_known_opening():
    assert (len(COMMON_SHAPES), list(COMMON_SHAPES)[:29]) == (41, list(SHAPES))
    assert [piece.shape_id for piece in Game.new('arcade', 'demo').tray] == ['hook-h-se', 'rect3x2', 'hook-v-nw']


def test_what_clears_pay():
    assert [RULE_SETS['arcade'].clear_points(lines, 0) for lines in range(7)] == [0, 10, 20, 60, 120, 200, 300]
    assert Game.from_rows(ONE_SHORT, ['dot'], 'arcade', chain=49).play(Move(0, 0, 7)).score == 1 + 500


def test_an_empty_board_pays_300_more_unmultiplied():
    assert Game.from_rows(['#######.', *EMPTY[1:]], ['dot'], 'arcade', chain=2).play(Move(0, 0, 7)).score == 331


def test_a_chain_survives_two_quiet_moves():
    game, seen = Game.from_rows(EMPTY, ['dot'] * 3, 'arcade', chain=4), []
    for slot in range(3):
        game = game.play(Move(slot, 0, slot))
        seen.append((game.chain, game.spare_moves))
    assert seen == [(4, 1), (4, 0), (0, 0)]


def test_a_clear_gives_the_spare_moves_back():
    for rules, spare_moves in {'arcade': 2, 'classic': 0, 'tessera': 0}.items():
        after = Game.from_rows(ONE_SHORT, ['dot'], rules, chain=4, spare_moves=0).play(Move(0, 0, 7))
        assert (after.chain, after.spare_moves) == (5, spare_moves)


def can_finish(game, order):
    if not order:
        return True
    return any(can_finish(game.play(Move(order[0], *place)), order[1:]) for place in game.places(order[0]))


def test_whether_a_tray_can_be_placed_agrees_with_playing_every_way():
    dice, seen = random.Random(41), set()
    for _ in range(400):
        rows = [''.join('#' if dice.random() < 0.6 else '.' for _ in range(8)) for _ in range(8)]
        game = Game.from_rows(rows, dice.choices(list(COMMON_SHAPES), k=3), 'arcade', finite=True)
        expected = any(can_finish(game, order) for order in permutations(range(3)))
        assert geometry(8).fits_all(game.board, [piece.shape for piece in game.tray]) == expected
        seen.add((expected, all(game.places(slot) for slot in range(3))))
    assert len(seen) == 4  # among them, trays that only a clear makes placeable


def test_the_twentieth_tray_is_kept_regardless():
    board = Game.from_rows(['.###.###', '##.###.#', '#.###.##', '###.###.'] * 2, []).board
    tray, draws = deal('arcade', 'demo', 0, board, 8)
    assert (tray, draws) == (tuple(draw('arcade', 'demo', number) for number in (57, 58, 59)), 60)
    assert not geometry(8).fits_all(board, [piece.shape for piece in tray])


def test_a_drawn_shape_is_played_and_stored_like_any_other():
    game = Game.from_rows(['.###.###', *EMPTY[1:]], ['...../#...#', '.##/.#.'])
    assert [piece.shape_id for piece in game.tray if piece] == ['#...#', 'ell2-nw']
    assert Game.model_validate_json(game.model_dump_json()) == game
    assert game.play(Move(0, 0, 0)).score == 16


@pytest.mark.parametrize(
    ('name', 'cause'), [('######', 'is 1×6'), ('../..', 'at least one'), ('', 'at least one'), ('blob', 'unknown')]
)
def test_what_is_not_a_shape(name, cause):
    with pytest.raises(ShapeError, match=cause):
        shape_of(name)
