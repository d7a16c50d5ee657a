"""Fit the weights that arcade is played by: `python -m tests.bench.tune_chain`, with `--write` to save them.

Self-play visits boards, and plays the next tray from each with 0, 1 and 2 quiet moves used. For each of the three, the
close look is fitted to

    drop(board) = 1 if the plan broke the chain, otherwise FADE * drop(the board and quiet moves that it hands on)

The quick look is then fitted to agree with the close one. Trays come from NumPy's generator and never from a seed of
the game, so every run of the benchmark is unseen.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from engine.blocks import RULE_SETS, Game, shape_of
from engine.coach import chain_weights
from engine.coach.chains import MEASURES, PACKING, ChainJudge
from engine.coach.endings import endings
from engine.coach.weights import WEIGHTS
from tests.bench.tune import chance, family_names, features

FADE = 0.85
WANDER = 0.25  # how often play goes on from a runner-up, so that boards the judge dislikes are labelled too
RESTART = 0.02  # how often it goes on from an empty board, which a coach with a long chain never sees
CHAIN = 50
RIDGE = 2e-5
QUIET_MOVES = range(3)

ARCADE = RULE_SETS['arcade']
WHEEL = [shape_of(shape_id) for shape_id, weight in ARCADE.weights.items() for _ in range(weight)]
BLANK = Game.from_rows(['.' * 8] * 8, [], 'arcade', chain=CHAIN)
NAMES, QUICK = family_names(MEASURES), MEASURES.quick


def placeable_endings(board, rng):
    for _ in range(ARCADE.deal_attempts):
        found = endings(PACKING, board, [WHEEL[draw] for draw in rng.integers(len(WHEEL), size=3)])
        if found.placed == 3:
            return found
    return None


def self_play(judge, count, rng):
    """Boards; for each and each number of quiet moves, what the plan hands on; and some sets of candidates."""
    boards, plans, choices = [], [], []
    board = 0
    while len(boards) < count:
        if (found := placeable_endings(board, rng)) is None:
            board = 0
            continue
        games = [BLANK.model_copy(update={'board': board, 'quiet_moves': quiet}) for quiet in QUIET_MOVES]
        boards.append(board)
        plans.append([judge.best(game, found) for game in games])
        quiet = rng.choice(QUIET_MOVES, p=(0.7, 0.2, 0.1))
        if len(boards) % 10 == 0:
            clearing = found.boards[:, found.clears() > 0]
            choices.append(rng.permutation(clearing, axis=1)[:, :300])
        if rng.random() < RESTART:
            board = 0
        elif rng.random() < WANDER:
            board = PACKING.unpack(rng.choice(judge.shortlist(games[quiet], found)[0], 1, axis=1))[0]
        else:
            board = plans[-1][quiet].board
    nexts = np.array([[plan.board for plan in three] for three in plans], dtype=np.uint64)
    next_quiet = np.array([[plan.quiet_moves for plan in three] for three in plans])
    broke = np.array([[plan.broke_chain for plan in three] for three in plans])
    return (np.array(boards, dtype=np.uint64), nexts, next_quiet, broke), choices


def fit_close(boards, nexts, next_quiet, broke):
    """Three logistic regressions by Newton's method, whose targets are renewed at each step."""
    here = features(MEASURES, PACKING.pack(boards.tolist()))
    there = [features(MEASURES, PACKING.pack(nexts[:, quiet].tolist())) for quiet in QUIET_MOVES]
    fitted = np.zeros((len(QUIET_MOVES), here.shape[1]))
    ridge = RIDGE * np.diag([0] + [1] * (here.shape[1] - 1))
    for _ in range(25):
        for quiet in QUIET_MOVES:
            later = chance((there[quiet] @ fitted.T)[np.arange(len(boards)), next_quiet[:, quiet]])
            target = np.where(broke[:, quiet], 1, FADE * later)
            drop = chance(here @ fitted[quiet])
            curvature = (here.T * drop * (1 - drop)) @ here / len(here) + ridge
            fitted[quiet] += np.linalg.solve(curvature, (target - drop) @ here / len(here) - ridge @ fitted[quiet])
    fitted = fitted.round(3)
    close = {name: tuple(fitted[:, 1 + 3 * n : 4 + 3 * n].ravel().tolist()) for n, name in enumerate(NAMES)}
    return close, tuple(fitted[:, 0].tolist())


def fit_quick(judge, choices):
    """Small whole weights, and a cost for each number of quiet moves, that rank candidates as the close look does."""
    counts, risks = [], []
    for boards in filter(np.size, choices):
        looks = np.array(MEASURES.quick_look(boards), dtype=float).T
        states = np.eye(len(QUIET_MOVES))[:, 1:].repeat(len(looks), axis=0)
        counts.append(np.hstack([np.tile(looks, (len(QUIET_MOVES), 1)), states]))
        chances = judge.chances(boards)
        risks.append(np.log(chances.drop + chances.jam / 2).ravel())
    centred = [np.concatenate([part - part.mean(axis=0) for part in parts]) for parts in (counts, risks)]
    fitted = np.linalg.lstsq(*centred)[0]
    whole = [round(weight) for weight in 30 * fitted / abs(fitted[: len(QUICK)]).max()]
    return tuple(whole[: len(QUICK)]), (0, *whole[len(QUICK) :])


def source(quick, quiet_costs, close, bias):
    lines = ['"""The weights of the chain\'s judge, as `python -m tests.bench.tune_chain --write` left them."""', '']
    lines += ['QUICK = (', *(f'    {weight},  # {name}' for name, weight in zip(QUICK, quick, strict=True)), ')', '']
    lines += ['# With 0, 1 and 2 quiet moves used.', f'QUIET_COSTS = {quiet_costs}', f'BIAS = {bias}', '']
    lines += ['# For each family of counts, the weights of the three `risk.curves` with 0 quiet moves, then 1, then 2.']
    return '\n'.join([*lines, 'CLOSE = {', *(f'    {name!r}: {values},' for name, values in close.items()), '}', ''])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition('\n')[0])
    parser.add_argument('--rounds', type=int, default=4)
    parser.add_argument('--trays', type=int, default=15_000, help='trays of self-play a round')
    parser.add_argument('--write', action='store_true', help='replace engine/coach/chain_weights.py')
    options = parser.parse_args()
    if options.rounds < 1 or options.trays < 1000:
        parser.error('a fit needs at least 1 round of 1,000 trays')

    # It starts from a judge that only likes a late clear, so the result owes nothing to the saved weights.
    quick, quiet_costs, close, bias = (
        WEIGHTS['classic'].quick,
        (0, 100, 200),
        dict.fromkeys(NAMES, (0,) * 9),
        (-3, -2, -1),
    )
    rng, rounds = np.random.default_rng(41), []
    for number in range(options.rounds):
        played, choices = self_play(ChainJudge(quick, quiet_costs, close, bias), options.trays, rng)
        rounds.append(played)
        # The first round's player is too weak to say what follows a board, so its data goes once there is better.
        close, bias = fit_close(*map(np.concatenate, zip(*(rounds[1:] or rounds), strict=True)))
        quick, quiet_costs = fit_quick(ChainJudge(quick, quiet_costs, close, bias), choices)
        broken = ', '.join(f'{share:.1%}' for share in played[-1].mean(axis=0))
        print(f'round {number + 1}: chains broken {broken}; {time.process_time():.0f} s', flush=True)
    if options.write:
        Path(chain_weights.__file__).write_text(source(quick, quiet_costs, close, bias), encoding='utf-8')
    else:
        print(source(quick, quiet_costs, close, bias))


if __name__ == '__main__':
    main()
