"""What dealing an arcade tray costs the server, beside a classic one: `python -m tests.bench.parts.deal`.

A deal is slowest where a tray nearly fits, so it is timed on the boards of poor play, and on random ones of every
density with their full lines cleared.
"""

import random
import time
from statistics import median, quantiles

from engine.blocks import geometry
from engine.blocks.deal import deal
from engine.coach import play_run

BOARDS = 5000


def played_boards():
    for seed in range(BOARDS):
        yield from (game.board for _, game in play_run('careless', 'arcade', f'deal{seed}'))


def random_boards():
    dice = random.Random(20)
    while True:
        density = dice.random()
        yield geometry().sweep(sum(1 << square for square in range(64) if dice.random() < density))[0]


def milliseconds(rules, seed, board):
    started = time.process_time()
    deal(rules, seed, 0, board, 8)
    return 1000 * (time.process_time() - started)


def main():
    print(f'CPU ms a deal, on {BOARDS:,} boards\n{"":24}{"median":>8}{"99%":>8}{"worst":>8}')
    for name, source in (('careless play', played_boards), ('random boards', random_boards)):
        boards = [board for _, board in zip(range(BOARDS), source(), strict=False)]
        for rules in ('classic', 'arcade'):
            times = [milliseconds(rules, str(seed), board) for seed, board in enumerate(boards)]
            print(f'{name:15}{rules:9}{median(times):8.2f}{quantiles(times, n=100)[-1]:8.2f}{max(times):8.2f}')


if __name__ == '__main__':
    main()
