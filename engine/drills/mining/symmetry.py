"""Telling whether two boards are the same but for a turn or a mirror."""

from collections.abc import Sequence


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
