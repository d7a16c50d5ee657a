"""The order of one player's runs of a series, once linking has brought two players' runs together."""

from collections.abc import Sequence
from typing import NamedTuple


class Attempt(NamedTuple):
    """What decides a run's place in its series."""

    id: str
    attempt: int
    contends: bool
    ended: bool
    score: int
    updated: float


def renumbered(runs: Sequence[Attempt], *, ranks: bool) -> list[Attempt]:
    """The runs of a series, given oldest first, each with a number of its own.

    A page resumes the highest attempt, so the run to show goes last: one under way, or else the one that counts.
    Every ranked run that is under way goes on. Without one, the last that was played does, and any other is ended.

    In a series that `ranks`, attempt 0 is the run that counts: a finished one, then the one with the higher score,
    then the one that counted already, then the earlier. The other ranked runs contend with it until they end.

    >>> gave_up, under_way = Attempt('a', 0, False, True, 12, 2.0), Attempt('b', 0, False, False, 681, 1.0)
    >>> [(run.id, run.attempt, run.contends) for run in renumbered([under_way, gave_up], ranks=True)]
    [('a', 0, False), ('b', 1, True)]
    """
    ranked = [run for run in runs if ranks and (run.attempt == 0 or run.contends)]
    counted = max(ranked, key=lambda run: (run.ended, run.score, not run.contends), default=None)
    going_on = sorted((run for run in ranked if not run.ended), key=lambda run: (run.score, run is counted))
    if not going_on:
        going_on = sorted((run for run in runs if not run.ended), key=lambda run: run.updated)[-1:]
    shown = counted or max(runs, key=lambda run: run.updated)
    ordered = sorted((run for run in runs if run not in going_on), key=lambda run: run is shown) + going_on
    # Where pruning took the ranked run, practice stays practice.
    first_number = -ordered.index(counted) if counted else int(ranks)
    return [
        run._replace(
            attempt=number, ended=run not in going_on, contends=bool(number) and run in ranked and not run.ended
        )
        for number, run in enumerate(ordered, start=first_number)
    ]
