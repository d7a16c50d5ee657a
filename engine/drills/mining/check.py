"""Checking a pack: the brute force proves each drill, and the game's own rules play its answer."""

from collections.abc import Iterator, Sequence

from engine.blocks import IllegalMoveError, shape_of
from engine.drills.drill import Drill
from engine.drills.drill_try import DrillTry
from engine.drills.mining.symmetry import likeness
from engine.drills.proof import fault_in


def fault_of(drill: Drill) -> str | None:
    """What is wrong with one drill, if anything."""
    drawings = [shape_of(name).drawing for name in drill.tray]
    fault = fault_in(drill.picture, drawings, drill.goal, drill.lines)
    if fault is None and drill.answer and not _is_answered(drill):
        fault = 'its answer does not meet its goal'
    return f'Drill {drill.number}: {fault}.' if fault else None


def faults_between(drills: Sequence[Drill]) -> Iterator[str]:
    """The drills that repeat an earlier one's number or board."""
    numbers: set[int] = set()
    boards: dict[tuple[str, ...], Drill] = {}
    for drill in drills:
        if drill.number in numbers:
            yield f'Drill {drill.number}: its number is used twice.'
        numbers.add(drill.number)
        if (earlier := boards.setdefault(likeness(drill.picture), drill)) is not drill:
            yield f'Drill {drill.number}: its board is that of drill {earlier.number}, or a turn or a mirror of it.'


def sample(drills: Sequence[Drill], count: int | None) -> Sequence[Drill]:
    """So many drills, evenly spread; or all of them."""
    if count is None or count >= len(drills):
        return drills
    return [drills[index * len(drills) // count] for index in range(count)]


def _is_answered(drill: Drill) -> bool:
    attempt = DrillTry.begin(drill)
    try:
        for move in drill.answer:
            attempt = attempt.play(move)
    except IllegalMoveError:
        return False
    return attempt.result == 'solved'
