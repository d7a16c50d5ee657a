"""Positions as spreadsheets save them."""

import pickle

import pytest

from engine.coach import PositionError, PositionFault, read_positions, write_position

# Its first and last rows and its last column are empty, so that blank cells leave no trace of them.
ROWS = ['........', '##.#....', '........', '#.#.#.#.', '.#.#.#..', '#######.', '...#....', '........']
CLEAN = '\n'.join([*ROWS, 'tray: bar3-h', ''])
BLANK = ',' * 7
TRAY = 'tray:,bar3-h,,,,,,'


def sheet(filled='1', empty='0', between=',', labels=None):
    rows = [[filled if mark == '#' else empty for mark in row] for row in ROWS]
    rows = [[str(label), *row] for label, row in zip(labels, rows, strict=True)] if labels else rows
    return '\n'.join(between.join(row) for row in rows)


BOARDS = {
    'blank cells': sheet('x', ''),
    'blank cells, tabs': sheet('1', '', '\t'),
    'blank cells, quoted': sheet('"x"', '""', ';'),
    'blank cells, then a spacer': f'{sheet("1", "")}\n{BLANK}',
    'blank cells, a wider sheet': sheet('1', '').replace('\n', ',,\n') + ',,',
    'blank cells, ends dropped': sheet('1', '').replace('1,1,,1,,,,', '1,1,,1'),
    'blanks among zeros': sheet().replace('1,0,1,0', '1,,1,'),
    'booleans': sheet('TRUE', 'FALSE'),
    'booleans in German': sheet('WAHR', 'FALSCH', ';'),
    'booleans and blanks': sheet('True', ''),
    'decimals': sheet('1.0', '0.0'),
    'decimal commas': sheet('1,00', '0,00', ';'),
    'exponents': sheet('1E+0', '0E+00'),
    'full width': sheet('\uff11', '\uff10', '\uff0c'),
    'savetxt': sheet('1.000000000000000000e+00', '0.000000000000000000e+00', ' '),
    'header of letters': f'A,B,C,D,E,F,G,H\n{sheet()}',
    'header of numbers': f'0,1,2,3,4,5,6,7\n{sheet("1.0", "")}\n{BLANK}',
    'header of words': ','.join(f'Column {n}' for n in range(8)) + f'\n{sheet("TRUE", "FALSE")}',
    'pandas': f',0,1,2,3,4,5,6,7\n{sheet(labels=range(8))}',
    'labelled, blank cells': f'row,a,b,c,d,e,f,g,h\n{sheet("x", "", labels=range(1, 9))}',
    'labels alone': sheet('x', '', labels=[f'row {n}' for n in range(8)]),
    'title and header': f'My game (Monday){BLANK}\n{BLANK}\nc1,c2,c3,c4,c5,c6,c7,c8\n{sheet()}',
    'title': f'sep=;\n{sheet(between=";")}',
    'a margin': f'{BLANK},\n,' + sheet().replace('\n', '\n,'),
}


@pytest.mark.parametrize('form', BOARDS)
def test_a_board_in_cells_is_the_same_as_a_clean_one(form):
    assert [write_position(game) for game in read_positions(f'{BOARDS[form]}\n{TRAY}\n{BLANK}\n')] == [CLEAN]


@pytest.mark.parametrize('form', ['blank cells', 'booleans', 'pandas', 'header of numbers'])
def test_boards_in_cells_can_follow_each_other(form):
    assert [write_position(game) for game in read_positions(f'{BOARDS[form]}\n{TRAY}\n' * 2)] == [CLEAN] * 2


@pytest.mark.parametrize(
    ('tray', 'shapes'),
    [
        ('tray:,,,\n1,1,1,,,', ['bar3-h']),
        ('tray:\n1,1,1', ['bar3-h']),
        ('Pieces;;\nx;x;;x;;x;x;x', ['bar2-h', 'dot', 'bar3-h']),
        ('tray:\t\t\nTRUE\tTRUE\t\t', ['bar2-h']),
        ('tray:,1,1,1,,\n,,1,,,', ['tee-s']),
        ('"tray:","1.0","1.0"\n"","1.0","0.0"', ['ell2-nw']),
        ('tray:,1,,1,,', ['dot', 'dot']),
        ('tray:,1,0,1,,', ['#.#']),
        ('tray,###,#/#,,', ['bar3-h', 'bar2-v']),
        ('tray: #, #, #', ['dot'] * 3),
    ],
)
def test_a_tray_in_cells(tray, shapes):
    [game] = read_positions(f'{sheet()}\n{tray}')
    assert [piece.shape_id for piece in game.tray if piece] == shapes


@pytest.mark.parametrize(
    ('text', 'line', 'facts'),
    [
        (f'{sheet()}\ntray:,1,1,1,,,', 9, (PositionFault.UNCLEAR_TRAY, 0, '')),
        (f'{sheet()}\ntray: 1,1,1,,,', 9, (PositionFault.UNCLEAR_TRAY, 0, '')),
        (f'{sheet()}\ntray: 1,1', 9, (PositionFault.UNCLEAR_TRAY, 0, '')),
        (f'My game\n{BLANK}\n{sheet("1", "")}\n{TRAY}', 1, (PositionFault.UNCLEAR_BOARD, 0, '')),
        (f'{sheet().replace("1,1,0", "1,2,0", 1)}\n{TRAY}', 2, (PositionFault.NOT_A_SQUARE, 0, '2')),
        (f'{sheet().replace("1,1,0", "1,0.5,0", 1)}\n{TRAY}', 2, (PositionFault.NOT_A_SQUARE, 0, '0.5')),
        (f'{sheet().replace("1,1,0", "1,0", 1)}\n{TRAY}', 2, (PositionFault.ROW_LENGTH, 7, '')),
        (f'{sheet("1", "")[8:]}\n{TRAY}', 8, (PositionFault.ROW_COUNT, 7, '')),
        (sheet(), 8, (PositionFault.NO_TRAY, 0, '')),
        (f'{sheet()}\ntray:,dot,dot,dot,dot', 9, (PositionFault.TRAY_SIZE, 4, '')),
        (f'{sheet()}\ntray:,blob', 9, (PositionFault.NOT_A_PIECE, 0, 'blob')),
        ('\n{"board": ', 2, (PositionFault.UNREADABLE, 0, '')),
        (' ', 1, (PositionFault.EMPTY, 0, '')),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else '',
)
def test_a_mistake_carries_its_facts_even_from_a_worker(text, line, facts):
    with pytest.raises(PositionError, match=f'^line {line}: ') as caught:
        read_positions(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, (error.fault, error.count, error.found), str(error)) == (line, facts, str(caught.value))
