"""`/me` and linking over HTTP and the socket."""

import asyncio
import json
from contextlib import closing
from hashlib import sha256

import pytest
from itsdangerous import Signer

from engine.calendar import Calendar
from engine.runs.history_store import HistoryStore
from engine.services import Services
from engine.store import schema
from engine.store.database import Database
from tests.support.careers import link, store_career
from tests.support.games import finish
from tests.support.hosts.server import Server, wait_for
from tests.support.hosts.wire import Bot, run
from ui.players.data import Downloads

SECRET = 'a secret of some length'


@pytest.fixture(scope='module')
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp('me'), EIGHTFOLD_SECRET=SECRET) as running:
        yield running
    assert 'Traceback' not in running.log, running.log


def released_cookie(player):
    """As the first release wrote it."""
    name = f'eightfold_{sha256(f"name/{SECRET}".encode()).hexdigest()[:6]}'
    return f'{name}={Signer(SECRET, digest_method=sha256).sign(player).decode()}'


def test_a_released_cookie_is_its_player_before_and_after_linking(server):
    ids = [finish(server.services, server.services.runs.free(player, 'classic')).id for player in ('ada', 'bo')]

    def downloaded_ids():
        _, headers, body = server.get('/me/data.json', Cookie=released_cookie('bo'))
        assert (headers['set-cookie'].partition(';')[0], headers['cache-control']) == (
            released_cookie('bo'),
            'no-store',
        )
        return [one['id'] for one in json.loads(body)['runs']]

    assert downloaded_ids() == ids[1:]
    link(server.services, 'bo', to='ada')
    assert sorted(downloaded_ids()) == sorted(ids)
    assert 'were deleted' not in server.get('/me?done=deleted', Cookie=released_cookie('bo'))[2]


def test_visiting_and_opening_a_link_store_nothing(server):
    def stored():
        with server.services.database.read() as connection:
            tables = [table for name, table in schema.metadata.tables.items() if name not in {'settings', 'news'}]
            return [connection.execute(table.select()).all() for table in tables]

    token, before = server.services.players.linking.offer('cy', 'cy').token, stored()
    paths = {'/me': 200, '/me?page=999999999': 200, '/me?page=x': 404, '/me/link': 200, '/me/data.json': 200}
    paths |= {f'/me/link/{token}': 200, f'/me/link/{"0" * 32}': 404, '/me/link/%00': 404, '/table?page=x': 404}
    paths |= {f'/me/link/{token}/': 200, f'/me/link/{token}.': 200, '/me/link/': 200}
    assert {path: server.get(path)[0] for path in paths} == paths
    assert stored() == before


def test_a_tab_that_does_not_reload_cannot_play_once_it_is_unlinked(server):
    players = server.services.players

    async def scenario():
        async with Bot(server.url) as bot:
            await bot.open('/free?seed=demo')
            await bot.play(bot.choose())
            link(server.services, 'di', to=bot.player)
            players._store.unlink('di', bot.player, leaves=False)  # with no news, as if its instance had died
            await bot.send(drop=bot.as_drop(bot.choose()))
            return bot.player

    cut_off = run(scenario())
    assert server.services.runs.free(players.player_of('di'), 'classic', 'demo').game.played == 1
    assert not server.services.runs.free(cut_off, 'classic', 'demo').stored


def test_a_player_has_one_download_at_a_time(server):
    downloads, scope = Downloads(server.services.players), {'type': 'http', 'asgi': {'spec_version': '2.4'}}

    async def scenario():
        statuses, began, is_read = [], asyncio.Event(), asyncio.Event()

        async def note(message):
            if 'status' in message:
                statuses.append(message['status'])

        async def stall(message):
            began.set()
            await is_read.wait()

        slow = asyncio.create_task(downloads.send('ada', scope, None, stall))
        await began.wait()
        for player in ('ada', 'ed'):
            await downloads.send(player, scope, None, note)
        is_read.set()
        await slow
        await downloads.send('ada', scope, None, note)
        return statuses

    assert run(scenario()) == [429, 200, 200]


def test_a_download_that_a_deletion_overtakes_is_an_error(server, monkeypatch):
    players, sent = server.services.players, []
    store_career(server.services, 'fay', {}, free=2)
    download = players.download

    def deleted_after_the_first_piece(player):
        pieces = download(player)
        yield next(pieces)
        players.erase(player, player)
        yield from pieces

    async def note(message):
        sent.append(message)

    monkeypatch.setattr(players, 'download', deleted_after_the_first_piece)
    run(Downloads(players).send('fay', {'type': 'http', 'asgi': {'spec_version': '2.4'}}, None, note))
    assert (sent[0]['status'], b'changed during the download' in sent[1]['body']) == (409, True)


def test_a_server_that_starts_finishes_a_deletion(tmp_path):
    with closing(Database.open(None, tmp_path)) as database:
        services = Services(database, Calendar())
        store_career(services, 'ada', {}, free=3)
        services.players.erase('ada', 'ada')
        history = HistoryStore(database)
        assert history.count('ada') == 3
        with Server(tmp_path / 'server', DATABASE_URL=f'sqlite:///{tmp_path}/eightfold.db'):
            wait_for(lambda: history.count('ada') == 0, 'the runs to be deleted')
