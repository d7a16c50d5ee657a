"""Garbage collection under 300 players, on our schedule and on Python's own.

Pauses are counted in CPU time, inside the server: `python -m tests.bench.parts.pauses SCHEDULE` is that server.
"""

import asyncio
import gc
import json
import sys
import tempfile
import time
from contextlib import AsyncExitStack

PLAYERS, MOVES = 300, 40


def serve(schedule):
    from nicegui import app

    from engine.calendar import Calendar
    from ui.cli.options import read_settings
    from ui.cli.serve import start
    from ui.server.runtime.collector import Collector

    pauses = []

    def time_pause(phase, _):
        pauses.append(time.thread_time() - pauses.pop() if phase == 'stop' else time.thread_time())

    @app.get('/healthz/pauses')
    async def since_last_asked():
        found, pauses[:] = pauses[:], []
        return found

    if schedule == 'python':
        Collector.take_over = lambda _: None
    gc.callbacks.append(time_pause)
    start(read_settings(), Calendar(), open_tab=False)


async def play(schedule):
    from tests.bench.parts.crowd import arrive
    from tests.bench.rig import cpu_seconds, report
    from tests.support.hosts.server import Server
    from tests.support.hosts.wire import Bot

    async def play_all(bot, moves):
        for move in moves:
            async with turn:
                await bot.play(move)
                await bot.acknowledge()

    turn, command = asyncio.Semaphore(4), [sys.executable, '-m', 'tests.bench.parts.pauses', schedule]
    with tempfile.TemporaryDirectory() as folder, Server(folder, command=command) as server:
        server.bot = lambda: Bot(server.url)
        async with AsyncExitStack() as stack:
            players = await arrive(server, stack, PLAYERS, MOVES)
            arriving, cpu = json.loads(server.get('/healthz/pauses')[2]), cpu_seconds(server)
            await asyncio.gather(*(play_all(*player) for player in players))
            playing, cpu = json.loads(server.get('/healthz/pauses')[2]), cpu_seconds(server) - cpu
    for label, pauses in (('arriving', arriving), (f'{PLAYERS * MOVES:,} moves', playing)):
        long = sum(pause > 0.1 for pause in pauses)
        report(f'{schedule}, {label}', f'{long} pauses over 100 ms, the worst {1000 * max(pauses):.0f} ms')
    report(f'{schedule}, share of the CPU', f'{sum(playing) / cpu:.0%}')


def main():
    for schedule in ('eightfold', 'python'):
        asyncio.run(play(schedule))


if __name__ == '__main__':
    serve(sys.argv[1])
