"""5,000 players come and go, 500 at a time."""

import asyncio
from contextlib import AsyncExitStack

from tests.bench.parts.crowd import arrive
from tests.bench.rig import SIDES, megabytes, report, serving

WAVES = 10
LINGER = 36  # the server keeps a page for 30 s in case its player comes back, and takes a few more to delete 500


async def waves(side):
    peaks = []
    with serving(side) as server:
        for _ in range(WAVES):
            async with AsyncExitStack() as stack:
                for bot, moves in await arrive(server, stack, 500, 2):
                    for move in moves:
                        await bot.play(move)
                peaks.append(megabytes(server))
            await asyncio.sleep(LINGER)
    report(f'{side}, MB with each wave in', ' '.join(f'{peak:.0f}' for peak in peaks))


async def both():
    await asyncio.gather(*map(waves, SIDES))  # side by side: only memory is measured


def main():
    asyncio.run(both())
