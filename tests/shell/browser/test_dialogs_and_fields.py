"""The browser's own dialog and fields, as a keyboard, a pointer, an IME and a screen reader meet them."""

import pytest
from playwright.sync_api import expect

from engine.coach.positions import MAX_CHAIN


def open_menu(player, path='/rules'):
    player.open(path)
    player.button('Menu').press('Enter')
    menu = player.page.get_by_role('dialog', name='Menu')
    expect(menu).to_be_focused()
    return menu


def test_the_focus_stays_in_a_dialog_and_goes_back_however_it_closes(mouse):
    menu, keys = open_menu(mouse), mouse.page.keyboard
    for key in ['Tab', 'Shift+Tab', 'Shift+Tab', 'Shift+Tab']:
        keys.press(key)
        assert not mouse.page.evaluate('document.activeElement.closest(".frame")')
    for close in (lambda: keys.press('Escape'), mouse.button('Close').click, lambda: mouse.page.mouse.click(9, 400)):
        close()
        expect(mouse.button('Menu')).to_be_focused()
        keys.press('Enter')
        expect(menu).to_be_focused()
    expect(mouse.page.locator('dialog')).to_have_count(1)


def test_a_drag_out_of_a_dialog_leaves_it_open_and_the_page_behind_does_not_scroll(mouse):
    menu = open_menu(mouse)
    menu.get_by_role('heading', name='Menu').hover()
    mouse.page.mouse.down()
    mouse.move(9, 400)
    mouse.release()
    mouse.page.mouse.wheel(0, 500)
    mouse.button('Dark').click()
    expect(mouse.button('Dark')).to_have_attribute('aria-pressed', 'true')
    expect(menu).to_be_visible()
    assert mouse.page.evaluate('scrollY') == 0


def test_a_dialog_shows_the_pages_messages_in_live_regions_of_its_own(mouse):
    menu = open_menu(mouse)
    expect(menu.get_by_role('status')).to_be_empty()
    mouse.page.locator('.frame').dispatch_event('presslost')
    expect(menu.get_by_role('status')).to_contain_text('please try it again')
    expect(menu.get_by_role('status')).to_be_in_viewport(ratio=1)
    mouse['voice'].evaluate('voice => void (voice.textContent = "Round 2")')
    expect(menu.locator('[aria-live=polite]')).to_have_text('Round 2')
    mouse.page.evaluate('void socket.disconnect()')
    expect(menu.get_by_text('Connection lost.')).to_be_visible()


@pytest.mark.parametrize(('typed', 'kept'), [('', 0), ('-3', 0), ('2.5', 2), (f'{MAX_CHAIN}0', MAX_CHAIN)])
def test_a_number_is_corrected_only_once_its_field_is_left(mouse, typed, kept):
    mouse.open('/solve?chain=4')
    field = mouse.page.get_by_label('Combo so far')
    field.fill(typed)
    mouse.page.wait_for_url(lambda url: 'chain=4' not in url)
    expect(field).to_have_value(typed)
    field.blur()
    expect(field).to_have_value(str(kept))


def test_a_composition_outlives_an_update_and_a_name_can_then_be_picked(mouse):
    mouse.open('/groups')
    field, ime = mouse.page.get_by_label('Your name'), mouse.page.context.new_cdp_session(mouse.page)
    field.focus()
    ime.send('Input.imeSetComposition', {'text': 'さく', 'selectionStart': 2, 'selectionEnd': 2})
    mouse.page.locator('.frame').dispatch_event('presslost')
    expect(mouse['notice']).to_contain_text('please try it again')
    ime.send('Input.insertText', {'text': '桜'})
    expect(field).to_have_value('桜')
    mouse['pick-name'].click()
    expect(field).not_to_have_value('桜')


def test_a_refusal_under_a_field_at_the_screens_edge_comes_into_view(finger):
    finger.open('/me')
    finger['name'].fill('')
    finger['save-name'].evaluate("button => button.scrollIntoView({block: 'end'})")
    finger['save-name'].evaluate('button => button.click()')
    expect(finger.page.get_by_text('Please type a name.')).to_be_in_viewport(ratio=0.9)
