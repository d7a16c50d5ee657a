"""The verdict on a level, and on a whole pack."""

from collections.abc import Container, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from engine.pipeline.harness.exported import Cell, ExportedLevel, Fault
from engine.pipeline.harness.fairness import fairness_faults
from engine.pipeline.harness.grid import LARGEST, SMALLEST, cut_faults, entry_faults, grid_faults, lines_of
from engine.pipeline.harness.layout import SCREENS, Figures, OpeningLayout

LEVELS, LEAST_SIZES, LEAST_MEAN_SHARE = 392, 40, 0.92
LEAST_DAILIES, WEEK = 366, 7


class LevelVerdict(NamedTuple):
    """What the harness finds in one level."""

    number: int
    size: Cell
    figures: dict[str, Figures]
    """By layout."""
    faults: list[Fault]
    proved: bool = False


def judge(level: ExportedLevel, words: Container[str], prove: bool = True) -> LevelVerdict:
    """Every rule for one level. Proving it fair takes most of the time, and can be left out."""
    figures: dict[str, Figures] = {}
    if faults := list(cut_faults(level)):
        return LevelVerdict(level.number, level.size, figures, faults)
    faults += grid_faults(level, words)
    faults += entry_faults(level, words)
    unfair = list(fairness_faults(level, words)) if prove else []
    for screen in SCREENS:
        origins = level.layouts.get(screen, [])
        if len(origins) != len(level.blocks):
            faults.append(Fault('Layout', f'{screen}: {len(origins)} origins for {len(level.blocks)} blocks'))
            continue
        opening = OpeningLayout(level, origins)
        figures[screen] = opening.figures(screen)
        faults += [Fault(rule, f'{screen}: {detail}') for rule, detail in opening.faults(figures[screen])]
    return LevelVerdict(level.number, level.size, figures, faults + unfair, prove and not unfair)


def pack_faults(verdicts: Sequence[LevelVerdict]) -> Iterator[Fault]:
    """The rules that only a whole pack can keep."""
    sizes = {verdict.size for verdict in verdicts}
    shares = [figures.share for verdict in verdicts for figures in verdict.figures.values()]
    if [verdict.number for verdict in verdicts] != list(range(1, LEVELS + 1)):
        yield Fault('Pack', f'the levels are not numbered 1 to {LEVELS}')
    if len(sizes) < LEAST_SIZES or not sizes >= {SMALLEST, LARGEST}:
        yield Fault('Pack', f'there must be {LEAST_SIZES} sizes or more, from 3×3 to 17×10')
    if shares and fmean(shares) < LEAST_MEAN_SHARE:
        yield Fault('Pack', f'the scale averages {fmean(shares):.3f} of the area bound, under {LEAST_MEAN_SHARE}')


def daily_faults(dailies: Sequence[ExportedLevel], levels: Sequence[ExportedLevel], whole: bool) -> Iterator[Fault]:
    """The rules for the dailies as a series. The first is a Monday's."""
    if whole and [daily.number for daily in dailies] != list(range(1, max(len(dailies), LEAST_DAILIES) + 1)):
        yield Fault('Dailies', f'they are not numbered from 1 to {LEAST_DAILIES} or more')
    seen = {_lines(level) for level in levels}
    squares = {daily.number: daily.size[0] * daily.size[1] for daily in dailies}
    for daily in dailies:
        if _lines(daily) in seen:
            yield Fault('Dailies', f'daily {daily.number} repeats a grid')
        seen.add(_lines(daily))
        if daily.number % WEEK != 1 and squares[daily.number] <= squares.get(daily.number - 1, 0):
            yield Fault('Dailies', f'daily {daily.number} is no larger than the day before')


def missing_entries(levels: Sequence[ExportedLevel], dailies: Sequence[ExportedLevel] = ()) -> Iterator[Fault]:
    """A pack has entries throughout, or is from before there were entries or dailies."""
    count = sum(not level.entries for level in (*levels, *dailies))
    if count and (dailies or count < len(levels)):
        yield Fault('Entries', f'{count} of the grids have none')


def _lines(level: ExportedLevel) -> frozenset[str]:
    """The same for a grid and for its mirror image in the diagonal."""
    is_rectangle = len(set(map(len, level.letters))) == 1
    return frozenset(lines_of(level.letters) if is_rectangle else level.letters)
