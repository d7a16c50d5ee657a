"""250 players on one process, each placing every three seconds, and then idle."""

import asyncio
import gc
import random
import time
from contextlib import AsyncExitStack
from typing import NamedTuple

from tests.bench.rig import SIDES, cpu_seconds, megabytes, percentile, report, script, serving

PLAYERS = 250  # part `knee` goes on from here
PERIOD = 3
SCRIPTS = 25
ROUNDS = {'eightfold': 110, 'baseline': 20}  # ours outlasts the time between full garbage collections


class Session(NamedTuple):
    waits: list
    lost: int
    busy: float
    client_busy: float
    memory: float

    def __str__(self):
        p50, p95, p99 = (1000 * percentile(self.waits, share) for share in (0.5, 0.95, 0.99))
        return (
            f'p50 {p50:.0f} ms, p95 {p95:.0f} ms, p99 {p99:.0f} ms, worst {1000 * max(self.waits):.0f} ms; '
            f'{self.memory:.0f} MB; {self.lost} disconnected or refused; '
            f'server at {self.busy:.0%} of a core, load client at {self.client_busy:.0%}'
        )


async def arrive(server, stack, count, length):
    players = []
    for number in range(count):
        link, moves = script(number % SCRIPTS, length)
        bot = await stack.enter_async_context(server.bot())
        players.append((await bot.open(link), iter(moves)))
    return players


async def session(server, players, rounds):
    """A wait runs from when the drop was due, so a slow server cannot hide by holding the players up."""
    gc.collect()
    gc.freeze()  # a pause in the load client is not the server's
    dice, waits, start = random.Random(0), [], time.perf_counter()
    cpu, own_cpu = cpu_seconds(server), time.process_time()

    async def play(bot, moves, first):
        for due in (start + first + PERIOD * number for number in range(rounds)):
            await asyncio.sleep(due - time.perf_counter())
            await bot.play(next(moves))
            waits.append(time.perf_counter() - due)
            await bot.acknowledge()

    ends = await asyncio.gather(
        *(play(*player, dice.uniform(0.1, PERIOD + 0.1)) for player in players), return_exceptions=True
    )
    # A player whose drop is refused stops there, and counts as lost.
    if errors := [end for end in ends if end and not isinstance(end, OSError | AssertionError)]:
        raise errors[0]
    elapsed, lost = (
        time.perf_counter() - start,
        sum(bool(end) or bot.closed for end, (bot, _) in zip(ends, players, strict=True)),
    )
    return Session(
        waits, lost, (cpu_seconds(server) - cpu) / elapsed, (time.process_time() - own_cpu) / elapsed, megabytes(server)
    )


async def crowd(side, count):
    with serving(side) as server:
        async with AsyncExitStack() as stack:
            players = await arrive(server, stack, count, ROUNDS[side])
            report(
                f'{side}, {count} playing for {PERIOD * ROUNDS[side]} s', await session(server, players, ROUNDS[side])
            )
            before = cpu_seconds(server)
            await asyncio.sleep(30)
            report(f'{side}, idle for 30 s', f'{(cpu_seconds(server) - before) / 30:.1%} of a core')


def main():
    for side in SIDES:
        asyncio.run(crowd(side, PLAYERS))
