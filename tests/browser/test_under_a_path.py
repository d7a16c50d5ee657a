"""Behind nginx at `/games/`, nothing leads outside it."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from engine.blocks import Game
from tests.support import places
from tests.support.nginx import PREFIX, Nginx
from tests.support.player import PHONE
from tests.support.server import wait_for

ADDRESSES = """() => [
    ...[...document.querySelectorAll('a[href], link[href]')].map(one => one.href),
    ...[...document.querySelectorAll('[data-story], .selectable')]
        .flatMap(one => (one.dataset.story ?? one.textContent).match(/http\\S+/g) ?? []),
    document.querySelector('[property="og:image"]').content,
    location.href,
]"""
pytestmark = pytest.mark.nginx


@pytest.fixture
def nginx(own_server, tmp_path):
    with Nginx(tmp_path / 'nginx', own_server) as running:
        yield running
        assert running.strays == []


def test_every_page_links_and_shares_only_under_the_prefix(visit, own_server, nginx):
    player = visit(nginx.url)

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
