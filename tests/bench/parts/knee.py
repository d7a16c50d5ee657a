"""More and more players, until p95 passes 100 ms."""

import asyncio
import resource
from contextlib import AsyncExitStack

from tests.bench.parts.crowd import arrive, session
from tests.bench.rig import percentile, report, serving

ROUNDS, STEPS = 7, 12


async def climb(side, first, step):
    with serving(side) as server:
        async with AsyncExitStack() as stack:
            players = []
            for _ in range(STEPS):
                players += await arrive(server, stack, step if players else first, ROUNDS * STEPS)
                result = await session(server, players, ROUNDS)
                report(f'{side}, {len(players):,} players', result)
                if percentile(result.waits, 0.95) > 0.1:
                    break


def main():
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))  # a socket or two for each player
    asyncio.run(climb('eightfold', 300, 100))
    asyncio.run(climb('baseline', 50, 50))
