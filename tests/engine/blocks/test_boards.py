"""A rule set says what its board is. A made-up one, 6×6 with 3×3 boxes, stands in for tessera."""

import random
from dataclasses import replace

import pytest

from engine.blocks import RULE_SETS, Game, Move, Record, RecordError, read_records, rules, shape_of
from engine.gym import EightfoldEnv
from engine.party.rivals import EMPTY_BOARD
from engine.party.store import _colours
from engine.runs.modes import FreeMode
from engine.runs.run import Run
from ui.blocks.playfield import Position, playable
from ui.language import ENGLISH
from ui.party.boards import board_markup

ALMOST_A_BOX = ['...##.', '...###', '...###', '......', '......', '#.....']


@pytest.fixture(autouse=True)
def six_with_boxes(monkeypatch):
    made_up = replace(RULE_SETS['classic'], name='tessera', weights={'dot': 1, 'bar2-h': 1, 'ell2-nw': 1})
    monkeypatch.setitem(rules._RULE_SETS, 'tessera', replace(made_up, size=6, box_side=3))


def test_a_box_clears_and_pays_as_a_line_and_the_turn_unpacks_into_six():
    turn = Game.from_rows(ALMOST_A_BOX, ['dot'], 'tessera').turn(Move(0, 0, 5))
    game, placed, emptied, rows, cols, points = turn
    assert (placed, emptied.bit_count(), rows, cols, points) == (1 << 5, 9, (), (), 13)
    assert (turn.cleared.boxes, turn.lines, game.chain, game.board) == ((1,), 1, 1, 1 << 30)
    assert Game.from_rows(ALMOST_A_BOX, ['dot'], 'classic').turn(Move(0, 0, 5)).lines == 0


def test_a_box_that_clears_makes_room_for_the_rest_of_a_tray():
    rows, shapes = ['...##.', '.#.###', '...###', '..#...', '.#..#.', '......'], ['dot', 'rect3x3']
    boxed, plain = (Game.from_rows(rows, shapes, name) for name in ('tessera', 'classic'))
    assert boxed.geometry.fits_all(boxed.board, [*map(shape_of, shapes)])
    assert not plain.geometry.fits_all(plain.board, [*map(shape_of, shapes)])


def full_regions(squares):
    regions = [{(row, col) for col in range(6)} for row in range(6)]
    regions += [{(row, col) for row in range(6)} for col in range(6)]
    regions += [{(top + n // 3, left + n % 3) for n in range(9)} for top in (0, 3) for left in (0, 3)]
    return [region for region in regions if region <= squares]


def test_the_page_offers_what_each_move_clears_and_the_record_replays():
    dice, start, moves, boxes = random.Random(1), Game.new('tessera', 'demo'), [], 0
    game = start
    while len(moves) < 40 and not game.over:
        pieces = playable(ENGLISH, Position('run', game, open=True)).pieces
        filled = {divmod(square, 6) for square in range(36) if game.board >> square & 1}
        for move in game.legal_moves():
            cells = {(move.row + row, move.col + col) for row, col in game.tray[move.slot].shape.cells}
            full = full_regions(filled | cells)
            expected = sum(1 << row * 6 + col for row, col in set().union(*full)), len(full)
            turn = game.turn(move)
            assert move[1:] in pieces[move.slot].places
            clear = pieces[move.slot].clears.get(move[1:])
            offered = (clear.squares, clear.lines + clear.boxes) if clear else (0, 0)
            assert offered == (turn.emptied, turn.lines) == expected
            boxes += len(turn.cleared.boxes)
        moves.append(max(game.legal_moves(), key=lambda move: (game.turn(move).points > 9, dice.random())))
        game = game.play(moves[-1])
    record = Record.of(start, moves)
    assert boxes
    assert (record.version, record.replay()) == (1, game)


def test_a_start_that_the_boxes_do_not_tile_is_refused():
    text = Record.of(Game.new('classic', 'demo', 7), []).model_dump_json().replace('classic', 'tessera')
    with pytest.raises(RecordError, match='7×7 board cannot be divided into 3×3 boxes'):
        list(read_records(text))


def test_a_page_takes_a_run_of_its_rule_sets_size():
    run = Run(player='ada', mode=FreeMode('tessera', 'demo'), game=Game.new('tessera', 'demo'))
    assert run.size_refusal is None


def test_the_environment_takes_its_size_from_the_rule_set():
    env = EightfoldEnv('tessera')
    observation, *_ = env.step(2 * 36 + 4 * 6 + 1)
    assert (env.action_space.n, env.record().moves) == (108, ((2, 4, 1),))
    assert observation['board'].tolist() == [[int(square != '.') for square in row] for row in env.game.rows]


@pytest.mark.parametrize('size', [5, 8, 9, 16])
def test_a_party_shows_a_board_of_any_size_and_a_damaged_one_as_empty(size):
    game = Game.from_rows(['.' * size] * (size - 1) + ['.' * (size - 1) + 'c'], ['dot'])
    markup = board_markup(_colours(game.model_dump_json()), before=EMPTY_BOARD)
    assert f'-.2 {size} {size}"' in markup
    assert f'data-colour=2 d="M{size - 1} {size - 1}h' in markup
    assert _colours(game.model_dump_json().replace('.c"', 'c"')) == EMPTY_BOARD
