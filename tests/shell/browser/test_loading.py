"""What a page shows before it has connected, and when it cannot."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support import chromium
from tests.support.games import REVIVAL
from tests.support.player import DESKTOP, PHONE

SIDEWAYS = PHONE | {'viewport': {'width': 844, 'height': 390}}
SKIP_THE_WAIT = 'document.getAnimations().forEach((one) => one.animationName === "wait-to-connect" && one.finish())'


def without_scripts(player, path):
    """As on a slow link: the HTML and the styles have come, and nothing else."""
    player.page.route('**/*.js', lambda route: route.abort())
    player.page.goto(player.url + path)


@pytest.mark.parametrize('device', [PHONE, SIDEWAYS, DESKTOP], ids=['phone', 'sideways', 'desktop'])
def test_the_outline_stands_where_the_board_will(visit, server, device):
    player = visit(server.url, device)
    without_scripts(player, '/')
    outline = player['outline'].locator('svg').bounding_box()
    expect(player.page.get_by_text('This page needs JavaScript')).to_have_count(0)
    player.page.unroute_all()
    player.reload()
    assert player.page.locator('.board').bounding_box() == pytest.approx(outline, abs=2)
    expect(player['outline']).to_have_count(0)
    expect(player.page.get_by_role('alert').filter(has_text='cookie')).to_have_count(0)


@pytest.mark.parametrize(('path', 'boards'), [('/free', 1), ('/words/1', 1), ('/rules', 0)])
def test_only_a_game_is_outlined_as_a_board(mouse, path, boards):
    without_scripts(mouse, path)
    expect(mouse['outline']).to_contain_text('Loading')
    expect(mouse['outline'].locator('svg')).to_have_count(boards)


def test_a_page_whose_socket_is_blocked_says_so_until_it_connects(mouse):
    mouse.page.add_init_script(
        'window.RealSocket = WebSocket; window.isBlocked = true;'
        'window.WebSocket = function (url) { return new RealSocket(isBlocked ? url.replace("_ws", "_no") : url) }'
    )
    mouse.page.route('**/_nicegui_ws/**', lambda route: route.abort())
    mouse.page.goto(mouse.url)
    mouse.page.evaluate(SKIP_THE_WAIT)
    expect(mouse['no-connection']).to_be_visible()
    expect(mouse['no-connection']).to_contain_text('Check your network, then reload')
    expect(mouse['no-cookies']).to_be_hidden()
    mouse.page.unroute_all()
    mouse.page.evaluate('window.isBlocked = false')
    expect(mouse['no-connection']).to_have_count(0)


def test_a_browser_that_blocks_all_cookies_is_told_what_to_do(browser, server, tmp_path):
    (tmp_path / 'Default').mkdir()
    blocked = {'profile': {'default_content_setting_values': {'cookies': 2}}}
    (tmp_path / 'Default' / 'Preferences').write_text(json.dumps(blocked))
    options = {
        'executable_path': chromium.find(SimpleNamespace(chromium=browser.browser_type)),
        'args': chromium.ARGUMENTS,
    }
    with browser.browser_type.launch_persistent_context(tmp_path, **options) as context:
        page = context.new_page()
        for path in ('/', '/words/1'):
            page.goto(server.url + path)
            page.evaluate(SKIP_THE_WAIT)
            expect(page.get_by_test_id('no-cookies')).to_be_in_viewport(ratio=1)
            expect(page.get_by_test_id('no-cookies')).to_contain_text('Allow cookies')
            expect(page.get_by_test_id('no-connection')).to_be_hidden()


def test_a_browser_that_loses_only_the_cookie_is_warned_and_can_still_play(mouse, server):
    path = server.set_position(mouse.id, REVIVAL)

    def forget_cookies(route):
        mouse.page.context.clear_cookies()
        route.continue_()

    mouse.page.route('**/socket.io.min.js', forget_cookies)
    mouse.open(path)
    expect(mouse['cookie-not-kept']).to_be_in_viewport(ratio=1)
    mouse.page.keyboard.press('1')
    expect(mouse.slot(0)).to_have_attribute('aria-pressed', 'true')


def test_a_missing_page_sets_no_cookie_and_so_does_not_miss_it(mouse):
    mouse.open('/nowhere')
    expect(mouse['outline']).to_have_count(0)
    expect(mouse['cookie-not-kept']).to_have_count(0)


def test_a_browser_without_javascript_is_told_what_to_do(visit, server):
    player = visit(server.url, java_script_enabled=False)
    player.page.goto(server.url)
    expect(player.page.locator('noscript p')).to_be_visible()
    expect(player['no-connection']).to_have_css('display', 'none')
