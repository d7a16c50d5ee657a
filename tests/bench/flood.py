"""One visitor asks for too much, while another plays."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress

import aiohttp

from tests.bench.rig import cpu_seconds, megabytes, percentile, report, script, serving
from ui.server.limits import PAGES_PER_PLAYER

SECONDS = 12
HEAVY_PAGE = '/words/392'


async def request(server, path, at_once, statuses, *, keeps_cookie=False):
    jar = aiohttp.CookieJar(unsafe=True) if keeps_cookie else aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(cookie_jar=jar, connector=aiohttp.TCPConnector(limit=0)) as http:

        async def keep_asking():
            while True:
                async with http.get(server.url + path) as response:
                    await response.read()
                    statuses[response.status] += 1
                await asyncio.sleep(0.01)

        await asyncio.gather(*(keep_asking() for _ in range(at_once)))


async def open_tabs(server, statuses):
    """One player opens 300 tabs of one run, and holds a key down in each that gets in."""
    async with AsyncExitStack() as stack:
        first, *others = [await stack.enter_async_context(server.bot()) for _ in range(300)]
        await first.meet(*others)
        opened = []
        for tab in (first, *others):
            with suppress(TypeError):  # what a page with no elements in it gives
                opened.append(await tab.open('/free?seed=tabs'))
        statuses.update({200: len(opened), 429: 300 - len(opened)})
        while True:
            for tab in opened:
                await tab.emit(tab.pointer, {'number': 0, 'key': '1'})
            await asyncio.sleep(1 / 30)


async def play_in_tabs(server, statuses):
    """One player plays up to 40 moves a second, and follows them in nearly all the tabs that are allowed."""
    async with AsyncExitStack() as stack:
        first, *others = [await stack.enter_async_context(server.bot()) for _ in range(PAGES_PER_PLAYER - 1)]
        await first.meet(*others)
        for tab in (first, *others):
            await tab.open('/free?seed=tabs')
        while True:
            await (first.play(first.choose()) if first.choose() else first.play_again())
            statuses['moves'] += 1
            await asyncio.sleep(1 / 40)


FLOODS = {
    'pages, 50 at once, no cookie': lambda server, statuses: request(server, HEAVY_PAGE, 50, statuses),
    'pages, 500 at once, no cookie': lambda server, statuses: request(server, HEAVY_PAGE, 500, statuses),
    'pages, 50 at once, one cookie': lambda server, statuses: request(
        server, HEAVY_PAGE, 50, statuses, keeps_cookie=True
    ),
    'health checks, 50 at once': lambda server, statuses: request(server, '/healthz', 50, statuses),
    '300 tabs, a key held in each': open_tabs,
    'many tabs follow one that plays': play_in_tabs,
}


async def measure(label, flood):
    link, moves = script(0, 10 * SECONDS)
    with serving('eightfold') as server:
        async with server.bot() as player, server.bot() as late:
            await late.meet()
            await (await player.open(link)).play(moves[0])
            statuses, waits, peak = Counter(), [], 0
            flooding, cpu, began = asyncio.create_task(flood(server, statuses)), cpu_seconds(server), time.monotonic()
            for move in moves[1:]:
                await asyncio.sleep(0.1)
                start = time.perf_counter()
                await player.play(move)
                waits.append(time.perf_counter() - start)
                peak = max(peak, megabytes(server))
                if time.monotonic() - began > SECONDS:
                    break
            start = time.perf_counter()
            await (await late.open(link)).play(moves[0])
            joined, busy = time.perf_counter() - start, (cpu_seconds(server) - cpu) / (time.monotonic() - began)
            assert not flooding.done(), flooding.exception()
            flooding.cancel()
            await asyncio.wait([flooding])
    report(
        label,
        f'{peak:.0f} MB, {busy:.0%} of a core; drops p95 {1000 * percentile(waits, 0.95):.0f} ms, '
        f'worst {1000 * max(waits):.0f} ms; another player in after {1000 * joined:.0f} ms; answers {dict(statuses)}',
    )


def main():
    for label, flood in FLOODS.items():
        asyncio.run(measure(label, flood))
