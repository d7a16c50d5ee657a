"""Zoom, a large default font and forced colours."""

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.games import REVIVAL
from tests.support.player import DESKTOP

# What lies beyond the window's sides, unless it is in a box that scrolls.
CUT_OFF = """() => {
    const scrolls = (one) => one && (/auto|scroll/.test(getComputedStyle(one).overflowX) || scrolls(one.parentElement));
    const isCutOff = (one) => {
        const box = one.getBoundingClientRect();
        return box.width > 1 && (box.left < -1 || box.right > innerWidth + 1) && !scrolls(one.parentElement);
    };
    const parts = document.querySelectorAll('.frame :is(a, button, input, p, b, h1, h2, h3, li, [role=grid])');
    return [...parts].filter((one) => one.checkVisibility({opacityProperty: true}) && isCutOff(one))
        .map((one) => one.outerHTML.slice(0, 120));
}"""
PAGES = [
    '/',
    '/free',
    '/journey',
    '/words',
    '/words/1',
    '/words/daily',
    '/party',
    '/drills',
    '/me',
    '/table',
    '/solve',
    '/rules',
    '/nowhere',
]
# A window's size in CSS pixels, and the default font's.
SETTINGS = {'zoom-400': (320, 200, 16), 'font-200': (360, 640, 32), 'font-200-sideways': (740, 360, 32)}


def displayed(visit, server, width, height, font):
    player = visit(server.url, viewport={'width': width, 'height': height}, reduced_motion='reduce')
    session = player.page.context.new_cdp_session(player.page)
    session.send('Page.setFontSizes', {'fontSizes': {'standard': font}})
    return player


@pytest.mark.parametrize('setting', ['zoom-400', 'font-200'])
def test_nothing_is_cut_off_on_any_page(visit, server, setting):
    player, found = displayed(visit, server, *SETTINGS[setting]), {}
    run = games.finish(server.services, server.services.runs.free(player.id, 'classic', 'ended'))
    for path in [*PAGES, '/free?seed=ended', f'/replay/{run.id}']:
        player.open(path)
        expect(player.page.locator('body')).to_have_css('font-size', f'{SETTINGS[setting][2]}px')
        found[path] = player.page.evaluate(CUT_OFF)
    assert not any(found.values()), str({path: parts for path, parts in found.items() if parts})


@pytest.mark.parametrize('setting', SETTINGS)
def test_board_and_tray_fit_the_window_together_and_take_a_drag(visit, server, setting):
    player = displayed(visit, server, *SETTINGS[setting])
    player.open(server.set_position(player.id, REVIVAL))
    player.page.evaluate('scrollTo(0, document.body.scrollHeight)')
    expect(player.page.get_by_role('grid')).to_be_in_viewport(ratio=1)
    for slot in range(3):
        expect(player.slot(slot)).to_be_in_viewport(ratio=0.99)
    player.play(REVIVAL, [(0, 0, 7)])


def test_a_drill_fits_a_window_zoomed_to_400_percent(visit, server):
    player = displayed(visit, server, *SETTINGS['zoom-400'])
    player.open('/drills')
    player.page.get_by_role('grid').evaluate('(grid) => grid.scrollIntoView({block: "center"})')
    for part in (player.page.get_by_role('grid'), player.slot(0), player.slot(2)):
        expect(part).to_be_in_viewport(ratio=0.98)


def test_zooming_to_400_percent_makes_no_square_smaller(visit, server):
    player = visit(server.url, DESKTOP)
    for path in ('/', '/words/392'):
        player.page.set_viewport_size(DESKTOP['viewport'])
        player.open(path)
        before = player.square(0, 0).bounding_box()['width']
        player.page.set_viewport_size({'width': 320, 'height': 200})
        player.frame()
        assert 4 * player.square(0, 0).bounding_box()['width'] >= before, path


def test_forced_colours_keep_tiles_icons_and_the_current_tab_apart(visit, server):
    def paint(locator, part=None):
        return locator.evaluate('(one, part) => getComputedStyle(one, part).backgroundColor', part)

    player = visit(server.url, forced_colors='active')
    player.open(server.set_position(player.id, REVIVAL))
    canvas = paint(player.page.locator('body'))
    assert len({canvas, paint(player.square(0, 0), '::before'), paint(player.square(0, 7))}) == 3
    assert paint(player.button('Menu'), '::before') != canvas
    assert paint(player.page.locator('.tabs [aria-current]')) != paint(player.page.locator('.tabs a').first)
