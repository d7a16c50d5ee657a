"""Fit the weights of a board's judge: `python -m tests.bench.tune --rules NAME`, with `--write` to save them.

Losses are too rare to learn from. So each board that self-play visits is labelled with its chance of a jam, that the
next tray cannot be placed, and the close look is fitted to

    risk(board) = jam(board) + FADE * risk(the board that the coach leaves after the next tray)

The quick look is then fitted to agree with the close one. Trays and crowded boards come from NumPy's generator and
never from a seed of the game or from a file, so every run of the benchmark is unseen.
"""

import argparse
import re
import time
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np

from engine.blocks import RULE_SETS, shape_of
from engine.coach import weights
from engine.coach.endings import endings
from engine.coach.measures import MAX_COUNT, measures
from engine.coach.openings import masks_of
from engine.coach.risk import STEPS, Judge, curves
from engine.coach.weights import WEIGHTS

FADE = 0.8
HARSH = 0.7  # how often a tray is dealt in favour of bulky shapes, so that play meets danger
WANDER = 0.2  # how often play goes on from a runner-up, so that boards the judge dislikes are labelled too
JAM_TRAYS = 600
JAM_BOARDS = 1000  # so many share a sample of trays
RIDGE = 1e-4


class Deal:
    """A rule set's shapes, with the chance of each in its own deal and in a harsh one."""

    def __init__(self, rules):
        self.geometry = RULE_SETS[rules].geometry
        self.shapes = [shape_of(shape_id) for shape_id in RULE_SETS[rules].weights]
        self.fair = np.array(list(RULE_SETS[rules].weights.values())) / len(RULE_SETS[rules].weighted_shapes)
        self.bulk = np.array([len(shape.cells) * max(shape.height, shape.width) for shape in self.shapes], dtype=float)
        self.harsh = self.fair * self.bulk / (self.fair @ self.bulk)

    def tray(self, rng):
        """Three shapes, and the weight that undoes the harsh deal."""
        tray = rng.choice(len(self.shapes), 3, p=self.harsh if rng.random() < HARSH else self.fair)
        fair, harsh = self.fair[tray].prod(), self.harsh[tray].prod()
        return [self.shapes[shape] for shape in tray], fair / (HARSH * harsh + (1 - HARSH) * fair)

    def crowded_board(self, rng):
        """Pieces put anywhere, until a quarter to three fifths of the board is filled."""
        board, wanted = 0, rng.uniform(0.25, 0.6) * self.geometry.size**2
        while board.bit_count() < wanted:
            shape = self.shapes[rng.choice(len(self.shapes), p=self.fair)]
            if places := self.geometry.places(board, shape):
                board, _ = self.geometry.sweep(board | self.geometry.placements(shape)[tuple(rng.choice(places))])
        return board


def tray_fits(packing, boards, shapes):
    """Whether every shape can be placed, on each of many boards. Exact; one greedy try settles most of them."""
    masks = masks_of(packing, shapes[0])
    free = packing.fits(boards, masks)
    fits = free.any(axis=1)
    if len(shapes) == 1:
        return fits
    after = boards | masks[:, free.argmax(axis=1)]
    fits &= tray_fits(packing, after ^ packing.full_regions(after), shapes[1:])
    for index, shape in enumerate(shapes):
        if shape not in shapes[:index] and len(open_ := np.flatnonzero(~fits)):
            masks = masks_of(packing, shape)
            parent, place = np.nonzero(packing.fits(boards[:, open_], masks))
            after = boards[:, open_[parent]] | masks[:, place]
            rest_fits = tray_fits(packing, after ^ packing.full_regions(after), shapes[:index] + shapes[index + 1 :])
            fits[open_[parent[rest_fits]]] = True
    return fits


def jam_chances(deal, packing, boards, rng):
    """An unbiased estimate for each board, from a sample of trays that favours the bulky ones."""
    odds = Counter()
    for tray in product(range(len(deal.shapes)), repeat=3):
        odds[tuple(sorted(tray, key=lambda n: (-deal.bulk[n], n)))] += deal.fair[list(tray)].prod()
    trays, chances = list(odds), np.array(list(odds.values()))
    interest = chances * deal.bulk[trays].prod(axis=1) ** 2.5
    taken = np.minimum(1, JAM_TRAYS * interest / interest.sum())
    jams = np.zeros(boards.shape[1])
    for start in range(0, len(jams), JAM_BOARDS):
        part = slice(start, start + JAM_BOARDS)
        for n in np.flatnonzero(rng.random(len(trays)) < taken):
            shapes = [deal.shapes[shape] for shape in trays[n]]
            jams[part] += ~tray_fits(packing, boards[:, part], shapes) * chances[n] / taken[n]
    return jams


def self_play(deal, judge, count, crowded, rng):
    """Boards; the coach's next board from each; the weight that undoes the harsh deal; and some sets of candidates."""
    packing = judge.packing
    boards, nexts, shares, choices = [], [], [], []
    board = 0
    for number in range(count):
        if crowded and rng.random() < crowded:
            board = deal.crowded_board(rng)
        shapes, share = deal.tray(rng)
        found = endings(packing, board, shapes)
        boards.append(board)
        if found.placed < 3:  # counted already, in the chance of a jam
            nexts.append(board := 0)
            shares.append(0)
            continue
        shortlist = found.boards[:, judge.shortlist(found.boards)]
        ranked = packing.unpack(shortlist[:, judge.risk(shortlist).argsort(kind='stable')])
        nexts.append(ranked[0])
        shares.append(share)
        board = ranked[rng.choice(len(ranked))] if rng.random() < WANDER else ranked[0]
        if number % 20 == 0:
            choices.append(found.boards[:, judge.roughness(found.boards).argsort(kind='stable')[:1000]])
    return packing.pack(boards), packing.pack(nexts), np.array(shares), choices


def family_names(counted):
    return list(dict.fromkeys(counted.families))


def features(counted, boards):
    """A constant, then three curves for each family of counts."""
    names = family_names(counted)
    basis = np.array([curves(count) for count in range(MAX_COUNT + 1)])
    table = np.zeros((len(names), boards.shape[1], 3))
    for family, counts in zip(counted.families, counted.close_look(boards), strict=True):
        table[names.index(family)] += basis[counts]
    return np.hstack([np.ones((boards.shape[1], 1)), *table])


def chance(log_odds):
    return 1 / (1 + np.exp(-log_odds))


def fit_close(counted, relative, boards, nexts, shares, jams):
    """A logistic regression by Newton's method, with each error divided by the risk to the power `relative`.

    At 1, safe boards count as much as any, as they are most of play. At 0, only the dangerous ones count.
    """
    here, there = features(counted, boards), features(counted, nexts)
    fitted = np.zeros(here.shape[1])
    fitted[0] = np.log(jams.mean())
    ridge = RIDGE * np.diag([0] + [1] * (len(fitted) - 1))
    for _ in range(80):
        risk = chance(here @ fitted)
        target = jams + FADE * shares * chance(there @ fitted)
        spread = risk ** (1 - relative) * (1 - risk)
        curvature = (here.T * spread) @ here / spread.sum() + ridge
        step = np.linalg.solve(curvature, (target - risk) / risk**relative @ here / spread.sum() - ridge @ fitted)
        fitted += step / max(2, 2 * (here @ step).std())  # short steps, since a few jams can pull very hard
    names = family_names(counted)
    return {name: tuple(fitted[1 + 3 * n : 4 + 3 * n].round(3).tolist()) for n, name in enumerate(names)}


def fit_quick(judge, choices):
    """Small whole weights that rank the candidates of one tray as the close look does."""
    counts = [np.array(judge.measures.quick_look(boards), dtype=float).T for boards in choices]
    risks = [judge.risk(boards) / STEPS for boards in choices]
    centred = [np.concatenate([part - part.mean(axis=0) for part in parts]) for parts in (counts, risks)]
    fitted = np.linalg.lstsq(*centred)[0]
    return tuple(round(weight) for weight in 30 * fitted / abs(fitted).max())


def entry(rules, fitted):
    """The source of one entry of `WEIGHTS`."""
    lines = [f'{rules!r}: Weights(', f'    shortlist={fitted.shortlist},', f'    quick={fitted.quick},', '    close={']
    lines += [f'        {name!r}: {values},' for name, values in fitted.close.items()]
    return ''.join(f'    {line}\n' for line in [*lines, '    },', '),'])


def write(rules, fitted):
    path = Path(weights.__file__)
    old = re.compile(rf'^    {rules!r}: Weights\($.*?^    \),\n', re.MULTILINE | re.DOTALL)
    path.write_text(old.sub(entry(rules, fitted), path.read_text(encoding='utf-8')), encoding='utf-8')


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition('\n')[0])
    parser.add_argument('--rules', choices=list(WEIGHTS), default='classic')
    parser.add_argument('--rounds', type=int, default=4)
    parser.add_argument('--trays', type=int, default=60_000, help='trays of self-play a round')
    parser.add_argument('--crowded', type=float, default=0, help='the share of trays that start on a crowded board')
    parser.add_argument('--relative', type=float, default=1, help='from 0 to 1: how much safe boards count in the fit')
    parser.add_argument('--write', action='store_true', help='replace the entry in engine/coach/weights.py')
    options = parser.parse_args()
    if options.rounds < 1 or options.trays < 1000:
        parser.error('a fit needs at least 1 round of 1,000 trays')

    deal, counted = Deal(options.rules), measures(options.rules)
    # It starts from a judge that only likes open pairs, so the result owes nothing to the saved weights.
    fitted = WEIGHTS[options.rules]._replace(
        quick=tuple(-(name == 'open pairs') for name in counted.quick),
        close={name: (-(name == 'open pairs'), 0, 0) for name in family_names(counted)},
    )
    rng, rounds = np.random.default_rng(8), []
    for number in range(options.rounds):
        boards, nexts, shares, choices = self_play(deal, Judge(counted, fitted), options.trays, options.crowded, rng)
        rounds.append((boards, nexts, shares, jams := jam_chances(deal, counted.packing, boards, rng)))
        # The first round's player is too weak to say what follows a board, so its data goes once there is better.
        played = (np.concatenate(parts, axis=-1) for parts in zip(*(rounds[1:] or rounds), strict=True))
        fitted = fitted._replace(close=fit_close(counted, options.relative, *played))
        fitted = fitted._replace(quick=fit_quick(Judge(counted, fitted), choices))
        print(f'round {number + 1}: mean chance of a jam {jams.mean():.2e}, {time.process_time():.0f} s', flush=True)
    if options.write:
        write(options.rules, fitted)
    else:
        print(entry(options.rules, fitted))


if __name__ == '__main__':
    main()
