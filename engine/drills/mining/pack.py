"""Building a pack of drills from a seed, and checking one by brute force and by the game's own rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.blocks import IllegalMoveError, shape_of
from engine.drills.drill import Drill, Goal
from engine.drills.drill_try import DrillTry
from engine.drills.proof import fault_in

RUNS: Mapping[Goal, int] = {'place': 10_000, 'lines': 1_200, 'empty': 3_600}
"""How many runs are mined for each goal. Hard drills of `place`, and all of `empty`, are rare."""
QUOTA = 300
"""The most drills of one goal and one grade."""


def likeness(rows: Sequence[str]) -> tuple[str, ...]:
    """What a board has in common with its turns and mirrors: the least of the eight.

    >>> likeness(['#.', '..']) == likeness(['..', '.#'])
    True
    """
    view = list(rows)
    views = []
    for _ in range(4):
        view = [''.join(column) for column in zip(*reversed(view), strict=True)]
        views += [tuple(view), tuple(reversed(view))]
    return min(views)


def runs_to_mine(seed: str, percent: int = 100) -> list[tuple[Goal, str]]:
    """The goal and the seed of each run. A smaller percentage makes a trial pack."""
    return [(goal, f'{seed}:{goal}:{run}') for goal, runs in RUNS.items() for run in range(runs * percent // 100)]


def choose(found: Iterable[Drill]) -> list[Drill]:
    """The first drills of each goal and grade, no two on like boards, numbered from the easiest."""
    kept: dict[tuple[str, ...], Drill] = {}
    counts: Counter[tuple[Goal, str]] = Counter()
    for drill in found:
        if counts[drill.goal, drill.grade] < QUOTA and (board := likeness(drill.picture)) not in kept:
            kept[board] = drill
            counts[drill.goal, drill.grade] += 1
    ordered = sorted(kept.values(), key=lambda drill: (drill.rating, drill.rows))
    return [drill.model_copy(update={'number': number}) for number, drill in enumerate(ordered, start=1)]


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
