"""The 9×9 and 10×10 boards: the coach's strength, speed and memory, a placement's cost, and 8×8 beside the release.

`python -m tests.bench.parts.boards crowded play` runs only some of `STEPS`. The worker then imports this module
too, so take its memory from `python -m tests.bench boards`.
"""

import asyncio
import multiprocessing
import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from functools import reduce
from itertools import combinations_with_replacement, islice
from pathlib import Path
from statistics import median

from engine.blocks import RULE_SETS, Game
from engine.coach import plan, play_run
from tests.bench import coach
from tests.bench.beam import BEAM_RULES
from tests.bench.parts import moves
from tests.bench.rig import percentile, report, serving, source
from tests.support.games import cases
from ui.server.runtime.memory import MB, Budget
from ui.server.runtime.workers import Workers

LARGE_RULES = [rules for rules in RULE_SETS if rules not in BEAM_RULES]
TRAYS = 50_000
SMALLEST = 6  # the shapes with the most places, whose trays are the slowest
TURNS = 15
TIMED_RUN = """
import sys, time
from itertools import islice
from engine.coach import play_run
next(play_run('coach', sys.argv[1], 'warm'))
started = time.process_time()
*_, (_, game) = islice(play_run('coach', sys.argv[1], sys.argv[2]), 3000)
print(time.process_time() - started, game.score)
"""


def lost_tray(case):
    """The number of the first tray that the coach cannot place, from 1."""
    rows = case['board']
    for number, tray in enumerate(case['trays'], 1):
        game = Game.from_rows(rows, tray, 'boxes', finite=True)
        if (best := plan(game)).placed < len(tray):
            return number
        rows = reduce(Game.play, best.moves, game).rows
    return None


def crowded():
    boards = cases('crowded.jsonl')
    lost = Counter(filter(None, map(lost_tray, boards)))
    report('crowded boards lost', f'{lost.total()} of {len(boards):,}, {lost[1]} of them at the first tray')


def play():
    for rules in LARGE_RULES:
        tally = coach.Tally()
        for _ in islice(coach.play(plan, tally, rules, 'heldout'), TRAYS):
            pass
        times = [1000 * seconds for seconds in tally.seconds]
        report(f'{rules}, losses', f'{tally.losses} in {TRAYS:,} trays; {tally.points / tally.moves:.2f} points a move')
        report(f'{rules}, a tray', f'{median(times):.1f} ms; p99 {percentile(times, 0.99):.0f}, worst {max(times):.0f}')


def open_boards(rules, first_row):
    """Every tray of the smallest shapes, on a board that is empty below its first row."""
    rule_set = RULE_SETS[rules]
    rows = [first_row * rule_set.size] + ['.' * rule_set.size] * (rule_set.size - 1)
    shapes = sorted(rule_set.weights, key=lambda shape: -len(Game.from_rows(rows, [shape], rules).places(0)))
    return [Game.from_rows(rows, tray, rules) for tray in combinations_with_replacement(shapes[:SMALLEST], 3)]


async def timed_plan(workers, game):
    started = time.perf_counter()
    await workers.run('bench', plan, game)
    return time.perf_counter() - started


def peak_megabytes():
    """The most that the worker has held, without mapped libraries. Only Linux says."""
    [worker] = multiprocessing.active_children()
    kilobytes = dict(re.findall(r'(\w+):\s*(\d+) kB', Path(f'/proc/{worker.pid}/status').read_text()))
    return (int(kilobytes['VmHWM']) - int(kilobytes['RssFile'])) * 1024 / MB


async def in_a_worker():
    workers = Workers()
    workers.memory_limit = Budget(512 * MB).worker
    try:
        await workers.run('bench', int)
        # A painted board may hold a full line. Every first move then clears, so no order can be skipped.
        for name, first_row in (('an empty board', '.'), ('one full row', '#')):
            for rules in LARGE_RULES:
                seconds = max([await timed_plan(workers, game) for game in open_boards(rules, first_row)])
                held = f'{peak_megabytes():.0f} MB of {workers.memory_limit / MB:.0f} so far'
                report(f'{rules}, {name}', f'{1000 * seconds:.0f} ms at worst; {held}')
    finally:
        workers.stop()


def worst():
    asyncio.run(in_a_worker())


async def on_each_board():
    async with AsyncExitStack() as stack:
        groups = {}
        for rules in ('classic', *LARGE_RULES):
            server = stack.enter_context(serving('eightfold'))
            groups[rules] = server, []
            for seed in (f'bench{number}' for number in range(moves.PLAYERS)):
                bot = await (await stack.enter_async_context(server.bot())).open(f'/free?rules={rules}&seed={seed}')
                script = [move for move, _ in islice(play_run('coach', rules, seed), moves.MOVES)]
                groups[rules][1].append((bot, script))
        cpu = await moves.take_turns(groups)
    for rules, spent in cpu.items():
        report(f'{rules}, a placement', f'{spent:.2f} ms of CPU; {spent / cpu["classic"]:.2f} times classic')


def placements():
    asyncio.run(on_each_board())


def timed_run(side, rules, seed):
    command = [sys.executable, '-c', TIMED_RUN, rules, seed]
    done = subprocess.run(command, cwd=source(side), capture_output=True, check=True, timeout=120)
    return tuple(map(float, done.stdout.split()))


def release():
    for rules in BEAM_RULES:
        turns = [[timed_run(side, rules, f'turn{n}') for side in ('eightfold', 'release')] for n in range(TURNS)]
        ratio = median(now / then for (now, _), (then, _) in turns)
        same = sum(now == then for (_, now), (_, then) in turns)
        report(f'{rules} ÷ the release', f'{ratio:.2f} times the CPU; the same score in {same} of {TURNS} runs')


STEPS = {step.__name__: step for step in (crowded, worst, placements, release, play)}


def main(names=STEPS):
    for name in names:
        STEPS[name]()


if __name__ == '__main__':
    main(sys.argv[1:] or STEPS)
