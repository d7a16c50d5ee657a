"""A whole pack from a seed: mine many runs, keep a spread of difficulty, and number what is kept."""

from collections import Counter
from collections.abc import Iterable, Mapping

from engine.drills.drill import Drill, Goal
from engine.drills.mining.symmetry import likeness

RUNS: Mapping[Goal, int] = {'place': 10_000, 'lines': 1_200, 'empty': 3_600}
"""How many runs are mined for each goal. Hard drills of `place`, and all of `empty`, are rare."""
QUOTA = 300
"""The most drills of one goal and one grade."""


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
