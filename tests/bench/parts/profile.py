"""`/me` with 10,000 runs. The baseline is a player with 100, on the same server. One run in ten is a ranked daily."""

import asyncio
import random
import tempfile
import time
from statistics import median

from engine.runs.history_store import HistoryStore
from tests.bench.rig import cpu_seconds, report, script
from tests.support.careers import days_before, link, store_career
from tests.support.hosts import postgres
from tests.support.hosts.server import Server
from tests.support.hosts.wire import Bot, Wire, run
from ui.players.overview import read_overview

SIZES = (100, 10_000)
OPENINGS = 15


def timed(action):
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


async def open_pages(server, owners):
    """In turns, so that whatever else the machine does falls on both alike."""
    waits, cpu = ({size: [] for size in owners} for _ in range(2))
    for _ in range(OPENINGS + 1):
        for size, owner in owners.items():
            used, start = cpu_seconds(server), time.perf_counter()
            async with owner._http.get(f'{server.url}/me') as response:
                assert 'Page 1' in await response.text()
            waits[size].append(1000 * (time.perf_counter() - start))
            cpu[size].append(1000 * (cpu_seconds(server) - used))
    for size, owner in owners.items():
        reads = [timed(lambda: read_overview(server.services, owner.player, 1)) for _ in range(OPENINGS)]  # noqa: B023
        report(
            f'{size:,} runs',
            f'opens in {median(waits[size][1:]):.1f} ms, with {sum(cpu[size][1:]) / OPENINGS:.0f} ms of CPU; '
            f'reading the store {median(reads):.1f} ms',
        )


async def beside_a_player(server, label, number, work):
    """Another player drops a piece ten times a second meanwhile."""
    path, moves = script(number, 300)
    async with Bot(server.url) as bot:
        await bot.open(path)
        waits, began, working = [], time.perf_counter(), asyncio.ensure_future(work)
        for move in moves:
            start = time.perf_counter()
            await bot.play(move)
            waits.append(1000 * (time.perf_counter() - start))
            if (await asyncio.wait([working], timeout=0.1))[0]:
                break
        note = await working
    drops = f'another’s drop: median {median(waits):.0f} ms, worst {max(waits):.0f} ms'
    report(label, f'{time.perf_counter() - began:.1f} s{note or ""}; {drops}')


async def measure(server):
    services, dice = server.services, random.Random(1)
    async with Wire(server.url) as small, Wire(server.url) as large:
        owners = dict(zip(SIZES, (small, large), strict=True))
        for size, owner in owners.items():
            await owner.meet()
            scores = [int(dice.lognormvariate(6.3, 0.9)) for _ in range(size // 10)]
            store_career(services, owner.player, days_before(services.calendar.today(), scores), size - len(scores))
        if not services.database.is_sqlite:  # PostgreSQL would do this by itself within a minute
            with services.database.write() as connection:
                connection.exec_driver_sql('ANALYZE')
        await open_pages(server, owners)

        async def download():
            async with large._http.get(f'{server.url}/me/data.json') as response:
                return f' for {sum([len(piece) async for piece in response.content.iter_any()]) / 1e6:.1f} MB'

        async def delete():
            await large.open('/me')
            await large.emit(large.find('data-testid', 'delete'))
            await large.until(lambda: any(one.get('props', {}).get('data-testid') == 'confirm' for one in shown()))
            await large.emit(large.find('data-testid', 'confirm'))
            while await asyncio.to_thread(HistoryStore(services.database).newest, small.player, 0, 1):
                await asyncio.sleep(0.1)

        def shown():
            return filter(None, large.elements.values())

        await beside_a_player(server, 'baseline: nothing else', 0, asyncio.sleep(2))
        await beside_a_player(server, 'downloading 10,000 runs', 1, download())
        await beside_a_player(server, 'merging them', 2, asyncio.to_thread(link, services, large.player, small.player))
        await beside_a_player(server, 'deleting them', 3, delete())


def measure_on(name, **environment):
    print(f'  {name}', flush=True)
    with tempfile.TemporaryDirectory() as folder, Server(folder, **environment) as server:
        run(measure(server))


def main():
    measure_on('SQLite')
    if not postgres.programs():
        report('PostgreSQL', 'left out: it is not installed')
        return
    with postgres.Cluster() as cluster:
        measure_on('PostgreSQL', DATABASE_URL=cluster.new_database())
