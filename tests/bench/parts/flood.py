"""One visitor asks for too much, while another plays."""

import asyncio
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from http.cookies import SimpleCookie
from io import BytesIO

import aiohttp
import psutil
from yarl import URL

from engine.admin.service import LISTED
from engine.leaderboard.store import EntryStore
from tests.bench.rig import cpu_seconds, megabytes, percentile, report, script, serving
from tests.support.hosts.server import Server
from tests.support.hosts.wire import Wire
from tests.support.pictures.copies import save
from tests.support.pictures.screenshots import Scene
from ui import paths
from ui.admin.page import REFRESH_SECONDS
from ui.server import limits
from ui.server.http.cookie import operator_cookie
from ui.server.limits import PAGES_PER_PLAYER
from ui.server.runtime.memory import MB

SECONDS = 12
HEAVY_PAGE = '/words/392'
MOST_PAGES = 1000  # far more than 512 MB holds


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


def largest_pictures():
    """The largest PNG, and the form whose decoder takes the most memory, each padded to the largest upload."""
    picture = Scene.at_random(0).draw()
    files = {
        'PNG': save(picture.resize((4470, 8940))),
        'progressive JPEG': save(picture.resize((3740, 7480)), 'JPEG', progressive=True, subsampling=0),
    }
    return {name: file.ljust(limits.MAX_UPLOAD_BYTES, b'\0') for name, file in files.items()}


async def peak_during(server, work):
    """Of the server and its worker together, without mapped libraries, which Linux can drop."""
    process, work, peak = psutil.Process(server.process.pid), asyncio.ensure_future(work), 0
    while not work.done():
        with suppress(psutil.NoSuchProcess):  # a worker that ran out
            # For a moment a new child is the server's double, and shows the server's memory as its own.
            children = [child for child in process.children() if child.cmdline() != process.cmdline()]
            sizes = [one.memory_info() for one in (process, *children)]
            peak = max(peak, sum(size.rss - size.shared for size in sizes) / MB)
        await asyncio.sleep(0.01)
    return f'{peak:.0f} MB', work.result()


def fill_leaderboard(server):
    for number in range(LISTED):
        store = EntryStore(server.services.database)
        store.add(server.services.calendar.today(), f'player{number}', f'run{number}', f'Name {number}', number)


async def small_host(path, pictures, *, grows=False):
    """A host of 512 MB, filled with one kind of page until it refuses. Then come the largest uploads."""

    async def sign_in(page):
        """Each operator opens as many tabs as one may."""
        if len(pages) % PAGES_PER_PLAYER:
            cookies = {cookie.key: cookie.value for cookie in pages[-1]._http.cookie_jar}
        else:
            await page.meet()
            admin = server.services.admin
            cookies = SimpleCookie(operator_cookie(admin.use_link(page.player, admin.new_link())))
        page._http.cookie_jar.update_cookies(cookies, URL(server.url))

    async def fill():
        for _ in range(MOST_PAGES):
            page = await stack.enter_async_context(Wire(server.url))
            if path == paths.ADMIN:
                await sign_in(page)
            try:
                pages.append(await page.open(path))
            except TypeError:  # what the waiting page gives
                return
            assert path != paths.ADMIN or page.find('data-testid', 'admin'), 'not an operator'
        raise AssertionError(f'{MOST_PAGES} pages were let in')

    async def post(page, file):
        async with page._http.post(server.url + paths.SCREENSHOT, data=BytesIO(file)) as response:
            return response.status

    with tempfile.TemporaryDirectory() as folder, Server(folder, DYNO_RAM='512') as server:
        async with AsyncExitStack() as stack:
            pages = []
            if not grows:
                fill_leaderboard(server)
            peak, _ = await peak_during(server, fill())
            figures = [f'{len(pages)} fit, in {peak}']
            if grows:
                fill_leaderboard(server)
                peak, _ = await peak_during(server, asyncio.sleep(2 * REFRESH_SECONDS))
                figures.append(f'{sum(not page.closed for page in pages)} stay once they have grown, in {peak}')
            for name, file in pictures.items():
                # The first is the largest upload, and the rest are the largest that may be held beside it.
                files = [file, *[file[: limits.LARGE_UPLOAD_BYTES]] * limits.UPLOADS]
                posts = asyncio.gather(*map(post, pages[::-PAGES_PER_PLAYER], files))
                peak, statuses = await peak_during(server, posts)
                figures.append(f'{peak} with the largest {name} ({statuses[0]})')
    report(f'512 MB of {path}', '; '.join(figures))


def main():
    for label, flood in FLOODS.items():
        asyncio.run(measure(label, flood))
    pictures = largest_pictures()
    for path in (paths.HOME, HEAVY_PAGE, '/words', paths.ADMIN):
        asyncio.run(small_host(path, pictures))
    asyncio.run(small_host(paths.ADMIN, pictures, grows=True))
