import json

import pytest

from engine.drills import shipped
from tests.support.hosts.command import assert_refused, eightfold

pytestmark = pytest.mark.slow

SOUND = {'number': 1, 'board': ['#####...'] + ['........'] * 7, 'tray': ['dot'] * 3, 'goal': 'empty', 'rating': 900}


def test_the_export_has_no_answers_and_passes_the_check():
    done = eightfold('drills', 'export')
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line['number'] for line in lines] == [drill.number for drill in shipped()]
    for line in lines:
        assert list(line) == ['number', 'board', 'tray', 'goal', *['lines'][: line['goal'] == 'lines'], 'rating']
        assert set(''.join(line['board'])) == {'#', '.'}
    checked = eightfold('drills', 'check', '-', '--prove', 3, '--jobs', 1, given=done.stdout.encode())
    assert (checked.returncode, checked.stdout.splitlines()[-1][-9:]) == (0, '3 proved.')


def test_a_build_depends_on_its_seed_and_not_on_its_processes(tmp_path):
    for name, jobs in (('one', 1), ('two', 2)):
        flags = '--seed', 'trial', '--percent', 1, '--jobs', jobs, '--out', tmp_path / name
        done = eightfold('drills', 'build', *flags, PYTHONHASHSEED=str(jobs))
        assert done.returncode == 0, done
    built = (tmp_path / 'one').read_text()
    assert built == (tmp_path / 'two').read_text()
    assert {json.loads(line)['goal'] for line in built.splitlines()} == {'place', 'lines', 'empty'}
    assert sorted(path.name for path in tmp_path.iterdir()) == ['one', 'two']


def test_an_unsound_drill_is_refused():
    given = json.dumps(SOUND | {'tray': ['dot', 'dot', 'bar2-v']}).encode()
    done = eightfold('drills', 'check', '-', '--jobs', 1, given=given)
    assert done.returncode == 1
    assert 'Drill 1: its board cannot be emptied.' in done.stdout


@pytest.mark.parametrize(
    ('text', 'cause'),
    [
        ('', 'empty'),
        ('\n{', 'line 2'),
        (json.dumps(SOUND | {'tray': ['blob']}), 'blob'),
        (json.dumps(SOUND | {'board': ['#'] * 8}), '"board"'),
        (json.dumps(SOUND | {'goal': 'lines'}), 'a number of lines'),
        ('[' * 100_000, 'the limit'),
    ],
    ids=range(6),
)
def test_a_bad_file_gets_one_line(text, cause):
    assert_refused(eightfold('drills', 'check', '-', given=text.encode()), cause)


def test_a_bad_path_is_refused_before_the_mining(tmp_path):
    (tmp_path / 'file').write_text('kept')
    assert_refused(eightfold('drills', 'build', '--out', tmp_path), 'folder')
    assert_refused(eightfold('drills', 'build', '--out', tmp_path / 'file' / 'drills'), 'cannot be written')
