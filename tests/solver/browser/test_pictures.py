"""Screenshots on the solver's page, and screenshots of our own game."""

import base64
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from engine.blocks import RULE_SETS, Game
from engine.screenshot import MAX_BYTES, ScreenshotError, read_screenshot
from tests.support.games import BOARD_A, BOARD_B, EMPTY
from tests.support.pictures.copies import save
from tests.support.pictures.screenshots import Scene
from tests.support.player import DESKTOP, PHONE

SCENE = Scene(BOARD_A, ['#/#', '#./.#', '#.#/###'])
SQUARES_A = {(row, col) for row in range(8) for col in range(8) if BOARD_A[row][col] == '#'}
HAND_OVER = """async ([kind, encoded]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))], 'shot.png'));
    const options = {bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files};
    return document.body.dispatchEvent(new (kind === 'paste' ? ClipboardEvent : DragEvent)(kind, options));
}"""


def upload(player, data):
    """`data` is bytes or a path. Playwright takes over ten seconds to hand over 20 MB as bytes."""
    with player.page.expect_file_chooser() as chooser:
        player.tap(player.page.get_by_text('Use a screenshot', exact=True))
    chooser.value.set_files(
        data if isinstance(data, Path) else {'name': 'shot.png', 'mimeType': 'image/png', 'buffer': data}
    )


@pytest.mark.parametrize('way', ['upload', 'paste', 'drop'])
def test_a_screenshot_lands_on_the_board_under_the_same_rules(mouse, way):
    mouse.open('/solve?rules=arcade&chain=3')
    data = save(SCENE.draw())
    for _ in range(2):  # the same file, a second time
        if way == 'upload':
            upload(mouse, data)
        else:
            expect(mouse['reading']).to_contain_text('Tap squares to fill them')
            browser_goes_on = mouse.page.evaluate(HAND_OVER, [way, base64.b64encode(data).decode()])
            assert not browser_goes_on  # to open the file in place of the page
        expect(mouse['reading']).to_contain_text('Found the board and 3 pieces.')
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
    mouse.page.get_by_label('The board as text').press('ControlOrMeta+V')
    expect(mouse.page.get_by_label('The board as text')).to_have_value('tray: dot')
    mouse.page.get_by_label('The board as text').blur()
    mouse.page.evaluate(copy, ['image/png', list(save(SCENE.draw()))])
    mouse.page.keyboard.press('ControlOrMeta+V')
    expect(mouse['reading']).to_contain_text('Found the board and 3 pieces.')


def test_doubtful_squares_are_marked_until_they_are_painted(finger):
    finger.open('/solve')
    upload(finger, save(Scene(['########', *EMPTY[1:]], ['##']).draw()))
    expect(finger['reading']).to_contain_text('Check the 8 squares marked')
    finger.tap(finger.square(0, 3))
    expect(finger.page).to_have_url(re.compile('check=ef00'))
    finger.reload()
    assert finger.squares('[data-doubtful]') == finger.squares('[data-filled]') == {(0, c) for c in range(8) if c != 3}


def test_a_bad_file_names_its_cause_and_leaves_the_position(mouse, tmp_path):
    too_large = tmp_path / 'shot.png'
    too_large.write_bytes(bytes(MAX_BYTES + 1))
    mouse.open('/solve?board=8000000000000000&tray=dot')
    files = {
        'No board found': save(Image.new('RGB', (400, 400))),
        'We only read pictures of 8×8 boards': save(Scene.of_size(10, 0).draw()),
        'not a PNG, JPEG or WebP': b'some words',
        'the limit is 20 MB': too_large,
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
    expect(mouse['reading']).to_contain_text('Tap squares to fill them')


def test_an_answer_that_is_not_the_readers_gets_its_own_cause(mouse):
    mouse.open('/solve?tray=dot')
    mouse.page.route('**/solve/screenshot', lambda route: route.fulfill(status=500, body='Internal Server Error'))
    upload(mouse, b'picture')
    expect(mouse['reading']).to_contain_text('The server had a problem (error 500)')


@pytest.mark.parametrize('then', ['another screenshot', 'Clear'])
def test_a_slow_screenshot_does_not_overwrite_what_was_chosen_after_it(mouse, then):
    mouse.open('/solve?tray=dot')
    slow = []
    mouse.page.route('**/solve/screenshot', lambda route: slow.append(route), times=1)
    upload(mouse, save(SCENE.draw()))
    expect(mouse['reading']).to_contain_text('Reading the picture')
    with mouse.page.expect_event('requestfailed'):  # the browser has given it up, so no answer can come
        if then == 'Clear':
            mouse.button('Clear').click()
        else:
            upload(mouse, save(Scene(EMPTY, ['##']).draw()))
    expect(mouse.page).to_have_url(re.compile('/solve$' if then == 'Clear' else r'/solve\?tray=bar2-h$'))
    expect(mouse['reading']).to_contain_text('Tap squares' if then == 'Clear' else 'Found the board and 1 piece.')


@pytest.mark.parametrize('chooses', [True, False], ids=['chosen', 'cancelled'])
def test_the_photo_picker_may_outlast_the_page(visit, own_server, chooses):
    finger = visit(own_server.url, PHONE)
    finger.open('/solve?rules=arcade')
    with finger.page.expect_file_chooser() as chooser:
        finger.tap(finger.page.get_by_text('Use a screenshot', exact=True))
    finger.page.evaluate('void socket.on("connect_error", (error) => (window.lastError = error.message))')
    own_server.kill()  # which deletes the page, as half a minute with no socket does
    own_server.start()
    finger.page.wait_for_function('window.lastError === "Implicit handshake failed"', timeout=60_000)
    with finger.page.expect_event('load'):
        if chooses:
            chooser.value.set_files({'name': 'shot.png', 'mimeType': 'image/png', 'buffer': save(SCENE.draw())})
        else:
            finger['screenshot'].dispatch_event('cancel')
    finger.connected()
    expect(finger['reading']).to_contain_text('Found the board and 3 pieces.' if chooses else 'Tap squares')
    assert finger.squares('[data-filled]') == (SQUARES_A if chooses else set())
    expect(finger.page).to_have_url(re.compile('rules=arcade$'))
    finger.page.wait_for_function('!sessionStorage.eightfold_upload')


def test_a_file_of_the_largest_size_is_read(mouse, tmp_path):
    largest = tmp_path / 'shot.png'
    largest.write_bytes(save(SCENE.draw()).ljust(MAX_BYTES, b'\0'))
    mouse.open('/solve')
    upload(mouse, largest)
    expect(mouse['reading']).to_contain_text('Found the board and 3 pieces.')


SCREENS = {
    'phone': PHONE | {'viewport': {'width': 390, 'height': 664}, 'device_scale_factor': 2},
    'sideways': PHONE | {'viewport': {'width': 844, 'height': 390}, 'device_scale_factor': 2},
    'desktop': DESKTOP,
}
GAMES = [
    Game.from_rows(BOARD_A, ['bar2-v', 'rect3x3', 'bar5-h']),  # two are dead, and grey
    Game.from_rows([row.replace('#', paint) for row, paint in zip(BOARD_B, 'abcdefga', strict=True)], [None, 'dot']),
    Game.from_rows(['#.......', *EMPTY[1:]], ['diag2-up', 'dot', 'rect2x2'], 'arcade'),
    Game.from_rows(BOARD_A, ['rect2x2', 'dot', 'dot']),  # the stripes on a dead piece are far brighter than its faces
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


@pytest.mark.parametrize(('screen', 'theme'), [('phone', 'light'), ('desktop', 'dark')])
def test_our_own_larger_boards_are_refused(visit, server, screen, theme):
    player = visit(server.url, SCREENS[screen], color_scheme=theme, reduced_motion='reduce')
    for rules in 'boxes', 'ten':
        size = RULE_SETS[rules].size
        game = Game.from_rows([f'{row:.<{size}}' for row in [*BOARD_A, '', ''][:size]], ['dot'], rules)
        player.open(server.set_position(player.id, game.model_copy(update={'played': 3})))
        with pytest.raises(ScreenshotError, match='larger than 8×8'):
            read_screenshot(screenshot(player))


@pytest.mark.parametrize('theme', ['light', 'dark'])
def test_the_card_that_teaches_the_game_is_not_read_as_tiles(visit, server, theme):
    # On a phone the card hides so many of the lines that the picture may be refused.
    newcomer = visit(server.url, SCREENS['desktop'], color_scheme=theme, reduced_motion='reduce')
    newcomer.open('/')
    reading = read_screenshot(screenshot(newcomer))
    assert (list(reading.board), reading.tray) == (EMPTY, ('##/##', '#/#/#', '##/##'))
