"""Records that keep a set start, a finite tray and the size of the board."""

import json
from itertools import islice

import pytest

from engine.blocks import Game, Move, Record, RecordError, read_records
from tests.support.games import BOARD_A, EMPTY, poor_moves

START = {'board': EMPTY, 'tray': ['dot']}


def read(**changes):
    [(_, record)] = read_records(json.dumps({'version': 2, 'rules': 'classic', 'seed': 's', 'moves': []} | changes))
    return record


def test_a_run_from_the_empty_board_is_written_as_version_1():
    written = Record.of(Game.new('tessera', 'demo'), [Move(0, 0, 0)]).model_dump_json()
    assert written == '{"version":1,"rules":"tessera","seed":"demo","moves":[[0,0,0]]}'


@pytest.mark.parametrize(
    'start',
    [
        Game.new('classic', 'demo', 10),
        Game.new('classic', ''),
        Game.new('arcade', 'demo').play(Move(1, 0, 0)),
        Game.from_rows(BOARD_A, ['bar2-v', None, '#.#'], finite=True),
        Game.from_rows(EMPTY, ['dot', 'dot'], 'arcade', 'demo', chain=7, spare_moves=1),
    ],
    ids=['10×10', 'no seed', 'under way', 'finite', 'a chain'],
)
def test_any_other_start_is_kept_by_version_2(start):
    moves, end = list(islice(poor_moves(start), 20)), start
    for move in moves:
        end = end.play(move)
    [(_, record)] = read_records(Record.of(start, moves).model_dump_json())
    assert (record.version, record.opening(), record.replay()) == (2, start, end)


def test_a_finite_tray_is_not_refilled():
    game = Game.from_rows(EMPTY, ['dot'], finite=True)
    assert not game.over
    after = game.play(Move(0, 0, 0))
    assert (after.tray, after.over, after.draws) == ((None, None, None), True, 0)


def test_a_position_stored_by_the_first_release_loads_and_is_stored_the_same():
    stored = (
        '{"rules":"classic","seed":"s","size":5,"board":3,"colours":"aa.......................",'
        '"tray":[null,["dot",4],["tee-n",0]],"draws":3,"score":6,"chain":0,"played":1}'
    )
    assert Game.model_validate_json(stored).model_dump_json() == stored


def test_version_1_still_allows_keys_of_the_writers_own():
    assert read(version=1, start='at noon').opening() == Game.new('classic', 's')


BAD = {
    '"start" is missing': {},
    'is version 2': {'version': 1, 'start': START},
    '"seed" is ""': {'version': 1, 'seed': ''},
    '"start" is 7': {'start': 7},
    '"start.tray" is missing': {'start': {'board': EMPTY}},
    '5 to 16 rows, not 2': {'start': START | {'board': ['..', '..']}},
    'row 8 must be 8 squares': {'start': START | {'board': [*EMPTY[1:], '..']}},
    "unknown shape 'blob'": {'start': START | {'tray': ['blob']}},
    'three numbers from 0 to 6': {'start': START | {'colours': [1, 2]}},
    '"start.chain" is -1': {'start': START | {'chain': -1}},
    'at most 0 spare moves under classic': {'start': START | {'spare_moves': 1}},
    'unknown key "start.finit"': {'start': START | {'finit': True}},
}


@pytest.mark.parametrize('cause', BAD)
def test_a_bad_start_gets_one_line(cause):
    with pytest.raises(RecordError, match=f'^line 1: .*{cause}.*$'):
        read(**BAD[cause])
