from playwright.sync_api import expect

from engine.blocks import Game
from tests.support.games import EMPTY, LAST_MOVE, REVIVAL, poor_moves

DEMO = Game.new('tessera', 'demo')
LINK = '/free?rules=tessera&seed=DEMO'


def test_a_whole_game_by_tap_and_tap(player):
    player.open(LINK)
    game = DEMO
    for slot, row, col in poor_moves(game):
        down, across = game.tray[slot].shape.handle
        player.tap(player.slot(slot))
        player.tap(player.square(row + down, col + across))
        game = game.play((slot, row, col))
        player.sees(game)
    expect(player['game-over']).to_be_visible()


def test_a_selected_piece_marks_its_handle_previews_on_hover_and_deselects(mouse, server):
    game = Game.from_rows(EMPTY, ['ell3-se', 'dot'])
    mouse.open(server.set_position(mouse.id, game))
    mouse.slot(0).click()
    mouse.square(4, 4).hover()
    expect(mouse.page.locator('[data-ghost=legal]')).to_have_count(5)
    assert mouse.squares('[data-ghost]') == {(3, 4), (4, 4), (5, 2), (5, 3), (5, 4)}
    assert mouse.slot(0).locator('b').evaluate('one => getComputedStyle(one, "::after").content') == '""'
    mouse.square(0, 0).click()
    expect(mouse['notice']).to_have_text('That piece does not fit there.')
    mouse.slot(0).click()
    expect(mouse.slot(0)).to_have_attribute('aria-pressed', 'false')
    mouse.square(4, 4).click()
    mouse.play(game, [(1, 4, 4)])


def test_a_whole_game_by_keyboard_alone(mouse):
    mouse.open(LINK)
    game, keys = DEMO, mouse.page.keyboard
    for number, (slot, row, col) in enumerate(poor_moves(game)):
        keys.press(str(slot + 1))
        expect(mouse.page.locator('[data-ghost=legal]').first).to_be_visible()
        mouse.steer(row, col)
        keys.press('Enter' if number % 2 else 'Space')
        game = game.play((slot, row, col))
        mouse.sees(game)
    expect(mouse['voice']).to_contain_text('The game is over')
    expect(mouse.page.locator('.ending')).to_be_focused()
    keys.press('Tab')
    keys.press('Enter')
    expect(mouse['score']).to_have_text('0')
    expect(mouse.page).not_to_have_url(mouse.url + LINK)


def test_the_tray_is_in_the_tab_order_and_the_live_region_tells_the_story(mouse, server):
    mouse.open(server.set_position(mouse.id, REVIVAL))
    keys = mouse.page.keyboard
    mouse.page.get_by_role('grid').focus()
    keys.press('ArrowUp')
    expect(mouse['voice']).to_have_text('row 3 column 4, filled')
    keys.press('Tab')
    expect(mouse.button('Piece 1: Bar of 2 squares, vertical')).to_be_focused()
    expect(mouse.button('Piece 2: Rectangle, 3 high and 3 wide. It does not fit.')).to_be_visible()
    keys.press('Enter')
    expect(mouse['voice']).to_contain_text('Selected: Bar of 2 squares, vertical')
    keys.press('Escape')
    expect(mouse.page.locator('[data-ghost]')).to_have_count(0)
    keys.press('1')
    for key in ['ArrowUp'] * 9 + ['ArrowRight'] * 9:
        keys.press(key)
    expect(mouse['voice']).to_have_text('row 1 column 8: fits, and clears 2 lines.')
    keys.press('Enter')
    expect(mouse['voice']).to_have_text('Cleared 2 lines. Score 36.')


def test_keys_meant_for_a_button_or_a_dialog_are_no_move(mouse):
    mouse.open(LINK)
    game = mouse.play(DEMO, [next(poor_moves(DEMO))])
    mouse.page.keyboard.press('1')
    mouse.button('New game').press('Enter')
    expect(mouse.page.get_by_role('dialog')).to_be_visible()
    mouse.page.keyboard.press('3')
    mouse.button('Keep playing').press('Enter')
    expect(mouse.page.get_by_role('dialog')).to_have_count(0)
    expect(mouse.slot(0)).to_have_attribute('aria-pressed', 'true')
    mouse.sees(game)


def test_the_one_move_left_is_pointed_out(finger, server):
    finger.open(server.set_position(finger.id, LAST_MOVE, daily=True))
    finger.slot(0).tap()
    assert finger.squares('[data-mark]') == {(7, 6), (7, 7)}
    finger.page.wait_for_function('getComputedStyle(document.querySelector("[data-mark]"), "::after").opacity === "1"')
    finger.open(server.set_position(finger.id, REVIVAL))
    assert len(REVIVAL.legal_moves()) > 1
    assert finger.squares('[data-mark]') == set()
