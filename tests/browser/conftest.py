"""Playwright against the real server. Each test is a new browser profile, and so a new player."""

import pytest
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.player import DESKTOP, PHONE, Player
from tests.support.proxy import Proxy
from tests.support.server import Server


@pytest.fixture(scope='session')
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch_light(playwright)


@pytest.fixture(scope='session')
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp('server')) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """For tests that leave the clock, the process and the day's table alone."""
    before = len(shared_server.log)
    yield shared_server
    assert 'Traceback' not in shared_server.log[before:], shared_server.log[before:]


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running
    assert 'Traceback' not in running.log, running.log


@pytest.fixture
def proxy(server):
    with Proxy(server.port) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Makes a player at an address; with `beside`, a second tab of theirs."""
    players = []

    def make(url, device=DESKTOP, *, beside=None, **options):
        context = beside.page.context if beside else browser.new_context(**device | options)
        players.append(Player(context.new_page(), url, touch=device.get('has_touch', False)))
        return players[-1]

    yield make
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def mouse(visit, server):
    return visit(server.url)


@pytest.fixture
def finger(visit, server):
    return visit(server.url, PHONE)


@pytest.fixture(params=['mouse', 'finger'])
def player(request):
    return request.getfixturevalue(request.param)
