import json
import random
from pathlib import Path
from pprint import pformat

import numpy as np
import pytest

from engine.blocks import COMMON_SHAPES, Game
from engine.coach import PositionError, read_positions, write_position
from engine.coach.positions import MAX_CHARACTERS, MAX_POSITIONS

DATA = Path(__file__).parents[2] / 'data' / 'positions'
PLAIN = (DATA / 'revival.txt').read_text(encoding='utf-8')
ROWS = PLAIN.split()[:8]
BOARD = '\n'.join(ROWS)
TRAY = 'tray: bar2-v rect3x3 rect3x3'
GRID = [[int(mark == '#') for mark in row] for row in ROWS]
PIECES = [[[1], [1]], [[1] * 3] * 3, [[1] * 3] * 3]
BOXES = [np.pad(piece, ((0, 5 - len(piece)), (0, 5 - len(piece[0])))) for piece in PIECES]


def as_json(**changes):
    return json.dumps({'board': GRID, 'tray': PIECES} | changes)


def spelled(filled, empty, between=''):
    return '\n'.join([*(between.join(filled if mark == '#' else empty for mark in row) for row in ROWS), TRAY])


FORMS = {
    **{f'filled {mark}': spelled(mark, '.') for mark in 'xX1abcdefgG'},
    **{f'empty {mark}': spelled('#', mark) for mark in '0_-'},
    **{f'between {gap!r}': spelled('1', '0', gap) for gap in (' ', ',', ', ', '\t', ';', '\xa0')},
    'upper case': PLAIN.upper(),
    'windows': '\ufeff' + PLAIN.replace('\n', '\r\n'),
    'old mac': PLAIN.replace('\n', '\r'),
    'blank lines': '\n\n' + PLAIN.replace('\n', '  \n \n'),
    'slashes': f'{"/".join(ROWS)}\n{TRAY}',
    'one line': f'{" / ".join(ROWS)} {TRAY}',
    'code fence': f'```\n{PLAIN}```',
    'ellipsis': PLAIN.replace('...', '…'),
    'tray with commas': f'{BOARD}\nTRAY :bar2-v,rect3x3, rect3x3,',
    'tray below its label': PLAIN.replace('tray: ', 'tray:\n'),
    'drawn tray': f'{BOARD}\ntray: #/# ###/###/### XXX/111/abc',
    'padded drawing': f'{BOARD}\ntray: ../.#/.# rect3x3 ### / ### / ###',
    'spreadsheet': (DATA / 'spreadsheet.csv').read_bytes().decode(),
    'JSON': as_json(),
    'JSON with boxes': json.dumps({'step': "Ann's, None", 'board': GRID, 'trays': np.array(BOXES).tolist()}, indent=2),
    'JSON under a comment': f'# from the log\n{as_json()}',
    'JSON, flat': as_json(board=np.ravel(GRID).tolist(), tray=[box.ravel().tolist() for box in BOXES]),
    'JSON of texts': as_json(board=ROWS, tray=['#/#', 'rect3x3', ['###'] * 3]),
    'JSON of booleans': as_json(board=np.array(GRID, bool).tolist()),
    'JSON in a list, fenced': f'\ufeff```json\r\n[{as_json()}]\r\n```',
    'Python dict': 'state = ' + pformat({'board': np.array(GRID, bool).tolist(), 'tray': PIECES, 'move': None}),
    'Python dict of arrays': repr({'board': np.array(GRID, np.float32), 'trays': BOXES}),
    'Python rows': ''.join(f'{row},\n' for row in GRID) + TRAY,
    'Python on one line': f'{GRID} {TRAY}',
    'Python texts': f'{ROWS}\ntray: {TRAY.split()[1:]}',
    'Python tuples': f'{pformat(tuple(map(tuple, GRID)))}\n{TRAY}',
    'Python source': 'board = [\n'
    + ''.join(f'    {row},  # a row\n' for row in GRID)
    + ']\ntray = [\n'
    + ''.join(f'    {piece},\n' for piece in PIECES)
    + ']\n',
    'Python shapes in a row': f'{BOARD}\ntray: {" ".join(map(str, PIECES))}',
    'Python shapes by rows': f'{BOARD}\ntray:\n' + '\n\n'.join('\n'.join(map(str, piece)) for piece in PIECES),
    'NumPy printed': f'{np.array(GRID, float)}\ntrays:\n{np.array(BOXES)}',
    'NumPy booleans': f'{np.array(GRID, bool)}\n{TRAY}',
    'NumPy repr': f'board: {np.array(GRID, np.int8)!r}\ntray: {[box.astype(np.int8) for box in BOXES]!r}',
    'a name a line': f'{BOARD}\ntray:\nbar2-v\nrect3x3\n###/###/###',
    'drawn below': f'{BOARD}\ntray:\n#\n#\n\n###\n###\n###\n \nxxx\nxxx\nxxx\n',
    'drawn side by side': f'{BOARD}\ntray:\n# ### ###\n# ### ###\n  ### ###',
    'drawn with spaces': f'{BOARD}\ntray:\n1  1 1 1  1 1 1\n1  1 1 1  1 1 1\n0  1 1 1  1 1 1',
    'drawn in cells': f'{BOARD}\ntray:,,\n1,,1,1,1\n1,,1,1,1\n,,1,1,1\n,,,,\n1,1,1\n1,1,1\n1,1,1',
}


@pytest.mark.parametrize('form', FORMS)
def test_every_form_gives_the_same_position(form):
    assert [write_position(game) for game in read_positions(FORMS[form])] == [PLAIN]


def test_every_shape_by_id_and_by_drawing():
    for shape in COMMON_SHAPES.values():
        [game] = read_positions(f'{BOARD}\ntray: {shape.id} {shape.drawing} {shape.drawing.replace(".", "-")}')
        assert [piece.shape for piece in game.tray] == [shape] * 3


@pytest.mark.parametrize('form', FORMS)
def test_every_form_can_follow_itself(form):
    assert [write_position(game) for game in read_positions(f'{FORMS[form]}\n{FORMS[form]}')] == [PLAIN] * 2


@pytest.mark.parametrize(
    ('tray', 'shapes'),
    [
        (' # #', ['dot', 'dot']),
        ('\n# #', ['dot', 'dot']),
        (' [1, 1]', ['bar2-h']),
        (' [[1, 0], [0, 1]]', ['diag2-down']),
        ('\n# #\n# #', ['rect2x2']),
        ('\n#  #\n#  #', ['bar2-v', 'bar2-v']),
        ('\n #\n###', ['tee-n']),
        ('\n# #\n###\n\n  #\n #\n#', ['#.#/###', 'diag3-up']),
        ('\n1 1 1  1 1 1  1 1\n1      0 1 0  1 1', ['hook-h-nw', 'tee-s', 'rect2x2']),
        (' #...#/...../..x..', ['#...#/...../..#..']),
    ],
)
def test_how_drawings_are_told_apart(tray, shapes):
    [game] = read_positions(f'{BOARD}\ntray:{tray}')
    assert [piece.shape_id for piece in game.tray if piece] == shapes
    assert read_positions(write_position(game)) == [game]


def test_an_empty_box_keeps_its_slot():
    [game] = read_positions(as_json(tray=[[[0] * 5] * 5, None, [[0, 1]]]))
    assert [piece and piece.shape_id for piece in game.tray] == [None, None, 'dot']


def test_spare_moves():
    assert [read_positions(PLAIN, 'arcade', 4, spare)[0].spare_moves for spare in (None, 0, 1)] == [2, 0, 1]
    with pytest.raises(PositionError, match='from 0 to 0 spare moves'):
        read_positions(PLAIN, 'classic', 4, 1)


def test_rules_chain_and_several_positions():
    games = read_positions(f'{PLAIN}\ufeff{BOARD}\ntray: dot', 'tessera', 4)
    assert [(game.rules, game.chain, sum(map(bool, game.tray))) for game in games] == [
        ('tessera', 4, 3),
        ('tessera', 4, 1),
    ]


def test_writing_closes_up_empty_slots():
    game = Game.from_rows(ROWS, [None, 'tee-n', 'dot'])
    assert write_position(game) == f'{BOARD}\ntray: tee-n dot\n'


@pytest.mark.parametrize(
    ('text', 'message'),
    [
        (' \n', 'line 1: no position found'),
        (PLAIN.replace('...###.#', '...###.'), 'line 3: row 3 has 7 squares, and needs 8'),
        ('\r\n\r\n' + PLAIN.replace('...###.#', '...###.##'), 'line 5: row 3 has 9 squares'),
        (PLAIN.replace('...###.#', '..o###.#'), "line 3: 'o' is not a square"),
        (PLAIN.replace('...###.#\n', ''), 'line 8: the board has 7 rows before "tray:"'),
        (f'{BOARD}\n........\n{TRAY}', 'line 9: expected "tray:" after 8 rows'),
        (f'{BOARD}\ntray dot', 'line 9: "tray" needs a colon'),
        (BOARD, 'line 8: the board must be followed by "tray:"'),
        (PLAIN + ROWS[0], 'line 10: the board ends after 1 row,'),
        (f'{BOARD}\ntray:', 'line 9: the tray has 0 shapes'),
        (f'{BOARD}\ntray:\n\n{PLAIN}', 'line 9: the tray has 0 shapes'),
        (f'{BOARD}\ntray: dot dot dot dot', 'line 9: the tray has 4 shapes'),
        (f'{BOARD}\ntray: rect3x4', "line 9: unknown shape 'rect3x4': did you mean rect3x"),
        (f'{BOARD}\ntray: zzz', "line 9: unknown shape 'zzz': give an id"),
        (f'{BOARD}\ntray: #....#', "line 9: the drawing '#....#' is not a piece: a shape must fit a 5×5 box"),
        (f'{BOARD}\ntray:\n\n' + '#\n' * 6, "line 11: the drawing '#/#/#/#/#/#' is not a piece"),
        (f'{BOARD}\ntray: [(0, 0), (0, 1)]', 'line 9: a shape is a list of rows of 0 and 1, not a list of coordinates'),
        (f'{BOARD}\ntray: [[[1, 1]]', 'line 9: the lists in the tray cannot be read'),
        (f'{as_json()}\n{{"board": ', 'line 2: not valid JSON at column 11'),
        (f'{as_json()}\n\n7', 'line 3: a position is a JSON object'),
        (f'[{as_json()}, {{}}]', 'line 1: position 2: "board" is missing'),
        ('{"a":' * 100_000, 'line 1: not a position: nested too deeply'),
        (json.dumps({'board': GRID}), 'line 1: "tray" is missing'),
        (as_json(trays=[]), 'line 1: give "tray" or "trays", not both'),
        (as_json(board=GRID[1:]), 'line 1: the board has 7 rows'),
        (as_json(board=[*GRID[1:], [0]]), 'line 1: row 8 has 1 square,'),
        (as_json(board=[[2] * 8] * 8), 'line 1: 2 is not a square'),
        (as_json(board=None), 'line 1: null is not a list of rows'),
        (as_json(tray=[None, [[0]]]), 'line 1: the tray has 0 shapes'),
        (as_json(tray=['dot'] * 4), 'line 1: the tray has 4 shapes'),
        (as_json(tray=[0, 5, 7]), 'line 1: 0 is not a list of rows'),
        (f'{BOARD}\ntray: ..', "line 9: the drawing '..' is not a piece"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(PositionError) as caught:
        read_positions(text)
    assert str(caught.value).startswith(message)


def test_limits():
    with pytest.raises(PositionError, match='too large'):
        read_positions('.' * (MAX_CHARACTERS + 1))
    with pytest.raises(PositionError, match='line 90009: too many positions'):
        read_positions(PLAIN * (MAX_POSITIONS + 1))
    with pytest.raises(PositionError, match='the chain must be'):
        read_positions(PLAIN, chain=-1)
    with pytest.raises(PositionError, match='unknown rules'):
        read_positions(PLAIN, rules='chess')


@pytest.mark.parametrize('form', ['windows', 'JSON of texts', 'NumPy repr', 'drawn in cells'])
def test_damaged_text_is_read_or_refused_in_one_short_line(form):
    dice, read = random.Random(5), 0
    for _ in range(1000):
        marks = list(FORMS[form])
        for _ in range(dice.randint(1, 3)):
            marks[dice.randrange(len(marks))] = dice.choice(['', 'tray:', '#' * 500, *'[]{"(2#./\n ,:\0\u2028é\ud800'])
        try:
            read += len(read_positions(''.join(marks)))
        except PositionError as error:
            assert str(error).startswith('line ')
            assert str(error).isprintable()
            assert len(str(error)) < 150
    assert 0 < read < 1000
