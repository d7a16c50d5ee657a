"""Pieces wherever games put them, and what the reader says when it is not sure of them."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from engine.screenshot import read_screenshot
from engine.screenshot.grid import GridBox
from engine.screenshot.piece import read_piece
from engine.screenshot.pixels import Box
from engine.screenshot.tray import read_tray
from tests.support.games import BOARD_A
from tests.support.pictures.copies import save
from tests.support.pictures.screenshots import FINE, KINDS, TILES, Scene

PIECES = ('##/#.', '#', '####')
# The middle of each piece, down and across, in squares from the board's corner.
LAYOUTS = {
    'a row to the right': [(4, 10), (4, 13.5), (4, 17)],
    'a row to the left': [(6, -9), (6, -5.5), (6, -2)],
    'a row above': [(-2, 1), (-2, 4), (-2, 7)],
    'a wide row below': [(10, -2), (10, 4), (10, 10)],
    'a column to the left': [(1, -2.5), (4, -2.5), (7, -2.5)],
    'a column below': [(10, 4), (13, 4), (16, 4)],
    'a column above': [(-8, 4), (-5, 4), (-2, 4)],
}


def draw(pieces, places, tile='bevel'):
    """A board with pieces around it, and where its squares are."""
    scene = Scene(BOARD_A, [], tile=tile)
    rows, cols = zip((0, 0), (8, 8), *places, strict=True)
    top, left, pitch = min(rows) - 2, min(cols) - 2, scene.pitch * FINE
    size = round((max(cols) + 2 - left) * pitch), round((max(rows) + 2 - top) * pitch)
    picture = Image.new('RGB', size, scene.ground)
    pen = ImageDraw.Draw(picture)
    scene.draw_board(pen, -left * pitch, -top * pitch)
    for piece, (row, col) in zip(pieces, places, strict=True):
        if piece:
            scene.draw_piece(picture, piece, (col - left) * pitch, (row - top) * pitch, scene.colours[1])
    return picture.reduce(FINE), GridBox(-left * scene.pitch, -top * scene.pitch, scene.pitch)


@pytest.mark.parametrize(('number', 'layout'), list(enumerate(LAYOUTS)))
def test_pieces_are_found_in_a_row_or_a_column_on_any_side(number, layout):
    assert read_tray(*draw(PIECES, LAYOUTS[layout], TILES[number % 4])) == (PIECES, False)


@pytest.mark.parametrize('pieces', [(None, '##/#.', '####'), ('##/#.', None, '####'), (None, None, '####')])
def test_a_row_beside_the_board_may_have_gaps(pieces):
    assert read_tray(*draw(pieces, LAYOUTS['a row to the right'])).drawings == tuple(filter(None, pieces))


def test_pieces_out_of_line_are_found_and_doubtful():
    pieces = ('##/#.', '###', '#/#/#')
    assert read_tray(*draw(pieces, [(2, 10), (2, 13), (6, 11.5)])) == (pieces, True)


def test_a_fourth_piece_makes_the_tray_doubtful():
    assert read_tray(*draw([*PIECES, '##/##'], [(10, 1), (10, 4), (10, 7), (13, 7)])).doubtful


def test_a_piece_at_the_edge_of_the_picture_is_doubtful():
    picture, grid = draw(PIECES, LAYOUTS['a row to the right'])
    assert read_tray(picture.crop((0, 0, grid.box(0, 0, 17.45, 0).right, picture.height)), grid).doubtful


def test_something_unread_among_the_pieces_is_doubtful():
    picture, grid = draw(['##/#.', None, '####'], [(10, 1), (10, 4), (10, 7)])
    assert not read_tray(picture, grid).doubtful
    ImageDraw.Draw(picture).ellipse(grid.box(3.2, 9.5, 4.8, 10.5), 'white')
    assert read_tray(picture, grid) == (('##/#.', '####'), True)


def tray_of(scene, picture=None):
    return read_tray(picture or scene.draw(), GridBox(*scene.corner(0, 0), scene.pitch))


@pytest.mark.parametrize('seed', range(4))
@pytest.mark.parametrize('kind', KINDS)
def test_small_many_coloured_and_labelled_pieces_are_read_from_a_jpeg(kind, seed):
    scene = Scene.of_kind(kind, seed)
    assert tray_of(scene, Image.open(BytesIO(save(scene.draw(), 'JPEG', quality=70)))).drawings == scene.pieces


@pytest.mark.parametrize('side', ['above', 'left', 'below', 'corner'])
@pytest.mark.parametrize('hollow', [False, True])
def test_a_letter_that_touches_a_piece_is_no_part_of_it(side, hollow):
    scene = Scene(BOARD_A, PIECES, 'inked', shadow=False, sideways=True, labels='ABD', label_side=side, hollow=hollow)
    assert tray_of(scene) == (PIECES, False)


@pytest.mark.parametrize('tile', [*TILES, 'inked', 'gem'])
def test_the_hole_in_a_ring_is_no_tile(tile):
    scene = Scene(BOARD_A, ['###/#.#/###', '###/###/###', None], tile, motley=True)
    assert tray_of(scene).drawings == scene.pieces


@pytest.mark.parametrize('size', [18, 28, 40])
def test_a_row_of_noughts_is_no_piece(size):
    scene = Scene(BOARD_A, [])
    picture = scene.draw()
    ImageDraw.Draw(picture).text(scene.corner(9.5, 1), 'Good 2000', 'white', ImageFont.load_default(size))
    assert tray_of(scene, picture).drawings == ()


def test_the_score_across_the_board_from_a_lone_piece_raises_no_doubt():
    reading = read_screenshot(save(Scene(BOARD_A, ['##/#.', None, None]).draw()))
    assert (reading.tray, reading.doubtful_tray) == (('##/#.',), False)


@pytest.mark.parametrize('pieces', [(), ('#',), ('##',)])
@pytest.mark.parametrize('place', [(-2.4, 0.2), (-0.6, -3), (-0.6, 11)])
def test_a_logo_of_small_tiles_is_no_piece(pieces, place):
    picture, grid = draw([None, *pieces], [place, *[(10, 1), (10, 4), (10, 7)][: len(pieces)]])
    logo, middle = Scene(BOARD_A, [], 'flat', tray_scale=0.18, shadow=False), grid.box(*place[::-1], 0, 0)
    picture = picture.resize((picture.width * FINE, picture.height * FINE))
    logo.draw_piece(picture, '###/#.#/###', middle.left * FINE, middle.top * FINE, logo.colours[1])
    assert read_tray(picture.reduce(FINE), grid).drawings == pieces


@pytest.mark.parametrize('lighter', [0, 14])
def test_bevelled_tiles_of_nearly_the_colour_of_the_ground_are_read(lighter):
    pieces = ('###/###/###', '.#/##/#.', '###/###')
    scene = Scene(BOARD_A, pieces, 'shaded', ground=(75,) * 3, colours=((75 + lighter,) * 3,))
    assert tray_of(scene).drawings == pieces


def test_a_bright_stripe_does_not_hide_a_dull_face():
    pieces = ('##/##', '###/###', '##')
    scene = Scene(BOARD_A, pieces, 'striped', ground=(30, 32, 62), colours=((64, 65, 92),), shadow=False)
    assert tray_of(scene).drawings == pieces


def test_a_face_that_the_outline_leaves_open_is_still_a_tile():
    picture, blob = Image.new('RGB', (40, 100), 'navy'), np.zeros((100, 40), dtype=bool)
    for top in range(10, 90, 20):
        ImageDraw.Draw(picture).rectangle((10, top, 29, top + 19), 'lime', 'green', width=2)
    blob[8:92, 8:32] = True
    blob[73:, 13:27] = False
    assert read_piece(picture, Box(0, 0, 40, 100), blob, np.float32([0, 0, 128])).drawing == '#/#/#/#'
