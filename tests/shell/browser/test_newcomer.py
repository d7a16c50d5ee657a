"""The newcomer's card and the switch for sound, under a real finger."""

from playwright.sync_api import expect

from engine.journey.level import level
from tests.support.player import PHONE, middle

WARNING = 'Only your first game of each day counts.'


def test_the_card_leads_through_three_levels_to_a_daily_that_still_warns(finger, server):
    finger.open('/')
    finger['first-levels'].tap()
    for number, onward in [(1, 'next'), (2, 'next'), (3, 'to-daily')]:
        expect(finger['to-map']).to_contain_text(f'Level {number}')
        finger.connected()
        finger.play(server.services.journey.open(finger.id, number).game, level(number).solution)
        finger[onward].tap()
    expect(finger['lesson']).to_have_text(WARNING)
    finger.connected()
    finger.drag(0, 0, 0)
    finger.page.wait_for_function('document.cookie.includes("daily_is_new=False")')
    expect(finger['lesson']).to_be_hidden()


def test_a_tap_with_a_piece_in_hand_reaches_the_square_under_the_cards_link(finger):
    finger.open('/')
    x, y = middle(finger['first-levels'].bounding_box())
    # In the task of the tap itself, so the server cannot have answered it.
    is_square = finger.slot(0).evaluate(
        """(slot, [x, y]) => {
            slot.dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 1}));
            return document.elementFromPoint(x, y).matches('[data-square]');
        }""",
        [x, y],
    )
    assert is_square
    expect(finger.slot(0)).to_have_attribute('aria-pressed', 'true')
    expect(finger['first-levels']).to_be_hidden()


def test_the_switch_beside_the_board_and_the_menus_agree(visit, server):
    finger = visit(server.url, PHONE, viewport={'width': 320, 'height': 568})
    finger.open('/free?seed=demo')
    board = finger.page.locator('.board').bounding_box()
    assert board['width'] == 308
    with finger.page.expect_response('**/sounds/**'):
        finger['sound'].tap()
    expect(finger['sound']).to_have_attribute('aria-pressed', 'true')
    finger.button('Menu').tap()
    finger.page.get_by_role('group', name='Sound').get_by_role('button', name='Off').tap()
    expect(finger['sound']).to_have_attribute('aria-pressed', 'false')
    assert finger.page.locator('.board').bounding_box() == board


def test_giving_up_by_keyboard_leaves_the_focus_on_the_result(mouse):
    mouse.open('/')
    mouse.drag(0, 0, 0)
    expect(mouse['score']).not_to_have_text('0')
    mouse.button('Give up').press('Enter')
    mouse['confirm'].press('Enter')
    expect(mouse.page.get_by_role('region', name='Game over')).to_be_focused()
