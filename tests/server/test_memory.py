"""What the host gives, and a server that has little of it."""

import asyncio
import weakref
from contextlib import AsyncExitStack
from types import SimpleNamespace

import psutil
import pytest
from aiohttp import WSMsgType
from starlette.requests import Request

from tests.support.hosts.server import Server, wait_for
from tests.support.hosts.wire import Bot, Wire, run
from tests.support.pictures.copies import save
from tests.support.pictures.screenshots import Scene
from ui import paths
from ui.server.http import admission
from ui.server.runtime.memory import FEW_PAGES, HOST_VARIABLES, MB, host_memory, release_request

LARGEST_LEVEL = '/words/392'
V1, V2 = 'memory/memory.limit_in_bytes', 'memory.max'


@pytest.mark.parametrize(
    ('files', 'variables', 'is_paas', 'megabytes'),
    [
        ({}, {}, False, 8128),
        ({}, {}, True, 512),
        ({V2: 'max', V1: 2**63 - 4096}, {'DYNO_RAM': 'lots'}, True, 512),
        ({V2: 2048 * MB}, {}, True, 2048),
        ({V1: 300 * MB}, {}, False, 300),
        ({f'system/game/{V2}': 900 * MB, f'system/{V2}': 700 * MB}, {}, False, 700),
        ({'memory/box/memory.limit_in_bytes': 600 * MB}, {}, False, 600),
        ({}, {'DYNO_RAM': '1024'}, True, 1024),
        ({V2: 400 * MB}, {'DYNO_RAM': '1024'}, True, 400),
        ({}, {'FLY_VM_MEMORY_MB': '8400'}, True, 8128),  # a virtual machine shows a little less than it was given
    ],
)
def test_the_budget_is_the_least_that_the_host_states(tmp_path, monkeypatch, files, variables, is_paas, megabytes):
    tree = {f'sys/fs/cgroup/{name}': text for name, text in files.items()}
    for name, text in {'proc/self/cgroup': '4:memory:/box\n0::/system/game', **tree}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f'{text}\n')
    for name in HOST_VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ''))
    monkeypatch.setattr(psutil, 'virtual_memory', lambda: SimpleNamespace(total=8192 * MB))
    assert host_memory(is_paas=is_paas, root=tmp_path) == megabytes * MB


@pytest.fixture
def server(tmp_path):
    """Closed pages are deleted at the next request, and not after half a minute."""
    with Server(tmp_path, DYNO_RAM='372', LIMITS='{"UNCONNECTED_ELEMENTS": 1, "CONNECT_SECONDS": 0.2}') as small:
        yield small
    assert 'Traceback' not in small.log


async def fill(stack, server):
    """The pages that got in before one was turned away."""
    pages = []
    for _ in range(100):
        try:
            pages.append(await (await stack.enter_async_context(Wire(server.url))).open(LARGEST_LEVEL))
        except TypeError:  # what a page with no elements in it gives
            return pages
    pytest.fail('nobody was turned away')


def test_a_server_with_no_memory_left_keeps_its_players_and_admits_again_when_pages_close(server):
    async def scenario():
        async with Bot(server.url) as player, Bot(server.url) as next_page:
            await player.meet(next_page)
            await player.open('/')
            async with AsyncExitStack() as stack:
                pages = await fill(stack, server)
                status, headers, html = server.get('/')
                assert (status, headers['refresh'], admission.FULL in html) == (503, '3', True)
                await player.play(player.choose())
                await next_page.open('/free')
                assert len(pages) > FEW_PAGES
                assert not any(page.closed for page in pages)
            await asyncio.to_thread(wait_for, lambda: server.get(LARGEST_LEVEL)[0] == 200, 'space for a page')

    run(scenario())


def test_pages_that_outgrow_the_memory_are_closed_and_the_others_play_on(server):
    async def scenario():
        async with AsyncExitStack() as stack:
            growing = [await (await stack.enter_async_context(Wire(server.url))).open('/_test/growing') for _ in 'ab']
            player = await (await stack.enter_async_context(Bot(server.url))).open('/')
            others = await fill(stack, server)
            await growing[0].emit(growing[0].find('data-testid', 'grow'))
            await growing[0].until(lambda: growing[0].closed)
            assert (await growing[0].socket.receive(timeout=20)).type is WSMsgType.CLOSE  # so a browser reloads
            await player.play(player.choose())
            assert not any(page.closed for page in (growing[1], *others))

    run(scenario())


def test_a_picture_that_needs_too_much_memory_is_refused_for_that_and_the_next_is_read(server):
    async def post(player, file):
        async with player._http.post(server.url + paths.SCREENSHOT, data=file) as response:
            return response.status, await response.text()

    async def scenario():
        async with Bot(server.url) as player:
            await player.open('/')
            status, words = await post(player, save(blank, 'JPEG', progressive=True, subsampling=0))
            assert (status, 'not have enough memory' in words) == (422, True)
            assert (await post(player, save(picture)))[0] == 200
            await player.play(player.choose())

    picture = Scene.at_random(0).draw()
    blank = picture.crop((0, 0, 1, 1)).resize((3740, 7480))
    run(scenario())


def test_a_connected_page_keeps_what_was_asked_and_lets_go_of_what_answered():
    async def receive():
        return {}

    stack = AsyncExitStack()
    scope = {'type': 'http', 'query_string': b'run=1', 'state': {'player': 'ada'}, 'fastapi_inner_astack': stack}
    page, held = SimpleNamespace(request=Request(scope, receive)), [weakref.ref(receive), weakref.ref(stack)]
    del receive, stack
    release_request(page)
    assert [one() for one in held] == [None, None]
    assert (page.request.query_params['run'], page.request.state.player) == ('1', 'ada')
