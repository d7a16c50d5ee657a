"""Floods of pages, tabs, connections and uploads, while real players get in and play."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack

import aiohttp
import pytest

from tests.support.hosts.server import Server, wait_for
from tests.support.hosts.wire import Bot, Wire, run
from ui.server import limits
from ui.server.http import admission
from ui.server.http.uploads import UploadLimits


@pytest.fixture(scope='module')
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp('admission')) as running:
        yield running
    assert 'Traceback' not in running.log


def inside(server):
    return json.loads(server.get('/_test/inside')[2])


def stranger(url):
    """A client that keeps no cookie."""
    return aiohttp.ClientSession(url, cookie_jar=aiohttp.DummyCookieJar())


async def get(http, path):
    async with http.get(path) as response:
        return response.status, await response.text()


def test_pages_that_never_connect_are_bounded_while_players_get_in_and_play(server):
    async def scenario():
        async with stranger(server.url) as http, Bot(server.url) as early, Bot(server.url) as late:
            await early.open('/')
            await late.meet()
            flood = [asyncio.create_task(get(http, '/words/392')) for _ in range(100)]
            for number, answer in enumerate(asyncio.as_completed(flood)):
                assert (await answer)[0] in {200, 503}
                if number == 40:
                    await late.open('/')
                    await late.play(late.choose())
                    assert not all(request.done() for request in flood)
            await early.play(early.choose())

    before = inside(server)['full_collections']
    run(scenario())
    assert inside(server)['elements'] < 1.5 * limits.UNCONNECTED_ELEMENTS
    wait_for(lambda: inside(server)['full_collections'] > before, 'the deleted pages to be freed')


def test_a_crowd_behind_one_address_gets_in_with_no_full_collection(tmp_path):
    async def arrive(stack):
        phone = await stack.enter_async_context(Wire(server.url))
        async with arriving:
            return await phone.open('/table')

    async def scenario():
        async with AsyncExitStack() as stack:
            before = inside(server)['full_collections']
            phones = await asyncio.gather(*(arrive(stack) for _ in range(300)))
            assert not any(phone.closed for phone in phones)
            assert (inside(server)['pages'], inside(server)['full_collections']) == (300, before)

    arriving = asyncio.Semaphore(30)  # a browser would try again if it were kept waiting; these do not
    with Server(tmp_path) as server:
        run(scenario())


def test_one_player_has_only_so_many_tabs_and_closing_one_makes_space(server):
    async def scenario():
        async with AsyncExitStack() as stack:
            *tabs, extra = [
                await stack.enter_async_context(Bot(server.url)) for _ in range(limits.PAGES_PER_PLAYER + 1)
            ]
            await extra.meet(*tabs)
            for tab in tabs:
                await tab.open('/')
            status, html = await get(extra._http, server.url)
            assert (status, f'open in {limits.PAGES_PER_PLAYER} other tabs' in html) == (429, True)
            await tabs[0].socket.close()
            while (await get(extra._http, server.url))[0] != 200:
                await asyncio.sleep(0.05)
            await tabs[1].play(tabs[1].choose())
            wait_for(lambda: not inside(server)['stray_countdowns'], 'the closed page to be forgotten', seconds=15)

    run(asyncio.wait_for(scenario(), 120))


def test_a_full_server_says_so_and_keeps_its_players(tmp_path):
    async def scenario():
        async with Bot(server.url) as one, Bot(server.url) as two:
            await asyncio.gather(one.open('/'), two.open('/'))
            status, headers, html = server.get('/')
            assert (status, headers['refresh'], admission.FULL in html) == (503, '3', True)
            assert (server.get('/healthz')[0], server.get('/robots.txt')[0]) == (200, 200)
            await one.play(one.choose())

    with Server(tmp_path, EIGHTFOLD_MAX_PAGES='2') as server:
        run(scenario())
        wait_for(lambda: server.get('/')[0] == 200, 'space for a page')


def test_connections_with_no_page_are_bounded_and_a_player_keeps_theirs(server):
    async def scenario():
        async with stranger(server.url) as http, Bot(server.url) as player:
            await player.open('/')
            for _ in range(limits.NEW_CONNECTIONS + 200):
                assert (await get(http, '/_nicegui_ws/socket.io/?EIO=4&transport=polling'))[0] == 200
            assert inside(server)['connections'] <= limits.NEW_CONNECTIONS + 1
            await player.play(player.choose())

    run(scenario())


def test_one_visitors_uploads_wait_in_a_bounded_line_and_hold_up_nobody_else(server):
    async def post(http, body):
        async with http.post('/_test/upload', data=body) as response:
            return response.status

    async def scenario():
        finish = asyncio.Event()

        async def slowly():
            yield b'x'
            await finish.wait()

        async with stranger(server.url) as http, Bot(server.url) as other:
            await other.meet()
            slow = [asyncio.create_task(post(http, slowly())) for _ in range(limits.UPLOADS_PER_PLAYER + 1)]
            assert await next(asyncio.as_completed(slow)) == 429
            async with other._http.post(f'{server.url}/_test/upload', data=b'x' * 50_000) as response:
                assert response.status == 200
            finish.set()
            assert sorted(await asyncio.gather(*slow)) == [200] * limits.UPLOADS_PER_PLAYER + [429]

    run(asyncio.wait_for(scenario(), 60))


def test_large_uploads_are_held_one_at_a_time_and_usual_ones_pass_them():
    sizes, received = {'ada': limits.MAX_UPLOAD_BYTES, 'bo': limits.MAX_UPLOAD_BYTES, 'cy': 50_000, 'di': 50_000}, []

    async def post(player):
        async def receive():
            received.append(player)
            await asyncio.sleep(0)
            return {'type': 'http.request'}

        headers, state = [(b'content-length', b'%d' % sizes[player])], {'player': player, 'returning': True}
        await uploads({'type': 'http', 'path': '/', 'headers': headers, 'state': state}, receive, None)

    async def route(*_):
        pass

    async def scenario():
        await asyncio.gather(*map(post, sizes))

    uploads = UploadLimits(route)
    run(scenario())
    assert received == ['ada', 'cy', 'di', 'bo']


def test_an_upload_that_is_too_large_or_stalls_is_ended(tmp_path):
    def post(header, body):
        with socket.create_connection(('127.0.0.1', server.port), 60) as link, link.makefile('rb') as answer:
            link.sendall(f'POST /_test/upload HTTP/1.1\r\nHost: here\r\n{header}\r\n\r\n'.encode() + body)
            return int(answer.readline().split()[1])

    with Server(tmp_path, LIMITS='{"MAX_UPLOAD_BYTES": 50000, "UPLOAD_SECONDS": 1}') as server:
        assert post('Content-Length: 50001', b'') == 413
        assert post('Transfer-Encoding: chunked', b'ffff\r\n' + b'x' * 0xFFFF + b'\r\n') == 413
        assert post('Content-Length: 40000', b'x') == post('Content-Length: 2', b'x') == 408
    assert 'Traceback' not in server.log


def test_a_burst_of_uploads_is_refused_before_it_fills_the_queue_of_requests(tmp_path):
    """A request that waits there holds the first part of its body."""

    async def scenario():
        finish = asyncio.Event()

        async def slowly():
            yield b'x'
            await finish.wait()

        async def post():
            async with http.post('/_test/upload', data=slowly()) as response:
                return response.status

        async with stranger(server.url) as http:
            answers = asyncio.as_completed([post() for _ in range(limits.UPLOADS_PER_PLAYER + 20)])
            assert [await next(answers) for _ in range(20)] == [429] * 20
            finish.set()
            assert {await answer for answer in answers} == {200}

    with Server(tmp_path, LIMITS='{"WAITING_REQUESTS": 5}') as server:
        run(asyncio.wait_for(scenario(), 60))
