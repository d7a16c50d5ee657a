"""Choosing a language in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.hosts.server import Server
from tests.support.player import PHONE
from tests.support.pseudo import PSEUDO, PSEUDO_RTL, bypassed


@pytest.fixture(scope='module')
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp('language'), PSEUDO_LANGUAGES='1') as running:
        yield running


def test_a_choice_in_the_menu_beats_the_address_and_is_kept(visit, server):
    player = visit(server.url, PHONE, viewport={'width': 320, 'height': 568})
    page, root = player.page, player.page.locator('html')
    player.open(f'/rules?lang={PSEUDO_RTL}')
    page.locator('.icon-menu').click()
    menu = page.get_by_role('dialog')
    expect(menu.locator(f'[lang={PSEUDO_RTL}]')).to_have_attribute('aria-pressed', 'true')
    assert (root.get_attribute('lang'), root.get_attribute('dir')) == (PSEUDO_RTL, 'rtl')
    names = ' '.join(menu.locator('[lang]').all_inner_texts())
    assert bypassed(menu.inner_text()) == bypassed(names)
    assert menu.locator('.sheet').evaluate('sheet => sheet.scrollWidth <= sheet.clientWidth')

    menu.get_by_role('button', name='English').click()
    expect(root).to_have_attribute('lang', 'en')
    expect(root).to_have_attribute('dir', 'ltr')
    assert page.url == f'{server.url}/rules'


def test_a_page_that_cannot_start_speaks_the_browsers_language(visit, server):
    page = visit(server.url, java_script_enabled=False, locale=PSEUDO).page
    page.goto(server.url)
    words = page.locator('body').text_content(), page.locator('body').get_attribute('data-too-old')
    assert ('⟦The game needs JavaScript' in words[0], 'too old' in words[1], bypassed(words[1])) == (True, True, [])
    for part in ('#failures', '#outline', '#popup'):
        assert bypassed(page.locator(part).text_content()) == []
