"""Positions on the 9×9 and 10×10 boards, and how a text's size is told."""

import json

import numpy as np
import pytest

from engine.coach import PositionError, PositionFault, read_positions, write_position
from engine.coach.positions import larger_size

TRAY = 'tray: dot bar3-h'
RULES = {8: 'classic', 9: 'boxes', 10: 'ten'}


def board(size):
    """It touches every edge, and has an empty row."""
    rows = [''.join('#' if (row + 2 * col) % 3 == 0 else '.' for col in range(size)) for row in range(size)]
    return [rows[0], '.' * size, *rows[2:]]


def corner(size, used):
    """Empty beyond its first rows and columns."""
    return [f'{row:.<{size}}' for row in [*board(used), '', ''][:size]]


def text(rows):
    return '\n'.join([*rows, TRAY, ''])


def grid(rows):
    return [[int(mark == '#') for mark in row] for row in rows]


def sheet(rows, empty='0', *, header=False, labels=False):
    cells = [['1' if mark == '#' else empty for mark in row] for row in rows]
    cells = [[f'c{col}' for col in range(len(rows))], *cells] if header else cells
    cells = [[f'r{number}', *row] for number, row in enumerate(cells)] if labels else cells
    return '\n'.join([*map(','.join, cells), 'tray:,dot,bar3-h', ''])


def refusal(given, rules=None):
    with pytest.raises(PositionError) as caught:
        read_positions(given, rules)
    return caught.value


FORMS = {
    'plain': text,
    'one line': lambda rows: f'{"/".join(rows)} {TRAY}\n',
    'spaced, from Windows': lambda rows: '\ufeff' + text(map(' '.join, rows)).replace('\n', '\r\n'),
    'drawn tray': lambda rows: '\n'.join([*rows, 'tray:', '#  ###', '']),
    'NumPy': lambda rows: f'{np.array(grid(rows), float)}\n{TRAY}\n',
    'JSON': lambda rows: json.dumps({'board': grid(rows), 'tray': ['dot', [[1, 1, 1]]]}),
    'JSON, flat': lambda rows: json.dumps({'board': np.ravel(grid(rows)).tolist(), 'tray': ['#', '###']}),
    'sheet': sheet,
    'sheet of blanks': lambda rows: sheet(rows, ''),
    'sheet with a header': lambda rows: sheet(rows, header=True),
    'sheet of blanks with labels': lambda rows: sheet(rows, '', header=True, labels=True),
}


@pytest.mark.parametrize('form', FORMS)
@pytest.mark.parametrize('size', [9, 10])
def test_every_form_is_read_with_its_rules_or_takes_them_from_its_size(size, form):
    given = FORMS[form](board(size))
    games = [*read_positions(given * 2), *read_positions(given, RULES[size])]
    assert [(game.rules, write_position(game)) for game in games] == [(RULES[size], text(board(size)))] * 3


@pytest.mark.parametrize('form', FORMS)
@pytest.mark.parametrize(('size', 'rules'), [(8, 'boxes'), (8, 'ten'), (9, 'arcade'), (9, 'ten'), (10, 'boxes')])
def test_a_board_of_another_size_than_the_rules_names_its_own(size, rules, form):
    error = refusal(FORMS[form](board(size)), rules)
    assert (error.fault, error.count) == (PositionFault.OTHER_SIZE, size)
    assert f'the board is {size}×{size}, and {rules} is played on' in str(error)
    assert f'choose the rules {RULES[size]}' in str(error)


@pytest.mark.parametrize('line', ['------+-------+------', '+===+===+===+', '|---+---+---|'])
def test_lines_between_boxes_are_skipped(line):
    rows = [' | '.join(' '.join(row[col : col + 3]) for col in (0, 3, 6)) for row in board(9)]
    [game] = read_positions(text([line, *rows[:3], line, *rows[3:6], line, *rows[6:], line]))
    assert write_position(game) == text(board(9))


def test_a_row_of_hyphens_is_still_a_row():
    [game] = read_positions(text(row.replace('.', '-') for row in board(9)))
    assert write_position(game) == text(board(9))


@pytest.mark.parametrize(
    ('given', 'message', 'size'),
    [
        (text([*board(9)[:4], '........', *board(9)[5:]]), 'line 5: row 5 has 8 squares, and needs 9', 9),
        (text(board(10)[1:]), 'line 10: the board has 9 rows before "tray:", and needs 10', 10),
        (text([*board(9)[:8], '....?....']), "line 9: '?' is not a square", 9),
        (text(board(10)).replace('dot', 'blob'), "line 11: unknown shape 'blob'", 10),
        (sheet(board(9), header=True).replace('dot', 'blob'), "line 11: unknown shape 'blob'", 9),
        (sheet(board(10), '').replace('dot', 'blob'), "line 11: unknown shape 'blob'", 10),
        ('\n'.join(board(9)), 'line 9: the board must be followed by "tray:"', 9),
        (json.dumps({'board': board(9), 'tray': ['blob']}), "line 1: unknown shape 'blob'", 9),
        (json.dumps({'board': np.ravel(grid(board(9))).tolist(), 'tray': ['blob']}), 'line 1: unknown shape', 9),
        (text(['.' * 9, *board(8)[1:]]), 'line 1: row 1 has 9 squares, and needs 8', 8),
        (text(board(8)) + text(board(9)), 'line 10: row 1 has 9 squares, and needs 8', 8),
        (text(board(11)), 'line 1: row 1 has 11 squares', 8),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else '',
)
def test_a_mistake_is_named_against_the_size_that_was_meant(given, message, size):
    error = refusal(given)
    assert (str(error)[: len(message)], error.size) == (message, size)


@pytest.mark.parametrize('size', [9, 10])
def test_a_blank_margin_belongs_to_the_board_if_the_rules_say_so(size):
    given = sheet(corner(size, 8), '')
    assert write_position(read_positions(given, RULES[size])[0]) == text(corner(size, 8))
    assert write_position(read_positions(given)[0]) == text(board(8))
    assert (larger_size(given, 8), larger_size(given, size), larger_size(sheet(board(8), ''), 8)) == (size, None, None)


@pytest.mark.parametrize('names', ['header', 'labels'])
@pytest.mark.parametrize('size', [9, 10])
def test_blank_rows_and_columns_with_names_are_no_margin(size, names):
    [game] = read_positions(sheet(corner(size, 8), '', **{names: True}))
    assert write_position(game) == text(corner(size, 8))


def test_a_sheet_that_could_be_of_either_larger_size_is_not_guessed():
    error = refusal(sheet(corner(10, 9), ''))
    assert error.fault is PositionFault.UNCLEAR_BOARD
    assert 'it could be 9×9 or 10×10' in str(error)
