"""A site with `EIGHTFOLD_TEMPORARY`, whose pages say that games will be lost."""

import pytest
from playwright.sync_api import expect

from tests.support.hosts.server import Server
from tests.support.player import DESKTOP, PHONE
from ui import paths

SCREENS = [(390, 664), (320, 568), (740, 360), (1280, 800)]


@pytest.fixture(scope='module')
def demo(tmp_path_factory):
    with Server(tmp_path_factory.mktemp('demo'), EIGHTFOLD_TEMPORARY='1') as running:
        yield running


@pytest.mark.parametrize('path', [paths.HOME, paths.WORDS_DAILY])
def test_the_warning_and_the_whole_game_fit_the_first_screen(visit, demo, path):
    finger = visit(demo.url, PHONE)
    finger.open(path)
    for width, height in SCREENS:
        finger.page.set_viewport_size({'width': width, 'height': height})
        expect(finger['temporary']).to_be_in_viewport(ratio=1)
        finger.page.wait_for_function(f'innerHeight == {height} && document.documentElement.scrollHeight == {height}')
        warning, game = finger['temporary'].bounding_box(), finger.page.locator('.play').bounding_box()
        assert warning['y'] + warning['height'] <= game['y']
        assert game['y'] + game['height'] <= height + 0.5


def test_the_big_screen_shows_the_warning_and_loses_nothing(visit, demo):
    screen = visit(demo.url, DESKTOP | {'viewport': {'width': 1280, 'height': 720}})
    screen.open(paths.big_screen(demo.services.parties.open('host', 'Otter').code))
    expect(screen['temporary']).to_be_in_viewport(ratio=0.99)
    expect(screen.page.locator('.big-screen')).to_be_in_viewport(ratio=0.99)


def test_other_pages_warn_too_and_privacy_promises_to_keep_nothing(demo):
    for path in (paths.FREE, paths.ME, paths.PARTIES, paths.RULES, paths.PRIVACY, '/nowhere'):
        assert 'Your games will be lost' in demo.get(path)[2]
    privacy = demo.get(paths.PRIVACY)[2]
    assert ('can be lost at any time' in privacy, 'until you delete' in privacy) == (True, False)
