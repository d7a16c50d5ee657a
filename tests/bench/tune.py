"""Fit the judge's weights: `python -m tests.bench.tune`, with `--write` to save them.

Losses are too rare to learn from. So each board that self-play visits is labelled with its chance of a jam, that the
next classic tray cannot be placed, and the close look is fitted to

    risk(board) = jam(board) + FADE * risk(the board that the coach leaves after the next tray)

The quick look is then fitted to agree with the close one. Trays come from NumPy's generator and never from a seed of
the game, so every run of the benchmark is unseen.
"""

import argparse
import time
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np

from engine.blocks import RULE_SETS, SHAPES
from engine.coach import weights
from engine.coach.arrays import full_lines
from engine.coach.bits import corners
from engine.coach.endings import endings
from engine.coach.measures import FAMILIES, MAX_COUNT, QUICK, close_look, quick_look
from engine.coach.openings import masks_of
from engine.coach.risk import STEPS, Judge, curves

FADE = 0.8
WANDER = 0.2  # how often play goes on from a runner-up, so that boards the judge dislikes are labelled too
JAM_TRAYS = 600
RIDGE = 1e-4

SHAPE_LIST = list(SHAPES.values())
CLASSIC = np.array([RULE_SETS['classic'].weights[shape.id] for shape in SHAPE_LIST]) / 90
BULK = np.array([len(shape.cells) * max(shape.height, shape.width) for shape in SHAPE_LIST], dtype=float)
HARSH = CLASSIC * BULK / (CLASSIC @ BULK)
NAMES = list(dict.fromkeys(FAMILIES))
CORNERS = {shape: np.uint64(corners(shape)) for shape in SHAPE_LIST}


def places(boards, shape):
    empty, free = ~boards, CORNERS[shape]
    for row, col in shape.cells:
        free = free & empty >> (row * 8 + col)
    return free


def tray_fits(boards, shapes):
    """Whether every shape can be placed, on each of many boards. Exact; one greedy try settles most of them."""
    if len(shapes) == 1:
        return places(boards, shapes[0]) != 0
    free = places(boards, shapes[0])
    after = boards | (free & -free) * masks_of(shapes[0])[0]
    fits = (free != 0) & tray_fits(after ^ full_lines(after), shapes[1:])
    for index, shape in enumerate(shapes):
        if shape not in shapes[:index] and len(open_ := np.flatnonzero(~fits)):
            parent, place = np.nonzero(boards[open_, None] & masks_of(shape) == 0)
            after = boards[open_[parent]] | masks_of(shape)[place]
            fits[open_[parent[tray_fits(after ^ full_lines(after), shapes[:index] + shapes[index + 1 :])]]] = True
    return fits


def jam_chances(boards, rng):
    """An unbiased estimate for each board, from a sample of trays that favours the bulky ones."""
    odds = Counter()
    for tray in product(range(len(SHAPE_LIST)), repeat=3):
        odds[tuple(sorted(tray, key=lambda n: (-BULK[n], n)))] += CLASSIC[list(tray)].prod()
    trays, chance = list(odds), np.array(list(odds.values()))
    interest = chance * BULK[trays].prod(axis=1) ** 2.5
    taken = np.minimum(1, JAM_TRAYS * interest / interest.sum())
    jams = np.zeros(len(boards))
    for start in range(0, len(boards), 2000):
        part = slice(start, start + 2000)
        for n in np.flatnonzero(rng.random(len(trays)) < taken):
            jams[part] += ~tray_fits(boards[part], [SHAPE_LIST[shape] for shape in trays[n]]) * chance[n] / taken[n]
    return jams


def self_play(judge, count, rng):
    """Boards; the coach's next board from each; the weight that undoes the harsh deal; and some sets of candidates."""
    boards, nexts, shares, choices = [], [], [], []
    board = 0
    for number in range(count):
        tray = rng.choice(len(SHAPE_LIST), 3, p=HARSH if rng.random() < 0.7 else CLASSIC)
        found = endings(board, [SHAPE_LIST[shape] for shape in tray])
        boards.append(board)
        if found.placed < 3:  # counted already, in the chance of a jam
            nexts.append(board := 0)
            shares.append(0)
            continue
        shortlist = judge.shortlist(found.boards)
        ranked = shortlist[judge.risk(shortlist).argsort(kind='stable')]
        nexts.append(int(ranked[0]))
        shares.append(CLASSIC[tray].prod() / (0.7 * HARSH[tray].prod() + 0.3 * CLASSIC[tray].prod()))
        board = int(rng.choice(ranked) if rng.random() < WANDER else ranked[0])
        if number % 20 == 0:
            choices.append(found.boards[judge.roughness(found.boards).argsort(kind='stable')[:1000]])
    return np.array(boards, dtype=np.uint64), np.array(nexts, dtype=np.uint64), np.array(shares), choices


def features(boards):
    """A constant, then three curves for each family of counts."""
    basis = np.array([curves(count) for count in range(MAX_COUNT + 1)])
    table = np.zeros((len(NAMES), len(boards), 3))
    for family, counts in zip(FAMILIES, close_look(boards), strict=True):
        table[NAMES.index(family)] += basis[counts]
    return np.hstack([np.ones((len(boards), 1)), *table])


def fit_close(boards, nexts, shares, jams):
    """A gamma regression, whose errors are relative: safe boards are most of play, so they must count as much."""
    here, there = features(boards), features(nexts)
    fitted = np.zeros(here.shape[1])
    fitted[0] = np.log(jams.mean())
    ridge = RIDGE * np.diag([0] + [1] * (len(fitted) - 1))
    curvature = here.T @ here / len(here) + ridge
    for _ in range(80):
        risk = np.exp(np.minimum(here @ fitted, 0))
        target = jams + FADE * shares * np.exp(np.minimum(there @ fitted, 0))
        step = np.linalg.solve(curvature, (target / risk - 1) @ here / len(here) - ridge @ fitted)
        fitted += step / max(2, 2 * (here @ step).std())  # short steps, since a few jams can pull very hard
    return {name: tuple(fitted[1 + 3 * n : 4 + 3 * n].round(3).tolist()) for n, name in enumerate(NAMES)}


def fit_quick(judge, choices):
    """Small whole weights that rank the candidates of one tray as the close look does."""
    counts = [np.array(list(quick_look(boards)), dtype=float).T for boards in choices]
    risks = [judge.risk(boards) / STEPS for boards in choices]
    centred = [np.concatenate([part - part.mean(axis=0) for part in parts]) for parts in (counts, risks)]
    fitted = np.linalg.lstsq(*centred)[0]
    return tuple(round(weight) for weight in 30 * fitted / abs(fitted).max())


def source(quick, close):
    lines = ['"""The weights of the judge, as `python -m tests.bench.tune --write` left them."""', '', 'QUICK = (']
    lines += [f'    {weight},  # {name}' for name, weight in zip(QUICK, quick, strict=True)]
    lines += [')', '', '# For each family of counts, a weight for each of the three `risk.curves`.', 'CLOSE = {']
    lines += [f'    {name!r}: {values},' for name, values in close.items()]
    return '\n'.join([*lines, '}', ''])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition('\n')[0])
    parser.add_argument('--rounds', type=int, default=4)
    parser.add_argument('--trays', type=int, default=60_000, help='trays of self-play a round')
    parser.add_argument('--write', action='store_true', help='replace engine/coach/weights.py')
    options = parser.parse_args()
    if options.rounds < 1 or options.trays < 1000:
        parser.error('a fit needs at least 1 round of 1,000 trays')

    # It starts from a judge that only likes open pairs, so the result owes nothing to the saved weights.
    quick = tuple(-(name == 'open pairs') for name in QUICK)
    close = {name: (-(name == 'open pairs'), 0, 0) for name in NAMES}
    rng, rounds = np.random.default_rng(8), []
    for number in range(options.rounds):
        boards, nexts, shares, choices = self_play(Judge(quick, close), options.trays, rng)
        rounds.append((boards, nexts, shares, jams := jam_chances(boards, rng)))
        # The first round's player is too weak to say what follows a board, so its data goes once there is better.
        close = fit_close(*map(np.concatenate, zip(*(rounds[1:] or rounds), strict=True)))
        quick = fit_quick(Judge(quick, close), choices)
        print(f'round {number + 1}: mean chance of a jam {jams.mean():.2e}, {time.process_time():.0f} s', flush=True)
    if options.write:
        Path(weights.__file__).write_text(source(quick, close), encoding='utf-8')
    else:
        print(source(quick, close))


if __name__ == '__main__':
    main()
