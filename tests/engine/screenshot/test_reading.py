"""The reader, on pictures that are drawn here. Our own game is in tests/solver/browser/test_pictures.py."""

import pickle
import random
import struct
import subprocess
import sys
import zlib
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from engine.blocks import COMMON_SHAPES
from engine.screenshot import MAX_BYTES, ScreenshotError, ScreenshotFault, read_screenshot
from engine.screenshot.pixels import label
from tests.support.games import BOARD_A, EMPTY
from tests.support.hosts.server import ROOT
from tests.support.pictures.copies import COPIES, save
from tests.support.pictures.screenshots import TILES, Scene, mix, random_board

pytestmark = pytest.mark.slow

SCENE = Scene(BOARD_A, ['#../.#./..#', '#', '###/#..'])


def position(data):
    reading = read_screenshot(data)
    return list(reading.board), reading.tray


def refusal(data):
    with pytest.raises(ScreenshotError) as caught:
        read_screenshot(data)
    return str(caught.value)


@pytest.mark.parametrize('seed', range(24))
def test_it_reads_themes_and_layouts_made_at_random(seed):
    scene = Scene.at_random(seed)
    assert position(save(scene.draw())) == (scene.board, scene.pieces)


def test_it_reads_every_common_shape_and_some_others():
    drawings = [
        *(shape.drawing for shape in COMMON_SHAPES.values()),
        '#.#/###',
        '###/#.#/###',
        '.#./###/.#.',
        '####/#...',
    ]
    for start in range(0, len(drawings), 3):
        scene = Scene(EMPTY, drawings[start : start + 3], tile=TILES[start % 4])
        assert position(save(scene.draw())) == (EMPTY, scene.pieces)


@pytest.mark.parametrize('copy', COPIES)
def test_an_altered_copy_reads_the_same(copy):
    assert position(COPIES[copy](SCENE.draw())) == (BOARD_A, SCENE.pieces)


@pytest.mark.parametrize('scale', [0.28, 0.55, 0.8])
def test_the_tray_may_have_any_scale(scale):
    scene = Scene(BOARD_A, ['##/##', '#', '#/#/#'], tray_scale=scale)
    assert position(save(scene.draw()))[1] == scene.pieces


@pytest.mark.parametrize('tray', [[None, '#', None], [None, None, '##'], [None, None, None]])
def test_played_pieces_are_not_made_up_from_the_score_or_an_advertisement(tray):
    scene = Scene(BOARD_A, tray)
    assert position(save(scene.draw())) == (BOARD_A, scene.pieces)


@pytest.mark.parametrize('tile', TILES)
def test_a_board_nearly_filled_with_one_colour_is_not_read_inside_out(tile):
    board = random_board(random.Random(1), 1)
    assert position(save(Scene(board, ['##'], tile=tile, colours=[(200, 90, 130)]).draw()))[0] == board


def test_a_score_floating_over_squares_is_read_through_and_marked():
    picture = SCENE.draw()
    x, y = SCENE.corner(2.5, 1.5)
    ImageDraw.Draw(picture).text((x, y), '+270', 'white', ImageFont.load_default(40), anchor='mm', stroke_width=1)
    reading = read_screenshot(save(picture))
    assert list(reading.board) == BOARD_A
    assert (2, 1) in reading.doubtful
    assert {row for row, _ in reading.doubtful} == {2}
    assert read_screenshot(save(SCENE.draw())).doubtful == ()


def test_squares_under_a_card_are_doubtful_and_not_taken_for_tiles():
    picture = Scene(EMPTY, ['##']).draw()
    ImageDraw.Draw(picture).rounded_rectangle([SCENE.corner(2.9, 1.9), SCENE.corner(5.1, 6.1)], 9, 'white')
    reading = read_screenshot(save(picture))
    assert list(reading.board) == EMPTY
    assert set(reading.doubtful) == {(row, col) for row in (3, 4) for col in range(2, 6)}


def test_a_full_line_is_doubtful():
    reading = read_screenshot(save(Scene(['########', *EMPTY[1:]], ['#']).draw()))
    assert reading.doubtful == tuple((0, col) for col in range(8))


def graph_paper():
    picture = Image.new('RGB', (600, 600), 'white')
    for at in range(0, 600, 40):
        ImageDraw.Draw(picture).line([(at, 0), (at, 600)], 'grey')
        ImageDraw.Draw(picture).line([(0, at), (600, at)], 'grey')
    return picture


def prose():
    picture = Image.new('RGB', (600, 900), 'white')
    ImageDraw.Draw(picture).text(
        (9, 9), 'No board is on this page at all.\n\n' * 9, 'black', ImageFont.load_default(30)
    )
    return picture


NO_BOARDS = {
    'blank': lambda: Image.new('RGB', (500, 900), 'white'),
    'noise': lambda: Image.frombytes('RGB', (500, 500), random.Random(0).randbytes(750_000)),
    'prose': prose,
    'graph paper': graph_paper,
    'seven rows': lambda: Scene(BOARD_A[:7], ['##']).draw(),
    'nine rows': lambda: Scene([*BOARD_A, '#.......'], ['##']).draw(),
    'cut off': lambda: SCENE.draw().crop((0, 0, 540, SCENE.corner(6, 0)[1])),
    'askew': lambda: SCENE.draw().rotate(10),
    'tiny': lambda: Image.new('RGB', (1, 1)),
    'a ribbon': lambda: Image.new('RGB', (16_000, 80)),
}


@pytest.mark.parametrize('kind', NO_BOARDS)
def test_a_picture_with_no_board_says_so(kind):
    assert refusal(save(NO_BOARDS[kind]())).startswith('no board found')


@pytest.mark.parametrize('seed', range(6))
@pytest.mark.parametrize('size', [9, 10])
def test_a_larger_board_is_refused_as_one(size, seed):
    with pytest.raises(ScreenshotError, match='the board is larger than 8×8') as caught:
        read_screenshot(save(Scene.of_size(size, seed).draw(), 'JPEG', quality=70))
    assert caught.value.fault is ScreenshotFault.OTHER_BOARD


def test_eight_rows_of_a_larger_board_with_faint_lines_are_not_taken_for_a_board():
    scene = Scene.of_size(10, 8046)
    faint = mix(scene.hole, (0, 0, 0) if sum(scene.hole) > 380 else (255, 255, 255), 0.04)
    assert refusal(save(replace(scene, line=faint).draw())).startswith('the board is larger')


def sixteen_bits(picture):
    return save(Image.fromarray(np.asarray(picture.convert('L')).astype(np.uint16) * 257))


def turned(picture):
    exif = Image.Exif()
    exif[0x0112] = 6  # "show this turned a quarter clockwise"
    return save(picture.rotate(90, expand=True), 'JPEG', exif=exif)


FILES = {
    'palette': lambda picture: save(picture.quantize(128)),
    'alpha': lambda picture: save(picture.convert('RGBA')),
    '16 bits': sixteen_bits,
    'CMYK': lambda picture: save(picture.convert('CMYK'), 'JPEG'),
    'turned by its metadata': turned,
    'animated': lambda picture: save(picture, 'WEBP', save_all=True, append_images=[picture.rotate(5)], method=0),
    'large PNG': lambda picture: save(picture.resize((2100, 4200))),
    'large JPEG': lambda picture: save(picture.resize((2100, 4200)), 'JPEG'),
    'large WebP': lambda picture: save(picture.resize((2100, 4200)), 'WEBP', method=0),
}


@pytest.mark.parametrize('kind', FILES)
def test_every_kind_of_file_is_read(kind):
    assert position(FILES[kind](SCENE.draw())) == (BOARD_A, SCENE.pieces)


def png_header(width, height):
    """A file that claims a size and holds no pixels, so decoding it would end in another error."""
    chunks = [b'IHDR' + struct.pack('>IIBBBBB', width, height, 8, 2, 0, 0, 0), b'IDAT']
    return b'\x89PNG\r\n\x1a\n' + b''.join(
        struct.pack('>I', len(chunk) - 4) + chunk + struct.pack('>I', zlib.crc32(chunk)) for chunk in chunks
    )


def test_too_much_is_refused_before_it_is_decoded():
    assert 'damaged' in refusal(png_header(8000, 5000))
    for width, height in ((8000, 5001), (10_000, 10_000), (60_000, 60_000)):
        assert '40 megapixels' in refusal(png_header(width, height))
    assert '16,384 pixels' in refusal(png_header(400_000, 100))
    assert '20 MB' in refusal(png_header(100, 100).ljust(MAX_BYTES + 1))


def test_the_forms_that_take_most_memory_to_decode_have_lower_limits():
    small = Image.new('RGB', (99, 99))
    jpeg = save(small, 'JPEG', progressive=True, subsampling=0)
    assert '28 megapixels' in refusal(jpeg.replace(struct.pack('>HH', 99, 99), struct.pack('>HH', 6000, 6000), 1))
    lossless = bytearray(save(small, 'WEBP', lossless=True))
    lossless[21:25] = struct.pack('<I', 6999 | 6999 << 14)
    assert '40 megapixels' in refusal(bytes(lossless))


def test_other_files_are_refused():
    for data in (b'', b'tray: dot', save(SCENE.draw(), 'GIF'), save(SCENE.draw(), 'BMP')):
        assert refusal(data) == 'not a PNG, JPEG or WebP picture'


@pytest.mark.parametrize('form', ['PNG', 'JPEG', 'WEBP'])
def test_a_damaged_file_is_refused_or_read_and_never_crashes(form):
    picture, dice = Image.linear_gradient('L').resize((90, 90)), random.Random(form)
    exif = Image.Exif()
    exif[0x0112] = 3
    whole = save(picture, form, exif=exif)
    assert 'damaged' in refusal(whole[: len(whole) // 2])
    for _ in range(60):
        data = bytearray(whole)
        data[dice.randrange(12, min(len(data), 300))] = dice.randrange(256)
        assert refusal(bytes(data))


def test_regions_are_told_apart_however_they_wind():
    rows = ['#.#.#..#', '#.#.#...', '#####.#.', '.......#']
    numbers = label(np.array([[mark == '#' for mark in row] for row in rows]))
    assert sorted(np.bincount(numbers.ravel())[1:]) == [1, 1, 1, 11]


def test_answers_can_cross_from_the_worker():
    reading = read_screenshot(save(SCENE.draw()))
    assert pickle.loads(pickle.dumps(reading)) == reading


def test_the_server_loads_neither_pillow_nor_numpy_for_it():
    code = 'import sys, ui.solver.routes, ui.cli.solve; print({"PIL", "numpy", "pyvips"} & set(sys.modules))'
    done = subprocess.run([sys.executable, '-c', code], cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.stdout == 'set()\n', done.stderr
