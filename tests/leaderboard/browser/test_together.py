"""The daily table, sharing, and a LAN."""

import sys
from urllib.parse import urlsplit

from playwright.sync_api import expect

from engine.blocks import Game
from engine.leaderboard.store import EntryStore
from tests.support import games
from tests.support.chromium import LAN_HOST
from tests.support.games import LAST_MOVE
from tests.support.hosts.server import Server, wait_for
from tests.support.player import PHONE

DAILY = Game.new('classic', 'daily:2026-12-25')


def give_up(player):
    player.button('Start over').click()
    expect(player.page.get_by_role('dialog')).to_contain_text('Give up your ranked game?')
    player['confirm'].click()
    expect(player.page.get_by_role('dialog')).to_have_count(0)


def test_posting_to_the_table(visit, own_server):
    mouse, watcher = visit(own_server.url), visit(own_server.url)
    watcher.open('/table')
    expect(watcher['table']).to_contain_text('Nobody has posted')
    mouse.open('/')
    game = mouse.play(DAILY, [(0, 0, 0)])
    give_up(mouse)

    mouse['name'].fill('a\u202eb')
    mouse['post'].click()
    expect(mouse.page.get_by_role('alert')).to_contain_text('hidden character')
    mouse['name'].fill('')
    mouse['name'].press_sequentially('<img src=x> 1 2 3')
    mouse['name'].press('Enter')
    expect(mouse['posted']).to_have_text('Your score is posted.')
    expect(mouse['table']).to_contain_text('first to post')
    expect(watcher['table'].locator('bdi')).to_have_text('<img src=x> 1 2 3')
    mouse.sees(game)

    for number in range(12):
        games.post(own_server.services, f'p{number}', f'Player {number}', moves=2)
    expect(mouse['table']).to_contain_text('13th of 13, top 100%')
    expect(mouse['table'].get_by_role('listitem')).to_have_count(11)
    expect(mouse['table'].get_by_role('img')).to_have_accessible_name('1 score from 10 and 12 scores from 20')

    mouse['play-again'].click()
    mouse.sees(DAILY)
    mouse.play(DAILY, games.poor_moves(DAILY))
    expect(mouse['posted']).to_contain_text('12 is on the leaderboard')
    expect(mouse['name']).to_have_count(0)

    day = own_server.services.calendar.today()
    entries = EntryStore(own_server.services.database)
    entries.remove(entries.of_player(mouse.id, day).id)
    expect(mouse['posted']).to_contain_text('taken off')


def test_practice_outlives_a_reload_and_links_to_the_unposted_score(mouse):
    mouse.open('/')
    mouse.play(DAILY, [(0, 0, 0)])
    give_up(mouse)
    mouse['play-again'].click()
    expect(mouse['left-over']).to_have_text('Post your score')
    mouse.reload()
    mouse.sees(DAILY)
    expect(mouse['caption']).to_contain_text('Practice')
    mouse['left-over'].click()
    expect(mouse['name']).to_be_visible()


def test_midnight_streaks_and_past_days(visit, own_server):
    own_server.set_clock('2026-12-25T23:59')
    mouse = visit(own_server.url)
    mouse.open(own_server.set_position(mouse.id, LAST_MOVE.model_copy(update={'played': 1}), daily=True))
    own_server.set_clock('2026-12-26T00:01')
    mouse.play(LAST_MOVE, [(0, 7, 6)])
    expect(mouse['todays']).to_be_visible()
    expect(mouse['countdown']).to_have_text('Today’s game is ready to play')

    mouse.open('/')
    mouse.sees(Game.new('classic', 'daily:2026-12-26'))
    expect(mouse['caption']).to_contain_text('Ranked')
    mouse['left-over'].click()
    mouse['name'].fill('Ada')
    mouse['post'].click()
    expect(mouse['posted']).to_be_visible()

    for day, streak in [(26, '2 days'), (27, '3 days'), (29, '1 day')]:
        own_server.set_clock(f'2026-12-{day}T09:00')
        games.finish(own_server.services, own_server.services.runs.daily(mouse.id))
        mouse.open('/')
        expect(mouse['streak']).to_have_text(f'Streak: {streak}')
    expect(mouse['name']).to_have_value('Ada')
    expect(mouse['countdown']).to_have_text('Next daily game in 15 hr 0 min')

    mouse.open('/table?day=2026-12-26')
    expect(mouse['table']).to_contain_text('Nobody posted')
    expect(mouse['history'].get_by_role('listitem')).to_have_count(4)
    mouse.page.get_by_role('link', name='Day before').click()
    expect(mouse['table']).to_contain_text('Ada')


def test_a_table_that_fails_says_so_and_keeps_the_name_for_a_retry(visit, own_server):
    def rename(old, new):
        with own_server.services.database.write() as connection:
            connection.exec_driver_sql(f'ALTER TABLE {old} RENAME TO {new}')

    mouse = visit(own_server.url)
    games.post(own_server.services, 'bo', 'Bo')
    games.finish(own_server.services, own_server.services.runs.daily(mouse.id))
    mouse.open('/')
    expect(mouse['table']).to_contain_text('Bo')
    rename('tallies', 'away')
    mouse['name'].fill('Ada')
    mouse['post'].click()
    expect(mouse.page.locator('form').get_by_text('can’t reach the saved games')).to_be_visible()
    expect(mouse['table'].get_by_role('button', name='Try again')).to_be_visible()
    expect(mouse['table']).not_to_contain_text('Bo')
    rename('away', 'tallies')
    mouse['post'].click()
    expect(mouse['table']).to_contain_text('1st of 2')
    expect(mouse['table']).not_to_contain_text('top')


def test_a_shared_free_run_challenges_a_friend(visit, server):
    mouse = visit(server.url, permissions=['clipboard-read', 'clipboard-write'])
    run = games.finish(server.services, server.services.runs.free(mouse.id, 'tessera', 'demo'))
    mouse.open('/free?rules=tessera&seed=demo')
    mouse.button('Share').click()
    mouse.button('Copy').click()
    expect(mouse.page.get_by_text('Copied!')).to_be_visible()
    copied = mouse.page.evaluate('navigator.clipboard.readText()')
    assert f'Score {run.game.score} in' in copied
    assert f'{server.url}/free?rules=tessera&seed=demo&vs=' in copied


def test_a_lan_over_plain_http_with_no_internet_and_no_websockets(visit, tmp_path):
    command = [sys.executable, 'app.py', '--lan', '--host', '127.0.0.1', '--no-browser']
    with Server(tmp_path, command=command) as server:
        finger, hosts = visit(f'http://{LAN_HOST}:{server.port}', PHONE), set()
        finger.page.on('request', lambda request: hosts.add(urlsplit(request.url).hostname))
        finger.page.route_web_socket('**/*', lambda socket: socket.close())
        finger.open('/free?seed=demo')
        assert finger.page.evaluate('[isSecureContext, socket.io.engine.transport.name]') == [False, 'polling']
        start = Game.new('classic', 'demo')
        finger.play(start, games.poor_moves(start))

        finger.button('Share').tap()
        finger.button('Copy').tap()
        expect(finger.page.get_by_text('Copied!')).to_be_visible()
        assert f'http://{LAN_HOST}:{server.port}/free?' in finger.page.evaluate('getSelection().toString()')
        finger.button('Close').tap()

        finger.button('Menu').tap()
        expect(finger['invitation']).to_contain_text(server.url)
        assert finger['invitation'].get_by_role('img').evaluate('code => code.decode().then(() => code.width)') > 100
        assert hosts - {None} == {LAN_HOST}
        wait_for(lambda: '█' in server.log and f'On your network: {server.url}' in server.log, 'the QR code')
