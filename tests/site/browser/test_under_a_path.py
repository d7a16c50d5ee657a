"""Behind nginx at `/games/`, nothing leads outside it."""

import io
import re
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from engine.blocks import Game
from tests.support import chromium, places
from tests.support.careers import link
from tests.support.hosts.nginx import PREFIX, Nginx
from tests.support.hosts.server import wait_for
from tests.support.player import PHONE

ADDRESSES = """() => [
    ...[...document.querySelectorAll('a[href], link[href]')].map(one => one.href),
    ...[...document.querySelectorAll('[data-story], .selectable')]
        .flatMap(one => (one.dataset.story ?? one.textContent).match(/http\\S+/g) ?? []),
    document.querySelector('[property="og:image"]').content,
    document.querySelector('[property="og:url"]').content,
    location.href,
]"""
MOVES = [(0, 0, 0), (1, 0, 3)]  # of the seed `demo`
pytestmark = pytest.mark.nginx


@pytest.fixture
def nginx(own_server, tmp_path):
    with Nginx(tmp_path / 'nginx', own_server) as running:
        yield running
        assert running.strays == []


def test_every_page_links_and_shares_only_under_the_prefix(visit, own_server, nginx):
    player = visit(nginx.url, reduced_motion='reduce')

    def stays_inside():
        return all(address.startswith(('data:', nginx.url + '/')) for address in player.page.evaluate(ADDRESSES))

    for place in places.PLACES:
        player.page.goto('about:blank')
        player.page.context.clear_cookies()
        path, test_id = place(own_server.services, player.id)
        player.open(path)
        player[test_id].first.wait_for(state='attached')
        # NiceGUI adds the prefix to a link just after it is drawn.
        wait_for(stays_inside, f'every address of {place.__name__} to be under the prefix', seconds=20)


def test_redirects_sounds_cookies_the_manifest_and_uploads_stay_under_it(visit, nginx):
    finger = visit(nginx.url, PHONE)
    for path in ('/drills', '/free'):
        finger.open(path)
        expect(finger.page).to_have_url(re.compile(f'{nginx.url}{path}.+'))
    finger.open('/free?seed=demo')
    finger.button('Menu').tap()
    with finger.page.expect_response(f'{nginx.url}/assets/sounds/**') as sound:
        finger.page.locator('[data-setting=sound]').get_by_text('On').tap()
    finger.reload()
    finger.play(Game.new('classic', 'demo'), [(0, 0, 0)])
    assert (sound.value.status, {cookie['path'] for cookie in finger.page.context.cookies()}) == (200, {PREFIX})
    manifest = finger.page.request.get(nginx.url + '/manifest.webmanifest').json()
    assert (manifest['start_url'], finger.page.request.get(nginx.origin + manifest['icons'][0]['src']).ok) == (
        '/games/',
        True,
    )

    finger.open('/solve')
    Image.new('RGB', (300, 600), 'white').save(picture := io.BytesIO(), 'PNG')
    finger.page.locator('input[type=file]').set_input_files(
        {'name': 'a.png', 'mimeType': 'image/png', 'buffer': picture.getvalue()}
    )
    expect(finger.page.get_by_text('No board found').first).to_be_visible()


def test_a_preview_names_its_own_address_and_type(visit, nginx):
    player = visit(nginx.url)
    player.open('/solve?tray=dot&rules=arcade')
    assert player.page.get_attribute('[property="og:url"]', 'content') == nginx.url + '/solve?tray=dot&rules=arcade'
    assert player.page.get_attribute('[property="og:type"]', 'content') == 'website'


def test_the_app_can_be_installed_behind_a_password(browser, server, tmp_path):
    options = {
        'executable_path': chromium.find(SimpleNamespace(chromium=browser.browser_type)),
        'args': chromium.ARGUMENTS,
    }
    with (
        Nginx(tmp_path / 'nginx', server, login='class:blocks') as nginx,
        browser.browser_type.launch_persistent_context(tmp_path / 'profile', **options) as context,  # not incognito
    ):
        page = context.new_page()
        assert page.request.get(nginx.url + '/manifest.webmanifest').status == 401
        # The browser remembers the login, as it does one that is typed. Playwright's own would answer for it.
        page.goto(nginx.url.replace('//', '//class:blocks@') + '/healthz')
        page.goto(nginx.url + '/rules')
        devtools = context.new_cdp_session(page)
        assert devtools.send('Page.getInstallabilityErrors') == {'installabilityErrors': []}  # it fetches an icon too


def test_two_sites_under_one_name_keep_the_old_best_and_share_no_new_one(visit, server, own_server, tmp_path):
    def best(site):
        site.open('/free?seed=other')
        site.page.wait_for_function('!document.getElementById("failures")')
        return site.page.evaluate('eightfold.readCount("eightfold_best_classic")')

    def delete_data(site, services):
        site.page.goto('about:blank')
        cookies = site.page.context.cookies(site.url + '/')
        player = max((one for one in cookies if one['httpOnly']), key=lambda one: len(one['path']))['value']
        player = player.rpartition('.')[0]
        link(services, 'a laptop of ' + player, to=player)
        services.players.erase('a laptop of ' + player, player)
        site.open('/rules')
        wait_for(lambda: services.players.identity(player).is_told, 'the browser to have forgotten')

    with Nginx(tmp_path / 'nginx', own_server, at_root=server) as nginx:
        root = visit(nginx.origin)
        games = visit(nginx.url, beside=root)
        root.page.goto(nginx.origin + '/healthz')
        root.page.evaluate('localStorage.eightfold_best_classic = 5')  # as an earlier release left it
        root.open('/free?seed=demo')
        higher = root.play(Game.new('classic', 'demo'), MOVES[:2]).score
        assert (best(games), best(root)) == (5, higher)
        expect(games['best']).to_have_text('5')

        delete_data(games, own_server.services)
        assert (best(games), best(root)) == (0, higher)

        games.open('/free?seed=demo')
        lower = games.play(Game.new('classic', 'demo'), MOVES[:1]).score
        delete_data(root, server.services)
        assert (best(games), best(root)) == (lower, 0)
