"""The daily table, sharing, and a LAN."""

import sys
from urllib.parse import urlsplit

from playwright.sync_api import expect

from engine.blocks import Game
from engine.leaderboard.store import EntryStore
from tests.support import games
from tests.support.chromium import LAN_HOST
from tests.support.hosts.server import Server, wait_for
from tests.support.player import PHONE

DAILY = Game.new('classic', 'daily:2026-12-25')


def give_up(player):
    player.button('Give up').click()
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
    games.finish(own_server.services, own_server.services.runs.daily(mouse.id))
    expect(mouse['game-over']).to_be_visible()
    expect(mouse['posted']).to_contain_text('12 is on the leaderboard')
    expect(mouse['name']).to_have_count(0)

    day = own_server.services.calendar.today()
    entries = EntryStore(own_server.services.database)
    entries.remove(entries.of_player(mouse.id, day).id)
    expect(mouse['posted']).to_contain_text('taken off')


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
        first, *between, last = games.poor_moves(start)
        finger.play(start, [first])
        run = games.play(server.services, server.services.runs.free(finger.id, 'classic', 'demo'), between)
        finger.reload()
        finger.play(run.game, [last])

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
