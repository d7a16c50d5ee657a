"""What a real browser makes of the server's limits and files."""

import pytest
from playwright.sync_api import expect

from tests.support.hosts.server import Server, wait_for
from ui.server.http import admission, assets

RULES_OF = """text => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    const rules = [...sheet.cssRules].flatMap((rule) => [rule, ...(rule.cssRules ?? [])]);
    return rules.map((rule) => [rule.selectorText, rule.cssText.replace(/\\/\\*.*?\\*\\/|\\s/gs, '')]);
}"""


def test_the_styles_mean_the_same_once_minified(browser):
    written = assets.join_styles([path for path in assets.style_files() if path.name not in assets.OWN_STYLES])
    with browser.new_context() as context:
        page = context.new_page()
        rules = page.evaluate(RULES_OF, written)
        assert len(rules) > 100
        assert page.evaluate(RULES_OF, assets.styles().decode()) == rules


@pytest.mark.parametrize('tag', ['en', 'de', 'es', 'fr', 'pt-BR'])
def test_the_rarer_accents_of_the_font_are_fetched_only_for_a_name_that_has_one(browser, server, tag):
    with browser.new_context() as context:
        page, fonts = context.new_page(), []
        page.on('response', lambda one: one.url.endswith('.woff2') and fonts.append(one.url.rpartition('/')[2]))
        page.goto(f'{server.url}/?lang={tag}')
        page.wait_for_function('window.did_handshake && document.fonts.status === "loaded"')
        assert fonts == ['outfit.woff2']
        assert page.evaluate('document.fonts.load("16px Outfit", "Zoë").then((faces) => faces.length)') == 2


def test_a_browser_that_is_turned_away_gets_in_by_itself(browser, tmp_path):
    with Server(tmp_path, EIGHTFOLD_MAX_PAGES='1') as server, browser.new_context() as context:
        first, second = context.new_page(), context.new_page()
        first.goto(server.url)
        first.wait_for_function('window.did_handshake')
        second.goto(server.url)
        expect(second.get_by_test_id('problem')).to_contain_text(admission.FULL)
        first.close()
        expect(second.locator('[data-square]')).to_have_count(64)


def test_a_slow_browser_whose_page_was_deleted_loads_another(browser, tmp_path):
    limits = '{"UNCONNECTED_ELEMENTS": 1, "CONNECT_SECONDS": 0}'
    with Server(tmp_path, LIMITS=limits) as server, browser.new_context() as context:
        page, held, loads = context.new_page(), [], []
        page.on('request', lambda request: request.is_navigation_request() and loads.append(request))
        page.route('**/socket.io.min.js', lambda route: held.append(route), times=1)
        page.goto(server.url, wait_until='commit')
        wait_for(lambda: page.wait_for_timeout(20) or held, 'the script to be asked for')
        assert server.get('/rules')[0] == 200
        held[0].continue_()
        page.wait_for_function('window.did_handshake')
        assert len(loads) == 2
        assert 'Traceback' not in server.log
