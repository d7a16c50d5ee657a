"""Buttons and forms on a connection that stalls or drops."""

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.hosts.proxy import Proxy


@pytest.fixture
def at_the_form(visit, own_server):
    with Proxy(own_server.port) as proxy:
        mouse = visit(proxy.url)
        games.finish(own_server.services, own_server.services.runs.daily(mouse.id))
        mouse.open('/')
        expect(mouse['name']).to_be_visible()
        yield mouse, proxy


def test_a_form_sends_what_was_typed_while_the_connection_was_down(at_the_form):
    mouse, proxy = at_the_form
    mouse['name'].press_sequentially('Ch')
    proxy.hold()
    mouse['name'].press_sequentially('ristina')
    proxy.cut()
    mouse.page.wait_for_function('!socket.connected')
    proxy.restore()
    mouse.connected()
    mouse['post'].click()
    expect(mouse['table'].locator('bdi')).to_have_text('Christina')


def test_a_press_into_a_dying_connection_shows_its_wait_and_then_its_outcome(at_the_form):
    mouse, proxy = at_the_form
    mouse['name'].fill('Ada')
    proxy.hold()
    mouse['post'].click()
    expect(mouse.page.locator('form[data-waiting]')).to_be_visible()
    proxy.cut()
    proxy.restore()
    expect(mouse['table'].locator('bdi')).to_have_text('Ada')
    mouse.button('Share').click()
    expect(mouse['share-text']).to_be_visible()
    expect(mouse.page.locator('[data-waiting]')).to_have_count(0)


def test_a_press_that_a_reload_lost_is_owned_up_to(at_the_form, own_server):
    mouse, proxy = at_the_form
    proxy.hold()
    mouse['play-again'].click()
    proxy.cut()
    own_server.kill()
    own_server.start()
    proxy.restore()
    expect(mouse['notice']).to_contain_text('try it again')
    expect(mouse['play-again']).to_be_visible()
