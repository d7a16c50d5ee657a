import json

import pytest
from pydantic import ValidationError
from typer.testing import CliRunner

from engine.pipeline import build
from engine.pipeline.folder import publish
from engine.pipeline.report import Export
from engine.pipeline.workers import BuildError
from engine.words import LEVEL_COUNT, Level, dictionary, load_daily, load_level
from tests.engine.pipeline.sample import WORDS, sample
from ui.cli.pack import pack

pytestmark = pytest.mark.slow


def run(*arguments, **options):
    return CliRunner().invoke(pack, [str(argument) for argument in arguments], **options)


def build_in(folder, scowl, *options):
    result = run('build', '--levels', 3, '--scowl', scowl, '--out', folder / 'out', '--work', folder / 'work', *options)
    assert result.exit_code == 0, result.output
    return {path.name: path.read_bytes() for path in (folder / 'out').iterdir()}


def assert_refused_in_one_line(result, cause):
    assert (result.exit_code, result.stdout) == (2, '')
    assert result.stderr.count('\n') == 1
    assert cause in result.stderr


@pytest.fixture(scope='module')
def built(scowl, tmp_path_factory):
    folder = tmp_path_factory.mktemp('built')
    return folder, build_in(folder, scowl, '--jobs', 1)


def test_the_plan_has_392_levels_in_56_sizes():
    jobs = [job for wave in build.plan() for job in wave]
    assert (len(set(jobs)), len({job[:2] for job in jobs})) == (LEVEL_COUNT, 56)


def test_a_built_pack_has_its_notice_and_passes_the_check(built):
    folder, files = built
    assert set(files) == {'levels.jsonl', 'catalogue.csv', 'dictionary.txt', 'SCOWL-NOTICE.txt'}
    result = run('check', folder / 'out', '--jobs', 1)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, 'Passed.')


def test_the_pack_depends_on_the_seed_and_not_on_the_cores(built, scowl, tmp_path):
    assert build_in(tmp_path, scowl, '--jobs', 2) == built[1]
    assert build_in(tmp_path, scowl, '--jobs', 1, '--seed', 'other')['levels.jsonl'] != built[1]['levels.jsonl']


def test_a_build_resumes_and_redoes_only_what_was_lost(built, scowl, monkeypatch):
    folder, files = built
    lost, cut_short, _ = sorted(folder.glob('work/*/*.level.json'))
    lost.unlink()
    cut_short.write_bytes(cut_short.read_bytes()[:40])
    designed, design = [], build.design
    monkeypatch.setattr(build, 'design', lambda *arguments: designed.append(arguments) or design(*arguments))
    monkeypatch.setattr(build, 'fill', lambda *_: pytest.fail('a grid was filled again'))
    assert build_in(folder, scowl, '--jobs', 1) == files
    assert len(designed) == 2


def test_a_pack_that_fails_is_not_written(tmp_path):
    level = Level(**sample(moved={'we': (-1.28, 1)}).model_dump())
    with pytest.raises(BuildError, match='level 1: Overlap'):
        publish([level], WORDS, tmp_path / 'out', jobs=1)
    assert not (tmp_path / 'out').exists()


def test_build_names_what_stops_it(scowl, tmp_path):
    assert_refused_in_one_line(run('build', '--scowl', tmp_path), 'SCOWL is missing')
    assert_refused_in_one_line(run('build', '--levels', 0), '--levels')
    (tmp_path / 'file').touch()
    assert_refused_in_one_line(run('build', '--scowl', scowl, '--work', tmp_path / 'file'), 'cannot be written')


def test_every_shipped_layout_passes_and_a_sample_is_proved_fair_again():
    """Digests guard all that fairness rests on, but not the layouts. `eightfold pack check` proves every level."""
    result = run('check', '--prove', 3, '--jobs', 1)
    lines = result.stdout.splitlines()
    assert (result.exit_code, lines[-1]) == (0, 'Passed.')
    assert lines.index('') == 1 + 2 * LEVEL_COUNT
    assert 'Levels: 392. Sizes: 56. Proved fair: 3.' in lines
    assert 'Dailies: 371. Sizes: 7. Proved fair: 3.' in lines
    stored, dealt = (float(line.split()[2]) for line in lines if line.startswith(('stored both', 'dealer both')))
    assert stored >= 0.92
    assert stored > dealt


def test_the_export_has_the_published_form_and_can_be_checked():
    exported = json.loads(run('export').stdout)
    assert set(exported) == {'words', 'levels', 'dailies'}
    assert exported['words'] == sorted(dictionary())
    assert [level['number'] for level in exported['levels']] == list(range(1, LEVEL_COUNT + 1))
    for level in exported['levels'][0], exported['dailies'][0]:
        assert set(level) == {'number', 'letters', 'blocks', 'target', 'layouts', 'entries'}
    assert exported['levels'][0]['entries'][::3] == [[0, 0, 'across', 3], [0, 0, 'down', 3]]
    assert len(exported['dailies']) >= 366
    some = json.dumps(exported | {'levels': exported['levels'][:3], 'dailies': exported['dailies'][:2]})
    assert run('check', '-', '--jobs', 1, input=some).exit_code == 0


def test_check_says_which_rule_a_file_breaks(tmp_path):
    level = sample('landscape', {'im': (0, -1)}).model_dump()
    (tmp_path / 'pack.json').write_text(json.dumps({'words': sorted(WORDS), 'levels': [level]}))
    result = run('check', tmp_path / 'pack.json', '--jobs', 1)
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-2:] == [
        'level 1: Clearance: landscape: 2 cells are within 0.28 of the grid',
        'Refused.',
    ]


def test_check_reports_a_damaged_line_and_judges_the_rest(built, tmp_path):
    for name, content in built[1].items():
        (tmp_path / name).write_bytes(content.replace(b'{"number":2,', b'\xff'))
    result = run('check', tmp_path, '--jobs', 1)
    assert result.exit_code == 1
    assert 'line 2: Damaged' in result.stdout
    assert 'Levels: 2.' in result.stdout


@pytest.mark.parametrize('text', ['', '[]', '{"words": [], "levels": []}', '{"words": [], "levels": [{"number": 1}]}'])
def test_check_refuses_what_is_no_pack(text):
    assert_refused_in_one_line(run('check', '-', input=text), 'standard input: not a pack')


def test_check_refuses_what_is_not_there(tmp_path):
    assert_refused_in_one_line(run('check', tmp_path / 'none.json'), 'cannot be read')
    assert_refused_in_one_line(run('check', tmp_path), 'cannot be read')


def test_a_pack_exported_before_there_were_entries_or_dailies_still_passes():
    levels = [load_level(number).model_dump(exclude={'difficulty', 'entries'}) for number in (1, 2, 27)]
    result = run('check', '-', '--jobs', 1, input=json.dumps({'words': sorted(dictionary()), 'levels': levels}))
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, 'Passed.')


def test_check_names_a_daily_that_breaks_a_rule():
    daily = load_daily(1).model_dump() | {'target': 1}
    text = json.dumps({'words': sorted(dictionary()), 'levels': [load_level(1).model_dump()], 'dailies': [daily]})
    result = run('check', '-', '--jobs', 1, '--prove', 0, input=text)
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-2].startswith('daily 1: Target')


@pytest.mark.parametrize('field', ['words', 'levels', 'dailies', 'letters', 'blocks', 'entries', 'layouts'])
def test_a_long_list_of_the_wrong_type_makes_one_error_and_not_one_for_each(field):
    wrong = {str(number): 0 for number in range(1000)} if field == 'layouts' else [0] * 30
    level = sample().model_dump() | {field: wrong}
    with pytest.raises(ValidationError) as caught:
        Export.model_validate_json(json.dumps({'words': [], 'levels': [level]} | {field: wrong}))
    assert caught.value.error_count() == 1


def test_check_refuses_megabytes_of_wrongly_typed_words():
    text = '{"words": [' + '0,' * 1_000_000 + '0], "levels": []}'
    assert_refused_in_one_line(run('check', '-', input=text), 'words.0: Input should be a valid string')


def test_check_refuses_a_level_of_170_blocks_and_gives_up_at_once_on_one_of_16():
    def singles(level):
        blocks = [[(row, col)] for row in range(level.rows) for col in range(level.cols)]
        return json.dumps({'words': [], 'levels': [level.model_dump() | {'blocks': blocks}]})

    assert_refused_in_one_line(run('check', '-', input=singles(load_level(263))), 'at most 40 items')
    assert 'Fair: unproved' in run('check', '-', '--jobs', 1, input=singles(load_level(19))).stdout


def test_dailies_are_built_beside_the_kept_levels(scowl, tmp_path):
    folders = '--out', tmp_path / 'out', '--work', tmp_path / 'work'
    result = run('build', '--keep-levels', '--levels', 2, '--dailies', 1, '--scowl', scowl, '--jobs', 1, *folders)
    assert result.exit_code == 0, result.output
    assert 'Dailies: 1. Sizes: 1. Proved fair: 1.' in result.stdout
    daily = Level.model_validate_json((tmp_path / 'out' / 'dailies.jsonl').read_text())
    assert (daily.number, daily.rows, daily.cols, len(daily.entries) >= 12) == (1, 7, 5, True)
    kept = Level.model_validate_json((tmp_path / 'out' / 'levels.jsonl').read_text().splitlines()[1])
    assert kept == load_level(2)
