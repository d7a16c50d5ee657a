import json

import pytest

from engine.coach import read_positions
from tests.support.games import cases
from tests.support.hosts.command import assert_refused, eightfold

DEMO = {'version': 1, 'rules': 'classic', 'seed': 'demo', 'moves': [[0, 0, 0]]}


def demo(**changes):
    return json.dumps(DEMO | changes).encode()


def test_one_outcome_a_line_from_files_and_standard_input(tmp_path):
    games = cases('games.jsonl')
    (tmp_path / 'records').write_text('\n'.join(json.dumps(case['record']) for case in games[1:]))
    done = eightfold('replay', '-', tmp_path / 'records', '--json', given=json.dumps(games[0]['record']).encode())
    assert [json.loads(line) for line in done.stdout.splitlines()] == [case['outcome'] for case in games]


@pytest.mark.parametrize(
    'saved',
    [
        json.dumps(DEMO, indent=2).replace('\n', '\r\n').encode('utf-8-sig'),
        json.dumps(DEMO).encode('utf-16'),
        json.dumps([DEMO]).encode(),
    ],
    ids=['indented, BOM, CRLF', 'UTF-16', 'in a list'],
)
def test_records_as_editors_save_them(saved):
    assert '6 points after move 1' in eightfold('replay', '-', given=saved).stdout


def download(*records):
    runs = [{'id': str(number), 'score': 6, 'record': record} for number, record in enumerate(records)]
    return json.dumps({'version': 1, 'entries': [], 'runs': runs}).encode()


def test_a_download_has_its_runs_replayed_and_names_those_with_no_record():
    done = eightfold('replay', '-', '--json', given=download(DEMO, None, DEMO | {'moves': []}))
    assert (done.returncode, [json.loads(line)['score'] for line in done.stdout.splitlines()]) == (0, [6, 0])
    assert 'run 2: skipped' in done.stderr


BAD = {
    'holds no runs': download(),
    'run 2: move 1, [0, 9, 9], is illegal': download(DEMO, DEMO | {'moves': [[0, 9, 9]]}),
    'empty': b' \n',
    'line 2: not valid JSON': demo() + b'\n{"version": 1,',
    'not UTF-8': b'\x80\x81',
    'nested too deeply': b'[' * 100_000,
    'a JSON object': b'7',
    'unknown version 4': demo(version=4),
    'unknown version true': demo(version=True),
    '"version" is missing': b'{}',
    '"rules" is "chess"': demo(rules='chess'),
    '"seed" is "\\ud800"': demo(seed='\ud800'),
    '"moves" is not a list': demo(moves=3),
    'move 2 is not three whole numbers': demo(moves=[[0, 0, 0], [1, 0.5, 0]]),
    'move 2, [0, 4, 4], is illegal: slot 0 is empty': demo(moves=[[0, 0, 0], [0, 4, 4]]),
    'already over': json.dumps(
        (over := cases('games.jsonl')[0]['record']) | {'moves': [*over['moves'], [1, 0, 0]]}
    ).encode(),
}


@pytest.mark.parametrize('cause', BAD)
def test_a_bad_record_gets_one_line(cause):
    assert_refused(eightfold('replay', '-', given=BAD[cause]), cause)


def test_a_record_with_a_set_start():
    start = {'board': ['#########.', *['..........'] * 9], 'tray': ['dot'], 'finite': True}
    done = eightfold('replay', '-', given=demo(version=2, start=start, moves=[[0, 0, 9]]))
    assert '13 points after move 1, over' in done.stdout
    assert 'tray: empty' in done.stdout


def test_the_larger_boards_are_drawn_as_solve_reads_them():
    boxes, ten = (eightfold('replay', '-', given=demo(rules=rules)).stdout for rules in ('boxes', 'ten'))
    assert boxes.splitlines()[0].endswith('still open, chain 0')
    assert ten.splitlines()[0].endswith('still open')  # it has no combos
    assert (boxes.count('------+-------+------'), ten.count('|')) == (2, 0)
    games = [read_positions(drawn.partition('\n')[2])[0] for drawn in (boxes, ten)]
    assert [(game.rules, game.board.bit_count()) for game in games] == [('boxes', 5), ('ten', 5)]


def test_limits_are_stated():
    assert_refused(eightfold('replay', '-', given=demo(moves=[[0, 0, 0]] * 1_000_001)), 'too large', '1,000,000')
    assert_refused(eightfold('replay', '-', given=b' ' * (32 * 2**20 + 1)), 'too large', 'bytes')


def test_a_missing_file_and_a_bad_flag_get_one_line():
    assert_refused(eightfold('replay', 'no-such-file'), 'no-such-file', 'cannot be read')
    assert_refused(eightfold('replay', '--jsno'), '--jsno')
