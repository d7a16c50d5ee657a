"""The verdict on a pack."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.journey.harness.difficulty import Chapter, Rates, chapters_of, curve_faults, measure, rate_faults
from engine.journey.harness.exported import LEVELS, ExportedLevel, Fault, read
from engine.journey.harness.structure import form_faults, level_faults, numbering_faults, order_faults, twin_faults

__all__ = ['Chapter', 'Report', 'check']


class Report(NamedTuple):
    """What the harness finds. The pack is refused if there is any fault."""

    faults: list[Fault]
    proved: int
    """The levels whose solution wins within par, and that break no other rule by their own form."""
    rates: dict[int, Rates]
    """By number, for the proved levels."""
    chapters: list[Chapter]
    """Empty unless every level of a whole pack was measured."""


def check(lines: Iterable[str], progress: Callable[[int, int], object] | None = None, players: bool = True) -> Report:
    """Judge the lines of an export. `progress` is told how many levels are measured, and of how many.

    The simulated players take nearly all of the time, and can be left out.
    """
    levels, faults = read(lines)
    if not faults:  # a line that cannot be read would show again as a gap in the numbers
        faults += numbering_faults(levels)
    whole = not faults
    playable: list[ExportedLevel] = []
    proved: list[ExportedLevel] = []
    for level in levels:
        if not (found := list(form_faults(level))):
            playable.append(level)
            found = list(level_faults(level))
        if not found:
            proved.append(level)
        faults += found
    faults += twin_faults(playable)
    if whole and len(playable) == LEVELS:
        faults += order_faults(levels)

    rates: dict[int, Rates] = {}
    for done, level in enumerate(proved if players else [], 1):
        rates[level.number] = measure(level)
        faults += rate_faults(level, rates[level.number])
        if progress:
            progress(done, len(proved))
    chapters: list[Chapter] = []
    if whole and len(rates) == LEVELS:
        chapters = chapters_of(list(rates.values()))
        faults += curve_faults(list(rates.values()))
    return Report(sorted(faults, key=lambda fault: fault.level or 0), len(proved), rates, chapters)
