"""The store stops answering while 20 players each make a move."""

import asyncio
import tempfile
import time
from contextlib import AsyncExitStack

from tests.bench.rig import report
from tests.server.test_outages import is_turned_down, locked_file, locked_rows
from tests.support.hosts import postgres
from tests.support.hosts.server import Server, wait_for
from tests.support.hosts.wire import Bot

SECONDS = 12


async def measure(label, url, outage):
    async def told(bot):
        start = time.perf_counter()
        assert await is_turned_down(bot)
        return time.perf_counter() - start

    def health(status):
        start = time.perf_counter()
        wait_for(lambda: server.get('/healthz')[0] == status, f'a status of {status}')
        return time.perf_counter() - start

    with tempfile.TemporaryDirectory() as folder, Server(folder, DATABASE_URL=url) as server:
        async with AsyncExitStack() as stack:
            bots = [await stack.enter_async_context(Bot(server.url)) for _ in range(20)]
            for bot in bots:
                await (await bot.open('/')).play(bot.choose())
            with outage(server):
                waits, ending = [], time.monotonic() + SECONDS
                failing = asyncio.create_task(asyncio.to_thread(health, 503))
                while time.monotonic() < ending:
                    waits += await asyncio.gather(*map(told, bots))
                await failing
            well = await asyncio.to_thread(health, 200)
    report(label, f'told in {max(waits):.1f} s at most; 503 in {failing.result():.1f} s; 200 again in {well:.1f} s')


def main():
    asyncio.run(measure('SQLite locked', '', locked_file))
    if not postgres.programs():
        report('PostgreSQL', 'left out: its server is not installed')
        return
    with postgres.Cluster() as cluster:
        url = cluster.new_database()
        asyncio.run(measure('PostgreSQL, rows locked', url, lambda _: locked_rows(url)))
        asyncio.run(measure('PostgreSQL frozen', cluster.new_database(), lambda _: cluster.frozen()))
