"""The map in a browser: where it opens, the keyboard's way through it, Back, and the bar."""

import pytest
from playwright.sync_api import expect

from tests.support.journey_map import award_stars
from tests.support.player import PHONE
from tests.support.tries import solve
from ui.language.catalogues import LANGUAGES

SMALLEST_PHONE = PHONE | {'viewport': {'width': 320, 'height': 568}}


def stop(player, number):
    return player.page.locator(f'.trail a[href="/journey/{number}"]')


def test_it_opens_at_the_next_level_and_is_fresh_after_back_and_after_a_win_elsewhere(visit, server):
    finger, services = visit(server.url, SMALLEST_PHONE), server.services
    award_stars(services.database, finger.id, {134: 2})
    finger.open('/journey')
    for part in (stop(finger, 135), finger['continue'], finger['total-stars'], finger.page.locator('.tabs')):
        expect(part).to_be_in_viewport(ratio=0.99)
    finger['continue'].tap()
    finger.page.wait_for_url('**/journey/135*')
    solve(services, finger.id, 135)
    finger.page.go_back()
    expect(stop(finger, 135)).to_have_accessible_name('Level 135, 3 stars')
    expect(stop(finger, 136)).to_be_in_viewport(ratio=0.99)
    finger.connected()
    solve(services, finger.id, 136)
    services.channel.exchange()
    expect(finger['continue']).to_have_text('Play level 137')
    expect(finger['total-stars']).to_have_text('8 / 600')


def test_an_address_names_a_chapter_and_the_keyboard_skips_from_one_to_the_next(mouse):
    page = mouse.page
    mouse.open('/journey#chapter-9')
    expect(page.locator('#chapter-9 .chapter-picture')).to_be_in_viewport(ratio=0.99)
    for target in ('#chapter-10', '#chapters'):
        page.keyboard.press('Tab')
        page.keyboard.press('Enter')
        expect(page.locator(target)).to_be_focused()
    for key in ('Tab', 'Tab', 'Enter', 'Tab', 'Tab'):
        page.keyboard.press(key)
    expect(stop(mouse, 21)).to_be_focused()
    expect(stop(mouse, 21)).to_be_in_viewport(ratio=0.99)
    assert page.url.endswith('#chapter-9')  # no step was added to the history


@pytest.mark.parametrize('tag', LANGUAGES.tags)
def test_the_bar_takes_one_line_at_every_width(visit, server, tag):
    finger = visit(server.url, SMALLEST_PHONE, locale=tag)
    finger.open('/free?seed=bar')
    tabs = finger.page.locator('.tabs a').evaluate_all('all => all.map(one => one.getAttribute("href"))')
    assert tabs == ['/', '/journey', '/free', '/words', '/party']
    assert finger.page.locator('.bar').bounding_box()['height'] <= 44
    for width in (344, 360, 375, 390, 412, 480, 540, 600, 720):  # phones, and where the styles change
        finger.page.set_viewport_size({'width': width, 'height': 900})
        assert finger.page.locator('.tabs').bounding_box()['height'] <= 50, width


def test_play_leads_to_drills_which_keep_its_tab(finger):
    finger.open('/free')
    finger.button('Classic rules').tap()
    finger['to-drills'].tap()
    expect(finger.page).to_have_title('Drills · Eightfold')
    expect(finger.page.locator('.tabs [aria-current]')).to_have_text('Play')
