"""The settings across tabs and releases, the menu, and the way to every page."""

import pytest
from playwright.sync_api import expect

from tests.support.games import REVIVAL
from tests.support.player import PHONE

DARK, LIGHT = 'rgb(21, 23, 46)', 'rgb(247, 241, 229)'
PLACES = {'/', '/free', '/words', '/party', '/drills', '/words/daily', '/me', '/table', '/solve', '/rules'}
PLACES |= {'/groups', '/privacy', '/journey'}


def setting(player, name):
    return player.page.get_by_role('dialog').get_by_role('group', name=name)


def choose(player, name, choice, cookie):
    player.button('Menu').click()
    setting(player, name).get_by_role('button', name=choice).click()
    player.page.wait_for_function(f'document.cookie.includes("{cookie}")')
    player.button('Close').click()
    expect(player.page.get_by_role('dialog')).to_have_count(0)


def chosen(player):
    """As the menu of Word blocks has them, which offers them all."""
    player.open('/words/1')
    player.button('Menu').click()
    pressed = player.page.get_by_role('dialog').locator('[aria-pressed=true]')
    expect(pressed).to_have_count(7)
    theme, blocks, *settings, language = pressed.all_text_contents()
    assert (blocks, language) == ('Candy', 'English')
    return [theme, *settings]


def test_a_stale_tab_keeps_what_another_tab_chose(mouse, visit, server):
    mouse.open('/rules')
    other = visit(server.url, beside=mouse)
    other.open('/words/1')
    choose(mouse, 'Theme', 'Dark', 'theme=dark')
    choose(other, 'Bars between words', 'Off', 'bars=False')
    other.open(server.set_position(mouse.id, REVIVAL))
    other.play(REVIVAL, [(0, 0, 7)])
    other.page.wait_for_function('document.cookie.includes("has_played=True")')
    mouse.reload()
    expect(mouse.page.locator('body')).to_have_css('background-color', DARK)
    expect(mouse.page.locator('html')).to_have_attribute('data-bars', 'off')
    assert chosen(mouse) == ['Dark', 'Off', 'On', 'On', 'Off']


def test_the_menu_offers_only_what_the_device_has(player):
    player.open('/')
    player.tap(player.button('Menu'))
    expect(setting(player, 'Sound')).to_be_visible()
    expect(setting(player, 'Vibration')).to_be_visible(visible=player.touch)
    expect(setting(player, 'Number and letter keys')).to_be_visible(visible=not player.touch)
    player.page.keyboard.press('Tab')
    expect(setting(player, 'Number and letter keys')).to_be_visible()


def test_the_first_releases_cookie_is_still_read(mouse, server):
    released = 'theme=dark&sound=False&vibration=False&shortcuts=False&has_played=True'
    mouse.page.context.add_cookies([{'name': 'eightfold_preferences', 'value': released, 'url': server.url}])
    mouse.open('/')
    expect(mouse.page.locator('body')).to_have_css('background-color', DARK)
    expect(mouse['lesson']).to_have_count(0)
    choose(mouse, 'Theme', 'Light', 'eightfold_theme=light')
    assert chosen(mouse) == ['Light', 'Off', 'Off', 'Off', 'On']


@pytest.mark.parametrize(
    ('system', 'theme', 'paper'),
    [('dark', 'system', DARK), ('light', 'system', LIGHT), ('dark', 'light', LIGHT), ('light', 'dark', DARK)],
)
def test_the_first_html_has_the_right_theme(visit, server, system, theme, paper):
    player = visit(server.url, color_scheme=system)
    player.page.context.add_cookies([{'name': 'eightfold_theme', 'value': theme, 'url': server.url}])
    player.page.route('**/*.js', lambda route: route.abort())
    player.page.goto(f'{server.url}/rules')
    expect(player.page.locator('body')).to_have_css('background-color', paper)


@pytest.mark.parametrize('size', [(320, 568), (568, 320)], ids=['upright', 'sideways'])
@pytest.mark.parametrize(('path', 'tab'), [('/', 'Daily'), ('/words/1', 'Words')])
def test_every_place_is_within_two_taps(visit, server, size, path, tab):
    def tappable(links):
        for link in links:
            link.tap(trial=True)
        return {link.get_attribute('href') for link in links}

    finger = visit(server.url, PHONE, viewport={'width': size[0], 'height': size[1]})
    finger.open(path)
    bar = finger.page.locator('.bar')
    expect(bar.locator('[aria-current]')).to_have_text(tab)
    assert bar.bounding_box()['height'] <= (44 if size[0] < size[1] else 80)
    one_tap = tappable(bar.get_by_role('link').all())
    finger.button('Menu').tap()
    links = finger.page.get_by_role('dialog').get_by_role('link')
    expect(links.last).to_be_in_viewport(ratio=1)
    assert '/party' in one_tap
    assert one_tap | tappable(links.all()) == PLACES
