"""`eightfold read`, and `eightfold solve` on pictures."""

import json

import pytest
from PIL import Image

from tests.support.games import BOARD_A, EMPTY
from tests.support.hosts.command import assert_refused, eightfold
from tests.support.pictures.copies import save
from tests.support.pictures.screenshots import Scene

pytestmark = pytest.mark.slow

SCENE = Scene(BOARD_A, ['#/#', None, '#./.#'])


@pytest.fixture
def shot(tmp_path):
    path = tmp_path / 'shot.png'
    SCENE.draw().save(path)
    return path


def test_read_prints_a_line_of_json_for_each_image(shot):
    done = eightfold('read', shot, '-', '--json', given=save(Scene(EMPTY, []).draw(), 'JPEG'))
    assert (done.returncode, done.stderr) == (0, '')
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {'board': BOARD_A, 'tray': ['#/#', '#./.#']},
        {'board': EMPTY, 'tray': []},
    ]


def test_solve_reads_what_read_prints_and_the_image_itself(shot):
    text = eightfold('read', shot, shot).stdout
    assert text.splitlines()[:9] == [*BOARD_A, 'tray: #/# #./.#']
    from_text = eightfold('solve', '-', '--json', given=text.encode()).stdout
    assert [json.loads(line)['placed'] for line in from_text.splitlines()] == [2, 2]
    assert eightfold('solve', shot, '-', '--json', given=shot.read_bytes()).stdout == from_text


def test_doubtful_squares_are_named_apart_from_the_position():
    done = eightfold('read', '-', given=save(Scene(['########', *EMPTY[1:]], ['##']).draw()))
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, 'tray: ##')
    assert 'check these squares (row,column from 0): 0,0 0,1' in done.stderr


def test_doubtful_pieces_are_named_too():
    scene = Scene(EMPTY, ['##', '#', '#/#/#/#'])
    done = eightfold('read', '-', given=save(scene.draw().crop((0, 0, scene.width, scene.corner(10.65, 0)[1]))))
    assert (done.returncode, done.stderr.count('check the pieces')) == (0, 1)


def test_a_bad_image_is_refused_in_one_line_with_no_partial_output(shot, tmp_path):
    Image.new('RGB', (300, 300)).save(tmp_path / 'blank.png')
    done = eightfold('read', shot, tmp_path / 'blank.png')
    assert_refused(done, 'blank.png', 'no board found')
    assert done.stdout == ''
    assert_refused(eightfold('read', tmp_path / 'gone.png'), 'gone.png', 'cannot be read')
    assert_refused(eightfold('read', '-', given=b'words'), 'standard input', 'not a PNG, JPEG or WebP')
    assert_refused(eightfold('solve', '-', given=save(Scene(EMPTY, []).draw())), 'no pieces')


@pytest.mark.parametrize('side', [100, 1000], ids=['small', 'larger than any text'])
def test_solve_names_the_formats_that_it_reads_for_a_picture_in_another(side):
    assert_refused(eightfold('solve', '-', given=save(Image.new('RGB', (side, side)), 'BMP')), 'PNG, JPEG or WebP')


def test_a_larger_board_is_refused_in_a_picture_and_as_the_rules_for_one(shot):
    for command in 'read', 'solve':
        assert_refused(eightfold(command, '-', given=save(Scene.of_size(9, 0).draw())), 'larger than 8×8', 'as text')
    assert_refused(eightfold('solve', shot, '--rules', 'ten'), 'ten is played on 10×10', 'only pictures of 8×8')
