"""A party in real browsers: a whole round, interruptions, and the big screen at each size."""

import re

import pytest
from playwright.sync_api import expect

from engine.coach.players import thinking
from tests.support import party
from tests.support.axe import axe_violations
from tests.support.party import ANIMALS, BIG_SCREEN
from tests.support.player import DESKTOP, PHONE

SMALL_PHONE = PHONE | {'viewport': {'width': 390, 'height': 664}}
LONG_NAMES = ['W' * 20, 'Mohammed Al-Rashid', 'Mohammed Al-Rashidi', 'Mohammed', 'MOHAMMED', 'さくら' * 6]
NAMES_THAT_DO_NOT_FIT = """() => [...document.querySelectorAll('.entrant-name, .podium-name')].filter(name => {
    const text = new Range(), box = name.closest('li').getBoundingClientRect();
    text.selectNodeContents(name);
    const {left, right, top, bottom} = text.getBoundingClientRect();
    const isCut = name.scrollWidth > name.clientWidth + 1;
    return isCut || left < box.left - 1 || right > box.right + 1 || top < box.top - 8 || bottom > box.bottom + 8;
}).map(name => name.textContent)"""


def open_party(player, name):
    player.open('/party')
    player['name'].fill(name)
    player.tap(player['create'])
    player.page.wait_for_url(re.compile(r'/party/\d{6}$'))
    player.connected()
    return player.page.url[-6:]


def join(player, code, name):
    player.open(f'/party/{code}')
    player['name'].fill(name)
    player.tap(player['join'])
    expect(player['join']).to_be_hidden()
    return player


def dealt(player):
    expect(player.page.locator('[data-shape]')).to_have_count(3)
    player.page.wait_for_function('!document.querySelector(".tray").getAnimations({subtree: true}).length')


def drag_moves(player, game, count):
    dealt(player)
    for _ in range(count):
        game = player.play(game, thinking(game))
    return game


def expect_order(screen, *entrants):
    """Names and scores, as they stand on the screen."""
    screen.page.wait_for_function(
        """wanted => JSON.stringify(wanted) === JSON.stringify([...document.querySelectorAll('[data-entrant]')]
            .map(tile => [tile.dataset.entrant, Number(tile.dataset.score)]))""",
        arg=[list(entrant) for entrant in entrants],
    )


def axe_findings(player):
    player.page.wait_for_function('!document.querySelector("[class*=enter-active]")')
    violations = axe_violations(player.page)
    assert player.page.evaluate('document.documentElement.scrollWidth <= innerWidth')
    return [(one['id'], node['html'][:160], node['failureSummary']) for one in violations for node in one['nodes'][:2]]


def test_three_phones_and_a_screen_play_a_whole_round(visit, own_server):
    server = own_server
    host, second, third = (visit(server.url, SMALL_PHONE) for _ in range(3))
    host.open('/')
    daily_board = host.page.get_by_role('grid').bounding_box()
    code = open_party(host, 'Otter')
    screen = visit(server.url, BIG_SCREEN)
    screen.open(f'/party/{code}/screen')
    expect(screen['party-code']).to_have_text(code)
    expect(host['party-link']).to_have_text(f'{server.url}/party/{code}')
    join(second, code, '<b>Heron</b>')
    expect_order(screen, ('Otter', 0), ('<b>Heron</b>', 0))
    expect(second['roster']).to_contain_text('<b>Heron</b>')
    for page in (second, screen):
        expect(page['start']).to_have_count(0)

    host.button('1 min').tap()
    expect(host.button('1 min')).to_have_attribute('aria-pressed', 'true')
    second.button('Share').tap()
    expect(second['share-text']).to_contain_text(code)
    party.start(server, host)
    expect(second['share-text']).to_have_count(0)
    assert host.page.get_by_role('grid').bounding_box() == daily_board
    round_ = server.services.parties.read(code).party.round
    one = drag_moves(host, round_.first_position(1), 1)
    two = drag_moves(second, round_.first_position(1), 3)
    expect_order(screen, ('<b>Heron</b>', two.score), ('Otter', one.score))
    expect(screen.page.locator('[data-climbed]')).to_have_attribute('data-entrant', '<b>Heron</b>')
    expect(host['place']).to_have_text('2nd')
    expect(host['gap']).to_contain_text(f'{two.score - one.score} behind')

    party.pass_time(server, 20)
    join(third, code, 'otter')
    expect(third['notice']).to_have_text('That name is taken, so you are otter 2.')
    expect(third['own-name']).to_have_text('otter 2')
    for page in (third, screen):
        expect(page['time']).to_have_text('0:40')
    drag_moves(third, round_.first_position(1), 1)

    banked = party.get_stuck(server, code, second.id).score
    expect(second['count']).to_contain_text('No piece fits5')
    party.pass_time(server, 5)
    fresh = round_.first_position(2)
    expect(second['count']).to_be_hidden()
    dealt(second)
    second.drag(*thinking(fresh)[0])
    total = banked + fresh.play(thinking(fresh)[0]).score
    expect(second['score']).to_have_text(str(total))

    party.pass_time(server, 35)
    for page in (host, second, third, screen):
        expect(page['podium']).to_have_text(f'<b>Heron</b>1st{total}Otterotter 22nd{one.score}')
    expect(third['own-result']).to_contain_text('You tied for 2nd place out of 3')
    expect(second['review']).to_have_count(2)
    assert server.get(host['review'].get_attribute('href'))[0] == 200

    party.start(server, host)
    expect(second['score']).to_have_text('0')
    expect_order(screen, ('Otter', 0), ('<b>Heron</b>', 0), ('otter 2', 0))
    party.pass_time(server, 60)
    expect(third['standings'].locator('tbody tr').first).to_have_text(f'1<b>Heron</b>{total}')


def test_a_reload_a_second_tab_and_a_killed_server_resume_the_same_board(visit, own_server):
    host = visit(own_server.url)
    code = open_party(host, 'Otter')
    host.button('Medium').click()
    expect(host['roster']).to_contain_text('Medium bot (computer)')
    party.start(own_server, host)
    game = drag_moves(host, own_server.services.parties.read(code).party.round.first_position(1), 2)
    host.reload()
    host.sees(game)
    tab = visit(own_server.url, beside=host)
    tab.open(f'/party/{code}')
    tab.page.keyboard.press(str(thinking(game)[0].slot + 1))
    expect(tab.page.locator('[data-ghost=legal]').first).to_be_visible()
    tab.page.keyboard.press('Enter')
    expect(host['score']).not_to_have_text(str(game.score))
    game = own_server.services.parties.lives(host.id, code).run.game
    host.sees(game)
    tab.page.close()

    own_server.kill()
    party.pass_time(own_server, 90)
    own_server.start()
    expect(host['time']).to_have_text('1:30', timeout=60_000)
    host.connected()
    host.sees(game)
    expect(host['gap']).to_contain_text('Medium bot')
    drag_moves(host, game, 1)


def times_shown(clock, *seconds_later):
    """What the clock's window holds, so long after its last message."""
    line_in_view = """(clock, seconds) => {
        const strip = clock.querySelector('[data-times]');
        const box = strip.closest('.party-clock').getBoundingClientRect();
        strip.getAnimations()[0].currentTime = seconds * 1000;
        const times = strip.dataset.times.split('\\n'), {top, height} = strip.getBoundingClientRect();
        const line = (box.top - top) / height * times.length;
        return Math.abs(line - Math.round(line)) < 0.1 ? times[Math.round(line)] : `between lines: ${line}`;
    }"""
    return [clock.evaluate(line_in_view, seconds) for seconds in seconds_later]


@pytest.mark.parametrize('motion', ['no-preference', 'reduce'])
def test_every_clock_runs_down_to_zero_with_no_message(visit, own_server, motion):
    host = visit(own_server.url, SMALL_PHONE, reduced_motion=motion)
    code = open_party(host, 'Otter')
    screen = visit(own_server.url, BIG_SCREEN, reduced_motion=motion)
    screen.open(f'/party/{code}/screen')
    host.tap(host['start'])
    for page in (host, screen):
        expect(page['count']).to_contain_text('3')
        assert times_shown(page['count'], 0.5, 1.5, 2.5, 60) == ['3', '2', '1', '0']
        assert times_shown(page['time'], 0, 3.5, 4.5) == ['3:00', '3:00', '2:59']

    party.pass_time(own_server, 121.25)
    for page in (host, screen):
        expect(page['time']).to_have_text('1:02')
        shown = times_shown(page['time'], 0, 0.7, 0.8, 2.8, 50, 61, 62, 600)
        assert shown == ['1:02', '1:02', '1:01', '0:59', '0:12', '0:01', '0:00', '0:00']

    party.get_stuck(own_server, code, host.id)
    expect(host['count']).to_contain_text('No piece fits5')
    assert times_shown(host['count'], 0.5, 4.5, 60) == ['5', '1', '0']


def test_a_partys_pages_keep_the_screen_on_and_ask_again_on_return(visit, own_server):
    host = visit(own_server.url, SMALL_PHONE)
    host.page.add_init_script('window.locks = 0; navigator.wakeLock.request = async () => void locks++')
    code = open_party(host, 'Otter')
    expect(host['big-screen']).to_have_attribute('href', f'/party/{code}/screen')
    host.page.wait_for_function('locks === 1')
    own_server.services.parties.hosting.start_round(host.id, code)
    for path in (f'/party/{code}', f'/party/{code}/screen'):
        host.open(path)
        host.page.wait_for_function('locks === 1')
        host.page.evaluate('document.dispatchEvent(new Event("visibilitychange"))')
        assert host.page.evaluate('locks') == 2


def test_the_big_screen_holds_everyone_and_never_scrolls(visit, own_server):
    parties, screen = own_server.services.parties, visit(own_server.url, BIG_SCREEN, reduced_motion='reduce')

    def check(count, phase, least_font):
        expect(screen.page.locator(f'[data-phase={phase}] [data-entrant]')).to_have_count(count)
        screen.page.wait_for_function('document.getAnimations().every(one => one.animationName.startsWith("tick"))')
        assert screen.page.evaluate(NAMES_THAT_DO_NOT_FIT) == []
        tiles, parts, font, size = screen.page.evaluate("""() => {
            const boxes = (selector) => [...document.querySelectorAll(selector)]
                .map(one => one.getBoundingClientRect().toJSON()).filter(box => box.width);
            return [boxes('[data-entrant]'), boxes('.podium, .ranking, .party-qr, .party-code, .screen-title'),
                parseFloat(getComputedStyle(document.querySelector('.entrant-name')).fontSize),
                [document.documentElement.scrollWidth, document.documentElement.scrollHeight]];
        }""")
        assert (len(tiles), size) == (count, [1920, 1080])
        assert font >= least_font
        boxes = tiles + parts
        for number, a in enumerate(boxes):
            assert 0 <= a['left'] < a['right'] <= 1920 and 0 <= a['top'] < a['bottom'] <= 1080
            for b in boxes[:number]:
                across = min(a['right'], b['right']) - max(a['left'], b['left'])
                assert min(across, min(a['bottom'], b['bottom']) - max(a['top'], b['top'])) < 1

    for count, least_font in ((2, 48), (12, 40), (60, 20)):
        code = parties.open('Otter', 'Otter').code
        party.invite(own_server, code, [*LONG_NAMES, *ANIMALS[1:]][: count - 1])
        screen.open(f'/party/{code}/screen')
        check(count, 'lobby', least_font)
        for _ in range(2):
            parties.hosting.start_round('Otter', code)
            party.pass_time(own_server, 3)
            party.play(own_server, code, 'Otter', 1)
            check(count, 'playing', least_font)
            party.pass_time(own_server, 180)
            check(count, 'results', least_font)


@pytest.mark.parametrize(
    ('device', 'theme'), [(PHONE | {'viewport': {'width': 320, 'height': 568}}, 'dark'), (DESKTOP, 'light')]
)
def test_axe_finds_nothing_at_any_stage(visit, own_server, device, theme):
    host = visit(own_server.url, device, color_scheme=theme, reduced_motion='reduce')
    screen = visit(own_server.url, beside=host)
    host.open('/party')
    assert axe_findings(host) == []
    code = open_party(host, 'Otter')
    party.invite(own_server, code, ['W' * 20])
    host.tap(host.button('Easy'))
    screen.open(f'/party/{code}/screen')
    expect(screen.page.locator('[data-entrant]')).to_have_count(2)
    host.tap(host.button('I’m playing'))
    expect(screen.page.locator('[data-entrant]')).to_have_count(3)
    assert axe_findings(host) + axe_findings(screen) == []
    party.start(own_server, host)
    party.get_stuck(own_server, code, host.id)
    expect(host['count']).to_contain_text('No piece fits')
    assert axe_findings(host) + axe_findings(screen) == []
    party.pass_time(own_server, 180)
    for page in (host, screen):
        expect(page['podium']).to_be_visible()
        page.page.wait_for_function('!document.getAnimations().length')
    assert axe_findings(host) + axe_findings(screen) == []
