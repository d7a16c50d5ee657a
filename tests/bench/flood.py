"""One visitor asks for too much, while another plays."""

import asyncio
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from io import BytesIO

import aiohttp
import psutil

from tests.bench.rig import cpu_seconds, megabytes, percentile, report, script, serving
from tests.support.copies import save
from tests.support.screenshots import Scene
from tests.support.wire import Wire
from ui import paths
from ui.server import limits
from ui.server.limits import PAGES_PER_PLAYER

SECONDS = 12
HEAVY_PAGE = '/words/392'
SMALL_HOST_PAGES = 150  # what docs/deploy.md advises for 512 MB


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


async def small_host(path, pages=SMALL_HOST_PAGES):
    """The server and its worker together, with every page open and the largest uploads under way."""
    picture = Scene.at_random(0).draw()
    # The largest PNG, and the form whose decoder takes the most memory.
    files = (
        save(picture.resize((4470, 8940))),
        save(picture.resize((3740, 7480)), 'JPEG', progressive=True, subsampling=0),
    )

    def total():
        process = psutil.Process(server.process.pid)
        sizes = [one.memory_info() for one in (process, *process.children(recursive=True))]
        return sum(size.rss - size.shared for size in sizes) / 1e6  # without mapped libraries, which Linux can drop

    async def post(bot, file):
        body = BytesIO(file.ljust(limits.MAX_UPLOAD_BYTES, b'\0'))
        async with bot._http.post(server.url + paths.SCREENSHOT, data=body) as response:
            return response.status

    with serving('eightfold') as server:
        async with AsyncExitStack() as stack:
            bots = [await (await stack.enter_async_context(Wire(server.url))).open(path) for _ in range(pages)]
            figures = [f'{total():.0f} MB']
            for name, file in zip(('PNG', 'progressive JPEG'), files, strict=True):
                posts, peak = asyncio.gather(*(post(bot, file) for bot in bots[: limits.UPLOADS])), 0
                while not posts.done():
                    peak = max(peak, total())
                    await asyncio.sleep(0.005)
                assert set(posts.result()) == {200}, posts.result()
                figures.append(f'{peak:.0f} MB with the largest {name}')
    report(f'{pages} of {path}', '; '.join(figures))


def main():
    for label, flood in FLOODS.items():
        asyncio.run(measure(label, flood))
    for path in (paths.HOME, HEAVY_PAGE):
        asyncio.run(small_host(path))
