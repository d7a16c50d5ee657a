"""`eightfold journey`, and the pack that it made."""

import json
from hashlib import sha256

import pytest

from engine.journey import harness
from engine.journey.level import PACK_FILE, level, pack
from engine.journey.making.designs import designs
from engine.journey.making.maker import LONGEST_STEP, QUICKEST_WIN, hinted_steps, make
from tests.support.hosts.command import assert_refused, eightfold


def test_a_number_keeps_its_level():
    """Players' stars are stored by number, so a released level must never change."""
    digest = sha256(PACK_FILE.read_text(encoding='utf-8').encode()).hexdigest()
    assert digest == '17ac725ce751501a685547bad64eb95f3d979292657a9289e93e15f7f58542ef'


def test_the_pack_is_made_from_the_designs():
    for made, design in zip(pack(), designs(), strict=True):
        assert (made.board, set(made.goal.parts), made.teaches) == (design.board, set(design.goal), design.teaches)
        assert made.trays[: len(design.trays)] == design.trays
        assert design.counts.items() <= made.goal.parts.items()
    assert make('eightfold', designs()[25]).level.model_dump() == level(26).model_dump()


@pytest.mark.parametrize('number', [5, 13, 23, 30, 33, 80, 90, 163])
def test_a_level_is_neither_over_at_once_nor_a_wait_for_one_piece(number):
    """These boards invite one or the other."""
    steps = hinted_steps(level(number).start)
    assert sum(steps) >= QUICKEST_WIN
    assert max(steps) <= LONGEST_STEP


@pytest.mark.slow
def test_the_export_is_the_pack_and_is_proved():
    lines = eightfold('journey', 'export').stdout.splitlines()
    assert lines == PACK_FILE.read_text(encoding='utf-8').splitlines()
    assert harness.check(lines, players=False)[:2] == ([], 200)


@pytest.mark.slow
def test_a_build_of_one_level_changes_no_other_and_reports_each_chapter(tmp_path):
    out = tmp_path / 'pack.jsonl'
    done = eightfold('journey', 'build', '--seed', 'trial', '--levels', 26, '--jobs', 1, '--out', out)
    assert done.returncode == 0, done
    assert [line.split()[0] for line in done.stdout.splitlines()[:11]] == ['chapter', *map(str, range(1, 11))]
    assert 'No people have checked them.\nPassed: 200 levels' in done.stdout
    pairs = zip(out.read_text().splitlines(), PACK_FILE.read_text().splitlines(), strict=True)
    assert [json.loads(built)['number'] for built, shipped in pairs if built != shipped] == [26]


@pytest.mark.slow
def test_a_level_whose_solution_does_not_win_is_refused():
    given = level(1).model_copy(update={'solution': level(1).solution[:-1]}).model_dump_json().encode()
    done = eightfold('journey', 'check', '-', given=given)
    assert done.returncode == 1
    assert 'Level 1: Solution' in done.stdout
    assert done.stdout.endswith('Refused.\n')


@pytest.mark.slow
@pytest.mark.parametrize(
    ('arguments', 'cause'),
    [
        (['check', '-'], 'it is empty'),
        (['check', 'no-such-pack'], 'cannot be read'),
        (['build', '--levels', '9-3'], "not '9-3'"),
        (['build', '--levels', '1,201'], "not '201'"),
        (['build', '--out', '.'], 'it is a folder'),
    ],
)
def test_bad_input_is_refused_in_a_line(arguments, cause):
    assert_refused(eightfold('journey', *arguments), cause)
