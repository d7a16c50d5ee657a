"""Screenshots on the solver's page, and screenshots of our own game."""

import base64
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from engine.blocks import Game
from engine.screenshot import MAX_BYTES, read_screenshot
from tests.support.copies import save
from tests.support.games import BOARD_A, BOARD_B, EMPTY
from tests.support.player import DESKTOP, PHONE
from tests.support.screenshots import Scene

SCENE = Scene(BOARD_A, ['#/#', '#./.#', '#.#/###'])
SQUARES_A = {(row, col) for row in range(8) for col in range(8) if BOARD_A[row][col] == '#'}
HAND_OVER = """async ([kind, encoded]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], 'shot.png'));
    const options = {bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files};
    return document.body.dispatchEvent(new (kind === 'paste' ? ClipboardEvent : DragEvent)(kind, options));
}"""


def upload(player, data):
    with player.page.expect_file_chooser() as chooser:
        player.tap(player.page.get_by_text('Read a screenshot'))
    chooser.value.set_files({'name': 'shot.png', 'mimeType': 'image/png', 'buffer': data})


@pytest.mark.parametrize('way', ['upload', 'paste', 'drop'])
def test_a_screenshot_lands_on_the_board_under_the_same_rules(mouse, way):
    mouse.open('/solve?rules=arcade&chain=3')
    data = save(SCENE.draw())
    for _ in range(2):  # the same file, a second time
        if way == 'upload':
            upload(mouse, data)
        else:
            expect(mouse['reading']).to_contain_text('Paint the board')
            browser_goes_on = mouse.page.evaluate(HAND_OVER, [way, base64.b64encode(data).decode()])
            assert not browser_goes_on  # to open the file in place of the page
        expect(mouse['reading']).to_contain_text('Read the board and 3 pieces.')
        assert mouse.squares('[data-filled]') == SQUARES_A
        expect(mouse.page).to_have_url(re.compile('tray=bar2-v,diag2-down,101-111&rules=arcade&chain=3$'))
        mouse.button('Undo').click()
        expect(mouse.page.locator('[data-filled]')).to_have_count(0)


def test_the_real_clipboard_pastes_a_picture_and_still_pastes_text(visit, server):
    mouse = visit(server.url, permissions=['clipboard-write'])
    mouse.open('/solve')
    copy = """([type, bytes]) => navigator.clipboard.write(
        [new ClipboardItem({[type]: new Blob([new Uint8Array(bytes)], {type})})])"""
    mouse.page.evaluate(copy, ['text/plain', list(b'tray: dot')])
    mouse.page.get_by_label('Position').press('ControlOrMeta+V')
    expect(mouse.page.get_by_label('Position')).to_have_value('tray: dot')
    mouse.page.get_by_label('Position').blur()
    mouse.page.evaluate(copy, ['image/png', list(save(SCENE.draw()))])
    mouse.page.keyboard.press('ControlOrMeta+V')
    expect(mouse['reading']).to_contain_text('Read the board and 3 pieces.')


def test_doubtful_squares_are_marked_until_they_are_painted(finger):
    finger.open('/solve')
    upload(finger, save(Scene(['########', *EMPTY[1:]], ['##']).draw()))
    expect(finger['reading']).to_contain_text('Check the 8 squares marked')
    finger.tap(finger.square(0, 3))
    expect(finger.page).to_have_url(re.compile('check=ef00'))
    finger.reload()
    assert finger.squares('[data-doubtful]') == finger.squares('[data-filled]') == {(0, c) for c in range(8) if c != 3}


def test_a_bad_file_names_its_cause_and_leaves_the_position(mouse):
    mouse.open('/solve?board=8000000000000000&tray=dot')
    files = {
        'No board found': save(Image.new('RGB', (400, 400))),
        'Not a PNG, JPEG or WebP': b'some words',
        'the limit is 20 MB': bytes(MAX_BYTES + 1),
        'damaged': save(SCENE.draw())[:999],
        'the limit is 40 megapixels': save(Image.new('1', (7000, 7000))),
    }
    for cause, data in files.items():
        upload(mouse, data)
        expect(mouse['reading']).to_contain_text(cause)
        assert mouse.squares('[data-filled]') == {(0, 0)}
    mouse.page.route('**/solve/screenshot', lambda route: route.abort())
    upload(mouse, save(SCENE.draw()))
    expect(mouse['reading']).to_contain_text('did not reach the server')
    mouse.square(1, 1).click()
    expect(mouse['reading']).to_contain_text('Paint the board')


def test_a_file_of_the_largest_size_is_read(mouse):
    mouse.open('/solve')
    upload(mouse, save(SCENE.draw()).ljust(MAX_BYTES, b'\0'))
    expect(mouse['reading']).to_contain_text('Read the board and 3 pieces.')


SCREENS = {
    'phone': PHONE | {'viewport': {'width': 390, 'height': 664}, 'device_scale_factor': 2},
    'sideways': PHONE | {'viewport': {'width': 844, 'height': 390}, 'device_scale_factor': 2},
    'desktop': DESKTOP,
}
GAMES = [
    Game.from_rows(BOARD_A, ['bar2-v', 'rect3x3', 'bar5-h']),  # two are dead, and grey
    Game.from_rows([row.replace('#', paint) for row, paint in zip(BOARD_B, 'abcdefga', strict=True)], [None, 'dot']),
    Game.from_rows(['#.......', *EMPTY[1:]], ['diag2-up', 'dot', 'rect2x2'], 'arcade'),
]


def screenshot(player):
    # Ending the animations would show the message about a slow start, unless the server has taken it away.
    expect(player.page.locator('#failures')).to_have_count(0)
    return player.page.screenshot(animations='disabled')


@pytest.mark.parametrize('screen', SCREENS)
@pytest.mark.parametrize('theme', ['light', 'dark'])
def test_our_own_game_is_read(visit, server, screen, theme):
    player = visit(server.url, SCREENS[screen], color_scheme=theme, reduced_motion='reduce')
    for game in GAMES:
        player.open(server.set_position(player.id, game.model_copy(update={'played': 3})))
        reading = read_screenshot(screenshot(player))
        assert list(reading.board) == [re.sub('[a-g]', '#', row) for row in game.rows]
        assert list(reading.tray) == [piece.shape.drawing for piece in game.tray if piece]

    newcomer = visit(server.url, SCREENS[screen], color_scheme=theme, reduced_motion='reduce')
    newcomer.open('/')  # the card that teaches the game lies over the board
    reading = read_screenshot(screenshot(newcomer))
    assert (list(reading.board), reading.tray) == (EMPTY, ('##/##', '#/#/#', '##/##'))
