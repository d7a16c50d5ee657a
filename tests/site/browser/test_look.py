"""Layout, themes, settings and access."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from engine.blocks import Game
from tests.support import games
from tests.support.axe import axe_violations
from tests.support.games import EMPTY, REVIVAL
from tests.support.hosts.server import wait_for
from tests.support.player import DESKTOP, PHONE, overlap

CONTROLS = 'a[href], button, [role=grid]'
PAPER_AFTER_TRANSITIONS = """() => {
    for (const one of document.getAnimations()) if (one instanceof CSSTransition) one.finish();
    return getComputedStyle(document.body).backgroundColor;
}"""


def visible_boxes(player, selector):
    return [one.bounding_box() for one in player.page.locator(selector).all() if one.is_visible()]


@pytest.mark.parametrize(
    ('width', 'height', 'board'),
    [
        (320, 568, 260),
        (390, 664, 340),
        (390, 844, 360),
        (844, 390, 360),
        (568, 320, 280),
        (768, 1024, 520),
        (1280, 720, 420),
    ],
)
def test_board_and_tray_fit_without_scrolling_and_nothing_covers_a_control(visit, server, width, height, board):
    player = visit(server.url, PHONE, viewport={'width': width, 'height': height}, reduced_motion='reduce')
    game = Game.from_rows(EMPTY, ['dot', 'bar5-v', 'rect3x3'], chain=3).model_copy(update={'score': 123456})
    player.open(server.set_position(player.id, game))
    player.page.wait_for_function('document.getAnimations().length === 0')
    assert player.page.get_by_role('grid').bounding_box()['width'] >= board
    assert player.page.evaluate('[document.documentElement.scrollWidth, document.documentElement.scrollHeight]') == [
        width,
        height,
    ]
    boxes = visible_boxes(player, f'{CONTROLS}, .combo, .score b, .best b')
    assert [(a, b) for a, b in combinations(boxes, 2) if overlap(a, b, slack=0.5)] == []
    assert all(0 <= box['x'] <= width - box['width'] and 0 <= box['y'] <= height - box['height'] for box in boxes)
    pieces = visible_boxes(player, '.tray .piece')
    assert [box['height'] / squares for box, squares in zip(pieces, (1, 5, 3), strict=True)] == pytest.approx(
        [pieces[0]['width']] * 3, abs=0.1
    )
    assert not any(overlap(a, b, slack=0.5) for a, b in combinations(pieces, 2))
    if width > height:
        assert pieces[0]['x'] > player.square(0, 7).bounding_box()['x']


def test_sideways_the_menu_covers_no_tab_in_a_language_with_a_short_third_tab(visit, server):
    player = visit(server.url, PHONE, viewport={'width': 568, 'height': 320}, locale='id')
    player.open('/')
    boxes = visible_boxes(player, '.bar :is(a, button)')
    assert len(boxes) == 6
    assert [(a, b) for a, b in combinations(boxes, 2) if overlap(a, b, slack=0.5)] == []


def test_settings_are_remembered(visit, server):
    mouse, sounds = visit(server.url, color_scheme='light', has_touch=True), []  # only a touch screen vibrates
    mouse.page.add_init_script('window.buzzes = []; navigator.vibrate = (time) => buzzes.push(time)')
    mouse.page.on('request', lambda request: '/sounds/' in request.url and sounds.append(request.url))
    mouse.open(server.set_position(mouse.id, REVIVAL))
    mouse.play(REVIVAL, [(0, 0, 7)])
    mouse.page.wait_for_function('buzzes.length === 1')
    assert sounds == []

    mouse.button('Menu').click()
    for setting, choice in [
        ('Theme', 'Dark'),
        ('Sound', 'On'),
        ('Vibration', 'Off'),
        ('Number and letter keys', 'Off'),
    ]:
        mouse.page.get_by_role('group', name=setting).get_by_role('button', name=choice).press('Enter')
    expect(mouse.page.locator('body')).to_have_css('background-color', 'rgb(21, 23, 46)')
    mouse.page.wait_for_function('document.cookie.includes("shortcuts=False")')

    mouse.open(server.set_position(mouse.id, REVIVAL))
    expect(mouse.page.locator('body')).to_have_css('background-color', 'rgb(21, 23, 46)')
    expect(mouse['lesson']).to_have_count(0)
    mouse.page.keyboard.press('1')
    mouse.page.keyboard.press('ArrowUp')
    expect(mouse['voice']).to_have_text('row 3 column 4, filled')
    mouse.play(REVIVAL, [(0, 0, 7)])
    wait_for(lambda: mouse.frame() or any(url.endswith('/double1') for url in sounds), 'the sound to be asked for')
    assert mouse.page.evaluate('buzzes') == []


@pytest.mark.parametrize(('motion', 'longest'), [('no-preference', range(200, 301)), ('reduce', [0])])
def test_a_clear_sweeps_out_unless_motion_is_reduced(visit, server, motion, longest):
    mouse = visit(server.url, reduced_motion=motion)
    mouse.open(server.set_position(mouse.id, REVIVAL))
    mouse.square(0, 0).evaluate("""one => new MutationObserver(() => {
        const style = getComputedStyle(one, '::before');
        if (style.animationName === 'burst') window.sweep ??= [style.animationDuration, style.animationDelay];
    }).observe(one, {attributeFilter: ['data-bursting']})""")
    mouse.play(REVIVAL, [(0, 0, 7)])
    style = mouse.page.wait_for_function('window.sweep').json_value()
    lasts, waits = (round(float(time.removesuffix('s')) * 1000) for time in style)
    assert (lasts + waits if lasts else 0) in longest


@pytest.mark.parametrize('device', [PHONE, DESKTOP], ids=['phone', 'desktop'])
def test_axe_finds_nothing_on_any_page_in_either_theme(visit, own_server, device):
    """The style sheet alone follows the system's theme, so one load serves both."""
    player, services, found = visit(own_server.url, device, reduced_motion='reduce'), own_server.services, []

    def check(name, ready=None):
        if ready:
            expect(ready).to_be_visible()
        player.page.wait_for_function('!document.querySelector("[class*=enter-active]")')
        papers = set()
        for theme in ('dark', 'light'):
            player.page.emulate_media(color_scheme=theme)
            papers.add(player.page.evaluate(PAPER_AFTER_TRANSITIONS))
            for violation in axe_violations(player.page):
                found.extend(
                    (name, theme, violation['id'], node['html'][:160], node['failureSummary'])
                    for node in violation['nodes'][:2]
                )
            assert player.page.evaluate('document.documentElement.scrollWidth <= innerWidth'), name
        assert len(papers) == 2, name
        assert player.page.title().endswith(' · Eightfold')

    for path in ('/', '/free', '/rules', '/words', '/words/1', '/words/392', '/solve', '/nowhere'):
        player.open(path)
        check(path)
    player.button('Menu').click()
    check('menu', player.button('Dark'))

    games.post(services, 'bo', 'Bo')
    run = games.finish(services, services.runs.daily(player.id))
    player.open('/')
    check('ending', player['name'])
    services.daily.post(player.id, run.day, 'Ada')
    player.open('/table')
    check('/table', player['posted'])
    player.open(f'/replay/{run.id}')
    check('review', player['moments'])
    attempt = services.progress.open(player.id, 1)
    while not attempt.solved:
        attempt, _ = services.progress.hint(attempt)
    player.open('/words/1')
    check('solved', player['verdict'])
    assert found == []
