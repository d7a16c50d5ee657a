"""Whatever is on the screen works before the socket has connected. What needs the server is held, in order."""

import base64
import re

import pytest
from playwright.sync_api import expect

from engine.blocks import Game
from tests.solver.browser.test_pictures import HAND_OVER, SCENE, SQUARES_A, upload
from tests.support.hosts.server import wait_for
from tests.support.pictures.copies import save
from tests.support.player import PHONE
from ui.server.limits import BURST

# It keeps back the socket's first packet, which asks for the handshake, over either transport.
HOLD_HANDSHAKE = """
    const released = new Promise((resolve) => (window.letGo = resolve));
    for (const { prototype } of [WebSocket, XMLHttpRequest]) {
        const { send } = prototype;
        prototype.send = function (data) {
            return data === "40" ? void released.then(() => send.call(this, data)) : send.call(this, data);
        };
    }
"""


def open_held(player, path):
    player.page.add_init_script(HOLD_HANDSHAKE)
    player.page.goto(player.url + path)


def let_go(player):
    assert player.page.evaluate('window.did_handshake') is False
    player.page.evaluate('letGo()')
    player.connected()


@pytest.mark.parametrize('way', ['upload', 'paste', 'drop'])
def test_a_picture_is_read(mouse, way):
    open_held(mouse, '/solve')
    with mouse.page.expect_response('**/solve/screenshot'):
        if way == 'upload':
            upload(mouse, save(SCENE.draw()))
        else:
            mouse.page.evaluate(HAND_OVER, [way, base64.b64encode(save(SCENE.draw())).decode()])
    let_go(mouse)
    expect(mouse['reading']).to_contain_text('Found the board and 3 pieces.')
    assert mouse.squares('[data-filled]') == SQUARES_A


def test_clear_spares_a_picture_that_was_chosen_after_it(mouse):
    open_held(mouse, '/solve?tray=dot')
    slow = []
    mouse.page.route('**/solve/screenshot', lambda route: slow.append(route))
    mouse.button('Clear').press('Enter')
    upload(mouse, save(SCENE.draw()))
    let_go(mouse)
    expect(mouse['reading']).to_contain_text('Reading the picture')
    expect(mouse.button('Clear')).not_to_have_attribute('data-waiting', '')
    wait_for(lambda: mouse.frame() or slow, 'the picture to be sent')
    slow[0].continue_()
    expect(mouse['reading']).to_contain_text('Found the board and 3 pieces.')


def test_strokes_keys_and_presses_keep_their_order(mouse):
    open_held(mouse, '/solve')
    mouse.square(7, 7).click()
    mouse.button('Clear').press('Enter')
    mouse.square(0, 0).click()
    mouse.page.get_by_role('grid').focus()
    for key in ['ArrowDown', 'ArrowRight', 'Space'] * 6:
        mouse.page.keyboard.press(key)
    let_go(mouse)
    expect(mouse.square(6, 6)).to_have_attribute('data-filled', re.compile('.'))
    assert mouse.squares('[data-filled]') == {(step, step) for step in range(7)}


def test_a_held_key_is_not_taken_for_a_flood(mouse):
    open_held(mouse, '/solve')
    mouse.page.get_by_role('grid').evaluate(
        '(grid, keys) => keys.forEach((key) => grid.dispatchEvent(new KeyboardEvent("keydown", {key})))',
        ['ArrowRight'] * (BURST + 50) + ['Enter'],
    )
    let_go(mouse)
    expect(mouse.square(0, 7)).to_have_attribute('data-filled', re.compile('.'))


def test_a_form_is_typed_in_and_sent(mouse):
    open_held(mouse, '/solve')
    text = '#.......\n' + '........\n' * 7 + 'tray: dot'
    mouse.page.get_by_label('The board as text').press_sequentially(text)
    mouse['read'].click()
    let_go(mouse)
    expect(mouse['reading']).to_contain_text('put the marked piece on the dots')
    expect(mouse.page.get_by_label('The board as text')).to_have_value(text)


def test_pieces_are_dragged_with_their_sound_and_picked_by_key(mouse):
    mouse.page.context.add_cookies([{'name': 'eightfold_sound', 'value': 'True', 'url': mouse.url}])
    with mouse.page.expect_response('**/assets/sounds/*/place'):
        open_held(mouse, '/free?seed=demo')
    mouse.drag(0, 0, 0)
    mouse.page.keyboard.press('2')
    let_go(mouse)
    mouse.sees(Game.new('classic', 'demo').play((0, 0, 0)))
    expect(mouse.slot(1)).to_have_attribute('aria-pressed', 'true')


@pytest.mark.parametrize('has_sheet', [True, False], ids=["the phone's", 'ours'])
def test_share_opens_a_sheet(visit, server, has_sheet):
    finger = visit(server.url, PHONE)
    share = 'async ({text}) => (window.shared = text)' if has_sheet else 'undefined'
    finger.page.add_init_script(f'navigator.share = {share}')
    open_held(finger, '/solve?tray=dot')
    finger.button('Share').tap()
    if has_sheet:
        assert finger.page.evaluate('window.shared').endswith('/solve?tray=dot')
    else:
        let_go(finger)
        expect(finger['share-text']).to_contain_text('/solve?tray=dot')


def test_the_next_page_owns_up_to_a_press_that_never_left(mouse):
    open_held(mouse, '/rules')
    mouse.button('Menu').click()
    mouse.page.reload()
    let_go(mouse)
    expect(mouse['notice']).to_contain_text('please try it again')
