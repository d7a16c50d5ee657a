"""The coach against the beam baseline under each 8×8 rule set: `python -m tests.bench.coach`.

Both play the same seeds through the real game, taking turns, and are timed by process CPU time, so a busy machine
slows them alike. A lost run is followed by a new one on the rest of its trays.
"""

import argparse
import sys
import time
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean, median, quantiles

from engine.blocks import Game
from engine.coach import plan, play_run, review_trays
from tests.bench.beam import BEAM_RULES, beam_plan

SHORT, FULL = 2_000, 200_000
TURN = 100  # trays in a row for one player
SEED_TRAYS = 10_000
MAX_LOSSES = 4
ARCADE_LEAD = 1.5


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    losses: int = 0
    points: int = 0
    moves: int = 0


def play(planner, tally, rules, seed, run_trays=SEED_TRAYS):
    """Play a tray each time that it is resumed."""
    while True:
        game = Game.new(rules, f'{seed}{len(tally.seconds) // run_trays}')
        for _ in range(run_trays):
            started = time.process_time()
            best = planner(game)
            tally.seconds.append(time.process_time() - started)
            before = game
            for move in best.moves:
                game = game.play(move)
            tally.points += game.score - before.score
            tally.moves += best.placed
            if best.placed < 3:
                tally.losses += 1
                # An empty board and the tray that would have come next, which keeps both players on one deal.
                empty = Game.from_rows(['.' * game.size] * game.size, ['dot'], rules, game.seed)
                dealt = empty.model_copy(update={'draws': game.draws}).play(empty.legal_moves()[0])
                game = empty.model_copy(update={'tray': dealt.tray, 'draws': dealt.draws})
            yield


def race(trays, rules, seed, run_trays):
    tallies = {'coach': Tally(), 'beam': Tally()}
    runs = [
        play(plan, tallies['coach'], rules, seed, run_trays),
        play(beam_plan, tallies['beam'], rules, seed, run_trays),
    ]
    for done in range(0, trays, TURN):
        for run in runs:
            for _ in range(min(TURN, trays - done)):
                next(run)
        if done and done % SEED_TRAYS == 0:
            print(f'{done:,} of {trays:,} trays', file=sys.stderr, flush=True)
    return tallies


def review_seconds(count, rules, seed):
    """The time to review so many moves of the coach's own play, whose open boards are the slowest to search."""
    moves = [move for move, _ in islice(play_run('coach', rules, seed), count)]
    started = time.process_time()
    review_trays(Game.new(rules, seed), moves)
    return time.process_time() - started


def report(tallies, trays, rules, seed):
    print(f'{trays:,} {rules} trays each; times are in ms a tray')
    print(f'{"":6}{"losses":>8}{"median":>8}{"mean":>8}{"99%":>8}{"worst":>8}{"points a move":>15}')
    for name, tally in tallies.items():
        times = median(tally.seconds), fmean(tally.seconds), quantiles(tally.seconds, n=100)[-1], max(tally.seconds)
        figures = ''.join(f'{seconds * 1000:8.2f}' for seconds in times)
        print(f'{name:6}{tally.losses:8}{figures}{tally.points / tally.moves:15.2f}')
    for count in (100, 10_000) if trays >= FULL else (100,):
        print(f'a review of {count:,} moves: {review_seconds(count, rules, seed):.3f} s')


def misses(coach, beam, trays, rules):
    if rules == 'arcade':
        if coach.points / coach.moves < ARCADE_LEAD * beam.points / beam.moves:
            yield f"under arcade the coach has less than {ARCADE_LEAD} times the baseline's points a move"
        if coach.losses > beam.losses:
            yield 'under arcade the coach loses more often than the baseline'
    elif median(coach.seconds) > median(beam.seconds):
        yield f'under {rules} the coach is slower than the baseline'
    if coach.losses > MAX_LOSSES * max(1, trays / FULL):
        yield f'under {rules} the coach loses more than {MAX_LOSSES} times in {FULL:,} trays'


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition('\n')[0])
    parser.add_argument('--trays', type=int, default=SHORT)
    parser.add_argument('--full', dest='trays', action='store_const', const=FULL, help=f'{FULL:,} trays')
    parser.add_argument('--rules', choices=BEAM_RULES, help='only this rule set')
    parser.add_argument('--run', type=int, default=SEED_TRAYS, help='trays in a run, after which a new seed starts')
    parser.add_argument('--seed', default='heldout')
    options = parser.parse_args()
    if options.trays < TURN or options.run < 1:
        parser.error(f'--trays must be at least {TURN}, and --run at least 1')

    plan(Game.new('classic', 'warm'))  # the first search imports NumPy
    missed = []
    for rules in [options.rules] if options.rules else BEAM_RULES:
        tallies = race(options.trays, rules, options.seed, options.run)
        report(tallies, options.trays, rules, options.seed)
        missed += misses(tallies['coach'], tallies['beam'], options.trays, rules)
    if missed:
        sys.exit(f'missed: {"; ".join(missed)}')


if __name__ == '__main__':
    main()
