"""`/me` and linking, in browsers that are each a device."""

import json
from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine.blocks import Game
from tests.support import games
from tests.support.axe import axe_violations
from tests.support.careers import days_before, link, store_career
from tests.support.hosts.server import Server, wait_for
from tests.support.player import DESKTOP, PHONE

DAY = date(2026, 12, 25)
FREE = Game.new('classic', 'demo')
MOVES = list(games.poor_moves(FREE))


def show_link(player):
    player.open('/me')
    player.tap(player['link-device'])
    return player['link-address'].inner_text().removeprefix(player.url)


def reloading(tab):
    return tab.page.expect_event('load', timeout=60_000)


def test_the_history_is_browsed_by_keys_and_follows_other_tabs_and_midnight(visit, own_server):
    mouse, services = visit(own_server.url), own_server.services
    store_career(services, mouse.id, days_before(DAY, [300] * 26 + [None, 1200, 2600, None]))
    mouse.open('/me')
    expect(mouse['dailies']).to_contain_text('Streak2 daysLongest streak26 days')
    expect(mouse['medals']).to_have_text('Bronze medal0Silver medal1Gold medal1')
    expect(mouse['calendar'].locator('a[data-medal=gold]')).to_have_accessible_name(
        '24 Dec 2026 · 2,600 points · Gold medal'
    )
    mouse.button('Earlier').press('Enter')
    expect(mouse['calendar'].locator('a:not(.unplayed)')).to_have_count(5)
    expect(mouse.button('Earlier')).to_be_focused()

    own_server.set_clock('2026-12-26T00:01')
    expect(mouse['dailies']).to_contain_text('Streak0 days')
    run = games.finish(services, services.runs.free(mouse.id, 'classic'))
    services.reviews.note(mouse.id, run, 0.8)
    services.drills.give_up(services.drills.open(mouse.id, '1'))
    rating = round(services.drills.progress(mouse.id).rating.value)
    expect(mouse['practice']).to_contain_text(f'Rating{rating:,}')
    expect(mouse['accuracy-chart']).to_contain_text('latest 80%')
    expect(mouse['runs'].get_by_role('link').first).to_have_attribute('href', f'/replay/{run.id}')
    mouse.button('Classic').press('Enter')
    expect(mouse['score-chart']).to_contain_text(f'Classic: latest {run.game.score}')

    mouse.button('Older').press('Enter')
    mouse.page.wait_for_url('**/me?page=2')
    mouse.open('/rules')
    mouse.page.go_back()
    expect(mouse['runs']).to_contain_text('Page 2')


def test_linking_by_the_link_with_a_tab_open_mid_run_on_another_instance(visit, own_server, tmp_path):
    with Server(tmp_path / 'second', DATABASE_URL=f'sqlite:///{own_server.folder}/eightfold.db') as second:
        desk, phone = visit(own_server.url), visit(own_server.url, PHONE)
        games.finish(own_server.services, own_server.services.runs.daily(desk.id))
        tab = visit(second.url, PHONE, beside=phone)
        tab.open('/free?seed=demo')
        game = tab.play(FREE, MOVES[:2])

        address = show_link(desk)
        phone.open(address)
        phone.page.evaluate('localStorage.eightfold_best_tessera = 777')
        expect(phone.page.locator('.card')).to_contain_text('This device has 1 game. The other device has 1 game.')
        expect(phone['in-app-warning']).to_contain_text('QR scanner')
        assert own_server.services.players.player_of(phone.id) == phone.id
        with reloading(tab):
            phone['confirm-link'].tap()
        for player in (phone, desk):
            expect(player['linked']).to_be_visible()
            expect(player['runs'].get_by_role('listitem')).to_have_count(2)
            expect(player['bests']).to_contain_text('777')
        expect(desk['link-address']).to_have_count(0)
        with reloading(phone):
            phone.page.evaluate('history.back()')
        expect(phone['device-count']).to_contain_text('1 other')
        assert desk.open(address).status == 404
        expect(desk['code']).to_be_visible()

        tab.page.bring_to_front()
        tab.connected()
        tab.sees(game)
        desk.open('/free?seed=demo')
        desk.sees(tab.play(game, MOVES[2:3]))
    assert 'Traceback' not in second.log, second.log


def test_a_ranked_game_goes_on_after_linking_and_says_if_the_other_counts(visit, server):
    phone, laptop = visit(server.url, PHONE), visit(server.url)
    runs = server.services.runs
    high = games.finish(server.services, runs.daily(laptop.id))
    begun = runs.daily(phone.id)
    games.play(server.services, begun, [next(games.poor_moves(begun.game))])
    laptop.open('/')
    link(server.services, phone.id, to=laptop.id)
    phone.open('/')
    for player in (phone, laptop):
        expect(player.page.locator('.badge').first).to_have_text('Ranked')
        expect(player['game-over']).to_have_count(0)
    phone.button('Give up').tap()
    dialog = phone.page.get_by_role('dialog')
    expect(dialog).to_contain_text('Your best ranked game of this day counts.')
    dialog.get_by_role('button', name='Give up').tap()
    expect(phone['game-over']).to_contain_text('Only your better game counts.')
    expect(laptop['score']).to_have_text(str(high.game.score))


def test_linking_by_a_typed_code_which_leaves_the_page_when_it_ends(visit, own_server):
    desk, laptop = visit(own_server.url), visit(own_server.url)
    show_link(desk)
    expired = desk['link-code'].inner_text()
    own_server.set_clock('2026-12-25T12:11')
    expect(desk['devices']).to_contain_text('no longer works')
    desk['link-device'].press('Enter')
    laptop.open('/me/link')
    laptop['code'].fill(expired)
    laptop['code'].press('Enter')
    expect(laptop.page.get_by_role('alert')).to_contain_text('That code does not work')
    laptop['code'].fill(desk['link-code'].inner_text().lower())
    laptop['code'].press('Enter')
    laptop['confirm-link'].press('Enter')
    expect(laptop['linked']).to_be_visible()
    expect(desk['device-count']).to_contain_text('1 other')


def test_unlinking_cuts_off_the_first_browser_and_its_open_tab(visit, server):
    first, second = visit(server.url), visit(server.url)
    link(server.services, second.id, to=first.id)
    first.open('/free?seed=demo')
    game = first.play(FREE, MOVES[:1])
    second.open('/me')
    second['unlink'].click()
    expect(second.page.get_by_role('dialog')).to_contain_text('This device keeps all your games')
    with reloading(first):
        second['confirm'].click()
    expect(second['unlinked']).to_be_visible()
    expect(second['unlink']).to_be_hidden()
    first.connected()
    expect(first['notice']).to_contain_text('This device was unlinked')
    first.sees(FREE)
    first.play(FREE, MOVES[:2])
    second.open('/free?seed=demo')
    second.sees(game)


def test_a_borrowed_device_unlinks_itself_and_says_how_to_link_again(visit, server):
    owner, borrowed = visit(server.url), visit(server.url, PHONE)
    games.finish(server.services, server.services.runs.free(owner.id, 'classic'))
    link(server.services, borrowed.id, to=owner.id)
    owner.open('/me')
    borrowed.open('/me')
    borrowed['unlink-this'].tap()
    expect(borrowed.page.get_by_role('dialog')).to_contain_text('Your other devices keep all your games')
    with reloading(owner):
        borrowed['confirm'].tap()
    expect(borrowed['unlinked']).to_contain_text('This device was unlinked')
    expect(borrowed['device-count']).to_contain_text('To link it again')
    expect(borrowed['runs'].get_by_role('listitem')).to_have_count(0)
    expect(owner['runs'].get_by_role('listitem')).to_have_count(1)
    expect(owner['unlinked']).to_have_count(0)


def test_a_device_whose_player_was_deleted_elsewhere_is_told_once_and_forgets_its_bests(visit, server):
    phone, players = visit(server.url), server.services.players
    phone.open('/rules')
    phone.page.evaluate('localStorage.eightfold_best_classic = 235')
    phone.page.goto('about:blank')
    link(server.services, 'a lost laptop', to=phone.id)
    players.erase('a lost laptop', phone.id)
    phone.open('/free?seed=demo')
    expect(phone['notice']).to_contain_text('were deleted')
    wait_for(lambda: players.identity(phone.id).is_told, 'the browser to have forgotten')
    assert phone.page.evaluate('localStorage.eightfold_best_classic') is None
    phone.play(FREE, MOVES[:1])
    expect(phone['best']).to_have_text(str(FREE.play(MOVES[0]).score))
    phone.open('/me')
    expect(phone['deleted']).to_have_count(0)


def test_downloading_and_deleting(visit, own_server):
    mouse, watcher = visit(own_server.url), visit(own_server.url)
    run = games.post(own_server.services, mouse.id, 'Ada')
    watcher.open('/table')
    expect(watcher['table']).to_contain_text('Ada')
    mouse.open('/me')
    mouse.page.evaluate('localStorage.eightfold_best_classic = 235')
    mouse.reload()
    expect(mouse['bests']).to_contain_text('235')
    expect(mouse['download']).to_have_attribute('target', '_blank')
    for _ in range(2):
        with mouse.page.expect_download() as download:
            mouse['download'].click()
        data = json.loads(Path(download.value.path()).read_text())
        assert (data['runs'][0]['id'], data['entries'][0]['name']) == (run.id, 'Ada')

    mouse['delete'].click()
    mouse.button('Cancel').click()
    expect(mouse.page.get_by_role('dialog')).to_have_count(0)
    assert own_server.runs.get(run.id)
    mouse['delete'].click()
    mouse['confirm'].click()
    expect(mouse['deleted']).to_be_visible()
    mouse.page.wait_for_function('localStorage.eightfold_best_classic === undefined')
    assert own_server.runs.get(run.id) is None
    expect(watcher['table']).to_contain_text('Nobody has posted')
    mouse.open('/free?seed=demo')
    expect(mouse['best']).to_have_text('0')
    mouse.play(FREE, MOVES[:1])


@pytest.mark.parametrize(('device', 'theme'), [(PHONE, 'dark'), (DESKTOP, 'light')], ids=['phone', 'desktop'])
def test_axe_finds_nothing(visit, server, device, theme):
    player, other = (visit(server.url, device, color_scheme=theme, reduced_motion='reduce') for _ in range(2))
    store_career(server.services, player.id, days_before(DAY, [100, 500, None, 1200, 2600]), free=12)

    def check(visitor, ready):
        expect(visitor[ready]).to_be_visible()
        violations = axe_violations(visitor.page)
        assert [(one['id'], one['nodes'][0]['html'], one['nodes'][0]['failureSummary']) for one in violations] == []
        assert visitor.page.evaluate('document.documentElement.scrollWidth <= innerWidth')

    address = show_link(player)
    check(player, 'link-code')
    for path, ready in [('/me', 'calendar'), ('/me/link', 'code'), (address, 'confirm-link')]:
        other.open(path)
        check(other, ready)
