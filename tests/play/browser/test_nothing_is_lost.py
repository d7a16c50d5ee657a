import pytest
from playwright.sync_api import expect

from engine.blocks import Game, Move
from tests.support import games
from tests.support.hosts.postgres import PASSWORD, Cluster
from tests.support.hosts.proxy import Proxy
from tests.support.hosts.server import Server

DAILY = Game.new('classic', 'daily:2026-12-25')
COMBO = Game.from_rows(['#######.'] * 3 + ['........'] * 5, ['dot', 'dot', 'dot'])


def test_a_combo_outlives_a_reload_a_cut_connection_and_a_killed_server(visit, own_server):
    with Proxy(own_server.port) as proxy:
        mouse = visit(proxy.url)
        mouse.open(own_server.set_position(mouse.id, COMBO))
        game = mouse.play(COMBO, [(0, 0, 7), (1, 1, 7)])
        assert game.chain == 2

        mouse.reload()
        mouse.sees(game)

        mouse.page.evaluate('window.tries = 0, window.socket.io.on("reconnect_attempt", () => tries++), null')
        proxy.cut()
        expect(mouse.page.get_by_text('Connection lost')).to_be_visible()
        mouse.page.wait_for_function('tries >= 4')  # its waits double, so this takes about ten seconds
        proxy.restore()
        mouse.connected()
        mouse.sees(game)

        with mouse.page.expect_event('load', timeout=90_000):
            own_server.kill()
            own_server.start()
        mouse.connected()
        mouse.sees(game)
        mouse.drag(2, 2, 7)
        expect(mouse['combo']).to_have_text('Combo ×3')


def test_a_drop_that_the_network_swallowed_is_played_and_so_is_one_made_offline(visit, proxy):
    mouse = visit(proxy.url)
    mouse.open('/')
    proxy.hold()
    mouse.drag(0, 0, 0)
    proxy.cut()
    proxy.restore()
    game = DAILY.play((0, 0, 0))
    mouse.sees(game)
    proxy.cut()
    mouse.page.wait_for_function('!window.socket.connected')
    mouse.drag(1, 4, 4)
    proxy.restore()
    mouse.sees(game.play((1, 4, 4)))


def test_two_tabs_follow_each_other(mouse, visit, server):
    mouse.open('/')
    other = visit(server.url, beside=mouse)
    other.open('/')
    game = mouse.play(DAILY, [(0, 0, 0)])
    other.sees(game)
    game = other.play(game, [(1, 4, 4)])
    mouse.sees(game)


def test_a_drop_in_a_tab_that_is_behind_goes_back_with_a_message(mouse, server):
    mouse.open('/')
    start, move = server.services.runs.daily(mouse.id), Move(1, 4, 4)
    elsewhere = server.runs.save(
        start, start.after(start.game.turn(move)), move, server.services.calendar.now()
    )  # no news
    mouse.drag(0, 0, 0)
    expect(mouse['notice']).to_contain_text('how it looks now')
    mouse.sees(elsewhere.game)
    mouse.play(elsewhere.game, [(0, 0, 0)])


def test_if_a_write_fails_the_board_stays_and_says_so(visit, own_server):
    mouse = visit(own_server.url)
    mouse.open('/')
    with own_server.services.database.write():  # holds SQLite's write lock
        mouse.drag(0, 0, 0)
        expect(mouse['notice']).to_contain_text('can’t reach the saved games')
        mouse.sees(DAILY)
    expect(mouse['notice']).to_contain_text('works again')
    mouse.play(DAILY, [(0, 0, 0)])


@pytest.mark.postgres
def test_the_page_recovers_by_itself_when_the_database_is_back(visit, tmp_path):
    with Cluster() as cluster, Server(tmp_path, DATABASE_URL=cluster.new_database()) as server:
        mouse, watcher, newcomer = visit(server.url), visit(server.url), visit(server.url)
        games.post(server.services, 'ada', 'Ada')
        mouse.open('/')
        game = mouse.play(DAILY, [(0, 0, 0)])
        watcher.open('/table')
        expect(watcher['table']).to_contain_text('Ada')

        cluster.stop()
        mouse.drag(1, 4, 4)
        expect(mouse['notice']).to_contain_text('can’t reach the saved games')
        mouse.sees(game)
        expect(watcher['table']).to_contain_text('can’t load')
        expect(watcher['table']).not_to_contain_text('Ada')
        assert (newcomer.open('/').status, server.get('/healthz')[0]) == (503, 503)

        cluster.start()
        expect(mouse['notice']).to_contain_text('works again')
        mouse.play(game, [(1, 4, 4)])
        expect(watcher['table']).to_contain_text('Ada')
        expect(newcomer['score']).to_have_text('0')
    assert 'The store failed' in server.log
    assert PASSWORD not in server.log
    assert 'Traceback' not in server.log


@pytest.mark.postgres
def test_a_player_whose_instance_dies_carries_on_at_another(visit, cluster, tmp_path):
    url = cluster.new_database()
    with (
        Server(tmp_path / 'a', DATABASE_URL=url) as a,
        Server(tmp_path / 'b', DATABASE_URL=url) as b,
        Proxy(a.port) as router,
    ):
        mouse = visit(router.url)
        mouse.open('/')
        game = mouse.play(DAILY, [(0, 0, 0), (1, 4, 4)])
        with mouse.page.expect_event('load', timeout=60_000):
            router.target = b.port
            a.kill()
        mouse.connected()
        mouse.sees(game)
        mouse.play(game, [(2, 0, 5)])


@pytest.mark.parametrize(('stored', 'best'), [('500', '500'), ('5', '12'), ('-3', '12'), ('1e99', '12'), ('<b>', '12')])
def test_the_best_score_is_the_browsers(mouse, stored, best):
    mouse.open('/rules')
    mouse.page.evaluate('stored => localStorage.eightfold_best_classic = stored', stored)
    mouse.open('/')
    mouse.play(DAILY, [(0, 0, 0)])
    expect(mouse['best']).to_have_text(best)
    mouse.page.wait_for_function('best => localStorage.eightfold_best_classic === best', arg=best)
    mouse.open('/free?rules=classic')
    expect(mouse['best']).to_have_text(best)
    mouse.open('/free?rules=tessera&seed=demo')
    game = mouse.play(Game.new('tessera', 'demo'), [(0, 0, 0)])
    expect(mouse['best']).to_have_text(str(game.score))


def test_blocked_storage_counts_as_zero(mouse):
    mouse.page.add_init_script('Object.defineProperty(window, "localStorage", {get() { throw new Error("blocked") }})')
    mouse.open('/')
    mouse.play(DAILY, [(0, 0, 0)])
    expect(mouse['best']).to_have_text('12')


def test_a_new_best_is_celebrated(mouse):
    mouse.page.add_init_script('localStorage.eightfold_best_classic ??= 15')
    mouse.open('/')
    expect(mouse['best']).to_have_text('15')
    mouse.play(DAILY, [(0, 0, 0), (1, 4, 4)])
    expect(mouse['notice']).to_have_text('New best score!')
