"""The rules that the simulated players measure: that each level is fair, and that the pack gets harder in waves."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

from engine.journey.harness.exported import CHAPTER_LENGTH, ExportedLevel, Fault
from engine.journey.harness.players import Player, play
from engine.journey.harness.rules import Counts

BATCH: dict[Player, int] = {'careless': 400, 'casual': 400, 'careful': 100}
MOST_TRIES = 2000
STANDARD_ERRORS = 2

LEAST_AT_PAR = 0.10
LEAST_IN_A_LESSON = 0.95
MOST_CARELESS, CARELESS_FROM_CHAPTER = 0.05, 3
FIRST_CHAPTER, LAST_CHAPTER = (0.85, 0.95), (0.20, 0.30)
HARD = 0.15
"""How far the casual player's rate in a hard level is below its chapter's."""
LEAST_WAVE = 0.10
"""Somewhere in each chapter, that rate rises by this much from one level to the next."""


class Rates(NamedTuple):
    """The share of its tries that each player wins in a level."""

    careless: float
    casual: float
    careful: float
    at_par: float
    """The careful player's wins within par."""


class Chapter(NamedTuple):
    """The means of its levels' rates."""

    number: int
    careless: float
    casual: float
    careful: float
    at_par: float


def measure(level: ExportedLevel) -> Rates:
    everything = len(level.pieces)
    careless = _tries(level, 'careless', everything, MOST_CARELESS if _must_need_care(level) else None, below=True)
    casual = _tries(level, 'casual', everything, LEAST_IN_A_LESSON if level.teaches else None)
    careful = _tries(level, 'careful', level.par, LEAST_AT_PAR)
    return Rates(
        careless=_share(careless, everything),
        casual=_share(casual, everything),
        careful=_share(careful, everything),
        at_par=_share(careful, level.par),
    )


def _tries(level: ExportedLevel, player: Player, within: int, limit: float | None, below: bool = False) -> Counts:
    """Batches, until the share of wins is clearly on the right side of the limit, or the tries are spent."""
    tries = play(level, player, BATCH[player])
    while limit is not None and len(tries) < MOST_TRIES:
        margin = (_share(tries, within) - limit) * (-1 if below else 1)
        if margin >= STANDARD_ERRORS * sqrt(limit * (1 - limit) / len(tries)):
            break
        tries = np.concatenate((tries, play(level, player, BATCH[player], batch=len(tries))))
    return tries


def _share(tries: Counts, within: int) -> float:
    return int(np.count_nonzero((tries > 0) & (tries <= within))) / len(tries)


def _must_need_care(level: ExportedLevel) -> bool:
    """A level that teaches is meant to be hard to lose, so it counts only towards its chapter's rate."""
    return level.chapter >= CARELESS_FROM_CHAPTER and not level.teaches


def rate_faults(level: ExportedLevel, rates: Rates) -> Iterator[Fault]:
    if rates.at_par < LEAST_AT_PAR:
        detail = f'the careful player reaches par in {rates.at_par:.1%} of its tries, under {LEAST_AT_PAR:.0%}'
        yield Fault(level.number, 'Fair', detail)
    if level.teaches and rates.casual < LEAST_IN_A_LESSON:
        detail = (
            f'it teaches, and the casual player wins {rates.casual:.1%} of its tries, under {LEAST_IN_A_LESSON:.0%}'
        )
        yield Fault(level.number, 'Easy lesson', detail)
    if _must_need_care(level) and rates.careless >= MOST_CARELESS:
        detail = f'the careless player wins {rates.careless:.1%} of its tries, and must win under {MOST_CARELESS:.0%}'
        yield Fault(level.number, 'Random play', detail)


def chapters_of(rates: Sequence[Rates]) -> list[Chapter]:
    """From the rates of a whole pack, in order."""
    return [
        Chapter(number, *map(fmean, zip(*rates[start : start + CHAPTER_LENGTH], strict=True)))
        for number, start in enumerate(range(0, len(rates), CHAPTER_LENGTH), 1)
    ]


def curve_faults(rates: Sequence[Rates]) -> Iterator[Fault]:
    """From the rates of a whole pack, in order."""
    chapters = chapters_of(rates)
    for chapter, (least, most) in ((chapters[0], FIRST_CHAPTER), (chapters[-1], LAST_CHAPTER)):
        if not least <= chapter.casual <= most:
            wins = f'the casual player wins {chapter.casual:.1%} of its tries in chapter {chapter.number}'
            yield Fault(None, 'Harder', f'{wins}, and must win from {least:.0%} to {most:.0%}')
    for last, chapter in pairwise(chapters):
        if chapter.casual >= last.casual:
            wins = f'the casual player wins {chapter.casual:.1%} of its tries in chapter {chapter.number}'
            yield Fault(None, 'Harder', f'{wins}, and no more in chapter {last.number} ({last.casual:.1%})')
    for chapter in chapters:
        if chapter.number >= CARELESS_FROM_CHAPTER and chapter.careless >= MOST_CARELESS:
            wins = f'the careless player wins {chapter.careless:.1%} of its tries in chapter {chapter.number}'
            yield Fault(None, 'Random play', f'{wins}, and must win under {MOST_CARELESS:.0%}')
        yield from _wave_faults(chapter, rates)


def _wave_faults(chapter: Chapter, rates: Sequence[Rates]) -> Iterator[Fault]:
    start = (chapter.number - 1) * CHAPTER_LENGTH
    steps = list(pairwise(level.casual for level in rates[start : start + CHAPTER_LENGTH + 1]))
    if all(following - rate < LEAST_WAVE for rate, following in steps):
        yield Fault(None, 'Waves', f'no level of chapter {chapter.number} is followed by a clearly easier one')
    for number, (rate, following) in enumerate(steps, start + 1):
        error = sqrt((rate * (1 - rate) + following * (1 - following)) / BATCH['casual'])
        if rate <= chapter.casual - HARD and following <= rate - STANDARD_ERRORS * error:
            wins = f'the casual player wins {rate:.0%} of its tries, and then {following:.0%}'
            yield Fault(number, 'Waves', f'it is hard, and the next level is no easier: {wins}')
