"""What a placement costs the server, early and late in a run and in a level, and how long a level's hint takes.

`python -m tests.bench.parts.moves de ar` compares only placements: in English, in those languages, and on the floor.
`python -m tests.bench.parts.moves levels` measures only the levels.
"""

import asyncio
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

from engine.journey.level import LEVELS, pack
from tests.bench.rig import cpu_seconds, percentile, report, script, serving, wait_until_idle
from tests.support import games
from ui import paths

PLAYERS, MOVES, ROUND = 30, 90, 15  # enough players that none meets the flood limit
LONG = 10_000
HINT_EVERY = 5  # levels


async def take_turns(groups):
    """Each group is a server and its players' moves. Groups alternate, so a busy moment weighs on all alike."""
    spent = dict.fromkeys(groups, 0.0)
    for start in range(0, MOVES, ROUND):
        for name, (server, players) in groups.items():
            before = cpu_seconds(server)
            for number in range(start, start + ROUND):
                for bot, moves in players:
                    await bot.play(moves[number])
            spent[name] += cpu_seconds(server) - before
    return {name: 1000 * seconds / (PLAYERS * MOVES) for name, seconds in spent.items()}


async def placements(others, languages=()):
    """Each language has a server of its own, so that none is warmed by another."""
    sides = {'eightfold': ('eightfold', '')} | {other: (other, '') for other in others}
    sides |= {f'eightfold in {tag}': ('eightfold', f'&lang={tag}') for tag in languages}
    async with AsyncExitStack() as stack:
        groups = {}
        for name, (side, query) in sides.items():
            server = stack.enter_context(serving(side))
            groups[name] = server, []
            for link, moves in (script(number, MOVES) for number in range(PLAYERS)):
                bot = await stack.enter_async_context(server.bot())
                groups[name][1].append((await bot.open(link + query), moves))
        cpu = await take_turns(groups)
        for name, (_, players) in groups.items():
            sent = sum(bot.received for bot, _ in players) / (PLAYERS * MOVES)
            report(name, f'{cpu[name]:.2f} ms of CPU and {sent:,.0f} bytes a placement')
        for other in others:
            report(f'eightfold ÷ {other}', f'{cpu["eightfold"] / cpu[other]:.2f}')
        for tag in languages:
            report(f'{tag} ÷ English', f'{cpu[f"eightfold in {tag}"] / cpu["eightfold"]:.2f}')


async def long_runs():
    link, moves = script(0, LONG + MOVES)
    async with AsyncExitStack() as stack:
        server = stack.enter_context(serving('eightfold'))
        run = server.services.runs.free('', 'classic', 'bench0')
        groups = {}
        for played in (10, LONG):
            game = run.game
            for move in moves[:played]:
                game = game.play(move)
            groups[played], resumes = (server, []), []
            for _ in range(PLAYERS):
                bot = await stack.enter_async_context(server.bot())
                await bot.meet()
                # Every move of the run so far is stored, in one transaction.
                own = server.services.runs.free(bot.player, 'classic', 'bench0')
                games.store_with_moves(server.services, own.model_copy(update={'game': game}), moves[:played])
                start = time.perf_counter()
                await bot.open(link)
                resumes.append(time.perf_counter() - start)
                assert bot.choices['move'] == played
                groups[played][1].append((bot, moves[played:]))
            report(f'resuming at move {played:,}', f'{1000 * median(resumes):.0f} ms, to a connected page')
        cpu = await take_turns(groups)
        report(
            'CPU a placement',
            f'{cpu[10]:.2f} ms from move 10, {cpu[LONG]:.2f} ms from move {LONG:,}: {cpu[LONG] / cpu[10]:.2f}×',
        )
        await reviews(server, moves, stack)


async def reviews(server, moves, stack):
    for label, length in (('first review, of', 100), ('review of', 100), ('review of', LONG)):
        bot, other = [await stack.enter_async_context(server.bot()) for _ in range(2)]
        await bot.meet()
        run = games.play(server.services, server.services.runs.free(bot.player, 'classic', 'bench0'), moves[:length])
        server.services.runs.give_up(run)
        await other.open('/free?seed=bench0')
        await other.play(moves[0])  # NiceGUI's first answer to a new page can wait 100 ms, review or none

        async def review(bot=bot, run=run):
            start = time.perf_counter()
            await bot.open(f'/replay/{run.id}')
            await bot.until(lambda: bot.find('data-testid', 'moments'))
            return time.perf_counter() - start

        reviewing, waits = asyncio.create_task(review()), []
        while not reviewing.done():
            start = time.perf_counter()
            await other.play(moves[len(waits) + 1])
            waits.append(time.perf_counter() - start)
            await asyncio.sleep(0.05)
        report(
            f'{label} {length:,} moves',
            f'{reviewing.result():.2f} s; another player waited {1000 * max(waits):.0f} ms at most',
        )


async def level_moves(server, stack):
    """Every level's solution but for its winning move, which builds an ending, in turns with as many free moves."""

    async def opened(path):
        return await (await stack.enter_async_context(server.bot())).open(path)

    spent, sent, count = {'a level': 0.0, 'free play': 0.0}, {'a level': 0, 'free play': 0}, 0
    rounds = LEVELS // PLAYERS
    for first in range(rounds):
        groups = {name: [] for name in spent}
        for number, level in enumerate(pack()[first::rounds]):
            solution, (link, moves) = level.solution[:-1], script(number, MOVES)
            groups['a level'].append((await opened(paths.journey_level(level.number)), solution))
            groups['free play'].append((await opened(link), moves[: len(solution)]))
            count += len(solution)
        for name in sorted(groups, reverse=bool(first % 2)):
            before, players = cpu_seconds(server), groups[name]
            for number in range(max(len(moves) for _, moves in players)):
                for bot, moves in players:
                    if number < len(moves):
                        await bot.play(moves[number])
            spent[name] += cpu_seconds(server) - before
            sent[name] += sum(bot.received for bot, _ in players)
    for name, seconds in spent.items():
        report(f'a move in {name}', f'{1000 * seconds / count:.2f} ms of CPU and {sent[name] / count:,.0f} bytes')
    report('a level ÷ free play', f'{spent["a level"] / spent["free play"]:.2f}, over {count:,} moves each')


async def hint_wait(bot):
    """From the last press, on the bulb or on the question about its cost, until the hint is shown."""
    start = time.perf_counter()
    await bot.emit(bot.find('aria-label', 'Hint'))
    await bot.until(lambda: 'hint' in bot.choices or bot.find('data-testid', 'confirm'))
    if 'hint' not in bot.choices:
        start = time.perf_counter()
        await bot.emit(bot.find('data-testid', 'confirm'))
        await bot.until(lambda: 'hint' in bot.choices)
    return time.perf_counter() - start


async def level_hints(server):
    """At the start of each tray of a solution, where the search is longest."""
    waits = []
    for level in pack()[HINT_EVERY - 1 :: HINT_EVERY]:
        async with server.bot() as bot:
            await bot.open(paths.journey_level(level.number))
            for number, move in enumerate(level.solution):
                if number % 3 == 0:
                    waits.append(1000 * await hint_wait(bot))
                    bot.elements = {key: one for key, one in bot.elements.items() if not is_confirm(one)}
                await bot.play(move)
    first, *rest = waits
    report('a hint in a level', f'{median(rest):.0f} ms; p95 {percentile(rest, 0.95):.0f} ms, of {len(rest)}')
    report('the first, which starts the worker', f'{first:.0f} ms')


def is_confirm(element):
    return element and element.get('props', {}).get('data-testid') == 'confirm'


async def levels():
    with serving('eightfold') as server:
        wait_until_idle(server)
        await level_hints(server)
        async with AsyncExitStack() as stack:
            await level_moves(server, stack)


def main():
    asyncio.run(placements(['floor', 'baseline']))
    asyncio.run(long_runs())
    asyncio.run(levels())


if __name__ == '__main__':
    asyncio.run(levels() if sys.argv[1:] == ['levels'] else placements(['floor'], languages=sys.argv[1:]))
