"""How long another player's drop waits while one visitor asks for a long replay thirty times at once."""

import asyncio
import time

import aiohttp

from engine.blocks import Game, Record
from tests.bench.rig import report, script, serving
from tests.support.games import store_with_moves

LONG, AT_ONCE = 10_000, 30
LIMIT_MS = 250
PAGES = {
    'the review': '',
    'a lesson': '/learn/0',
    'the record': '/record.json',
    'a retry': f'/from/{LONG - 10}',
    'a new retry': f'/from/{LONG - 10}?again=1',
}


def store_long_run(server, player, moves, end):
    """Each burst gets a run of its own, so that none finds the work already done."""
    run = server.services.runs.free(player, 'classic', 'bench0')
    run = run.model_copy(update={'game': end, 'ended': True})
    return store_with_moves(server.services, run, moves)


async def slowest_drop(server, visitor, paths, moves):
    """The visitor's statuses and time, and the longest that a drop waited meanwhile, in milliseconds."""

    async def get(path):
        async with visitor.get(server.url + path) as response:
            await response.read()
            return response.status

    async with server.bot() as other:
        await other.open('/free?seed=bench0')
        await other.play(moves[0])  # NiceGUI's first answer to a new page can wait 100 ms, burst or none
        began, waits = time.perf_counter(), []
        burst = asyncio.gather(*map(get, paths))
        while not burst.done():
            start = time.perf_counter()
            await other.play(moves[len(waits) + 1])
            waits.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(0.05)
        return burst.result(), time.perf_counter() - began, max(waits)


async def bursts():
    _, moves = script(0, LONG)
    end, worst = Record.of(Game.new('classic', 'bench0'), moves).replay(), 0
    with serving('eightfold') as server:
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as visitor:
            await (await visitor.get(server.url + '/rules')).read()
            player = next(cookie.value for cookie in visitor.cookie_jar).rpartition('.')[0]
            for label, rest in {'baseline: /free': None, **PAGES}.items():
                path = '/free?seed=other'
                if rest is not None:
                    run = store_long_run(server, label, moves, end)
                    path = f'/replay/{run.id}{rest}'
                if 'again' in path:  # an abandoned try, so that a new one has to be stored
                    server.services.runs.assist(server.services.replays.retry(player, run.id, LONG - 10))
                statuses, seconds, wait = await slowest_drop(server, visitor, [path] * AT_ONCE, moves)
                served = f'{statuses.count(200)} of {AT_ONCE} served in {seconds:.1f} s'
                report(label, f'{served}; another player waited {wait:.0f} ms at most')
                worst = max(worst, 0 if rest is None else wait)
    assert worst <= LIMIT_MS, f'a drop waited {worst:.0f} ms, and the limit is {LIMIT_MS}'


def main():
    asyncio.run(bursts())


if __name__ == '__main__':
    main()
