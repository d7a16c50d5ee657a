"""Parties: ten of 30 on one process, what a move costs in a small and a large one, and two instances.

Every player places every two seconds. The baseline is as many players in free play, where nobody watches.
`python -m tests.bench.parts.party` runs only ten parties of 30 and their baseline.
"""

import asyncio
import gc
import random
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing, contextmanager
from typing import NamedTuple

from engine.calendar import Calendar
from engine.services import Services
from engine.store.database import Database
from tests.bench.rig import cpu_seconds, megabytes, percentile, report
from tests.support.hosts import postgres
from tests.support.hosts.server import Server
from tests.support.hosts.wire import Bot, Wire

PERIOD = 2


class Screen(Wire):
    """A big screen, which notes when each score reached it."""

    def __init__(self, url):
        super().__init__(url)
        self.arrivals = defaultdict(list)

    async def _hear(self, packet):
        known, self.elements = self.elements, {}
        await super()._hear(packet)
        for element in self.elements.values():
            if 'data-entrant' in (props := (element or {}).get('props', {})):
                self.arrivals[props['data-entrant']].append((int(props['data-score']), time.perf_counter()))
        known.update(self.elements)
        self.elements = known

    def shown_at(self, name, score):
        return next((at for shown, at in self.arrivals[name] if shown >= score), None)


class Figures(NamedTuple):
    waits: list
    lags: list
    cpu: float
    seconds: float
    memory: float

    @property
    def cost(self):
        return 1000 * self.cpu / len(self.waits)

    def __str__(self):
        def spread(times):
            return f'p50 {1000 * percentile(times, 0.5):.0f} ms, p95 {1000 * percentile(times, 0.95):.0f} ms'

        screen = f'on the screen {spread(self.lags)}; ' if self.lags else ''
        return (
            f'reply {spread(self.waits)}; {screen}{self.memory:.0f} MB; '
            f'{self.cost:.2f} ms of CPU a move, {self.cpu / self.seconds:.0%} of a core; {len(self.waits):,} moves'
        )


@contextmanager
def serving(**environment):
    command = [sys.executable, 'app.py', '--no-browser']
    with tempfile.TemporaryDirectory() as folder, Server(folder, command=command, **environment) as server:
        yield server


async def gather_parties(stack, parties, server, screen_server, count, size):
    """Each player as (page, name, screen), once every round is under way."""
    players, hosts = [], {}
    for _ in range(count):
        screen, code = await stack.enter_async_context(Screen(screen_server.url)), None
        for name in (f'Phone {number}' for number in range(size)):
            bot = await stack.enter_async_context(Bot(server.url))
            if code is None:
                await bot.meet()
                code = parties.open(bot.player, name).code
                hosts[code] = bot.player
            players.append((await bot.open(f'/party/{code}'), name, screen))
            parties.join(bot.player, code, name)
        await screen.open(f'/party/{code}/screen')
    for code, host in hosts.items():
        parties.hosting.start_round(host, code)
    for bot, _, _ in players:
        await bot.until(bot.choose)
    return players


async def race(server, players, seconds):
    """Times run from when a drop was due, so a slow server cannot hide by holding the players up."""
    gc.collect()
    gc.freeze()  # a pause in the load client is not the server's
    dice, start, cpu, waits, moves = random.Random(0), time.perf_counter(), cpu_seconds(server), [], []

    async def play(bot, name, screen, first):
        for due in (start + first + PERIOD * number for number in range(seconds // PERIOD)):
            await asyncio.sleep(due - time.perf_counter())
            if move := bot.choose():  # or it has no room, and is waiting
                await bot.play(move)
                waits.append(time.perf_counter() - due)
                moves.append((screen, name, int(bot.text('score')), due))
            await bot.acknowledge()
            if screen and name == 'Phone 0':
                await screen.acknowledge()

    await asyncio.gather(*(play(*player, dice.uniform(0, PERIOD)) for player in players))
    used, elapsed, lags = cpu_seconds(server) - cpu, time.perf_counter() - start, []
    for screen, name, score, due in moves:
        if screen:
            await screen.until(lambda screen=screen, name=name, score=score: screen.shown_at(name, score))
            lags.append(screen.shown_at(name, score) - due)
    return Figures(waits, lags, used, elapsed, megabytes(server))


async def in_parties(server, screen_server, url, count, size, seconds):
    async with AsyncExitStack() as stack:
        database = stack.enter_context(closing(Database.open(url, server.folder)))
        players = await gather_parties(
            stack, Services(database, Calendar()).parties, server, screen_server, count, size
        )
        return await race(server, players, seconds)


async def in_free_play(server, count, seconds):
    async with AsyncExitStack() as stack:
        bots = [await stack.enter_async_context(Bot(server.url)) for _ in range(count)]
        return await race(server, [(await bot.open('/free'), '', None) for bot in bots], seconds)


def on_one_process(count, size, seconds):
    with serving() as server:
        figures = asyncio.run(in_parties(server, server, None, count, size, seconds))
    report(f'{count} × {size} players, {count} screens', figures)
    return figures


def baseline(count, seconds):
    with serving() as server:
        figures = asyncio.run(in_free_play(server, count, seconds))
    report(f'baseline: {count} in free play', figures)
    return figures


def ratio():
    crowded, free = on_one_process(10, 30, 20), baseline(300, 20)
    report('10 × 30, to 300 in free play', f'{crowded.cost / free.cost:.2f} times the CPU')


def main():
    ratio()
    small, large = on_one_process(10, 6, 10), on_one_process(1, 60, 10)
    report('a move among 60, to one among 6', f'{large.cost / small.cost:.2f} times the CPU')
    baseline(60, 10)
    if not (postgres.programs() and postgres.pgbouncer_program()):
        report('two instances', 'left out: PostgreSQL or PgBouncer is not installed')
        return
    with postgres.Cluster() as cluster, postgres.PgBouncer(cluster) as pooler:
        url = pooler.new_database()
        with serving(DATABASE_URL=url) as phones, serving(DATABASE_URL=url) as screens:
            report('2 × 30, over two instances', asyncio.run(in_parties(phones, screens, url, 2, 30, 10)))


if __name__ == '__main__':
    ratio()
