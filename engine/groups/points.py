"""A group's points: for a day, and for a week."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Literal, TypeVar

BEST_DAYS = 5
WEEK = timedelta(weeks=1)

GameName = Literal['blocks', 'words']
GAMES: tuple[GameName, ...] = ('blocks', 'words')
Merit = tuple[int, ...]
"""Of a finished daily, such that the greater is the better: a score, or stars and then minus the moves."""
Who = TypeVar('Who')


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def first_open_week(today: date) -> date:
    """The Monday of the earliest week that is not final. Sunday's daily can be played until Monday ends.

    >>> first_open_week(date(2026, 12, 28)).day, first_open_week(date(2026, 12, 29)).day
    (21, 28)
    """
    return monday_of(today - timedelta(1))


def day_points(merits: Mapping[Who, Merit]) -> dict[Who, int]:
    """1 for finishing, and 1 for each member who finished with less.

    >>> day_points({'a': (900,), 'b': (400,), 'c': (400,)})
    {'a': 3, 'b': 1, 'c': 1}
    """
    in_order = sorted(merits.values())
    return {who: 1 + bisect_left(in_order, merit) for who, merit in merits.items()}


def week_points(days: Mapping[date, Mapping[Who, Merit]]) -> dict[Who, int]:
    """The sum of each member's best five days."""
    earned = defaultdict(list)
    for merits in days.values():
        for who, points in day_points(merits).items():
            earned[who].append(points)
    return {who: sum(sorted(points)[-BEST_DAYS:]) for who, points in earned.items()}


def places(points: Mapping[Who, int]) -> dict[Who, int]:
    """Ties share a place.

    >>> places({'a': 5, 'b': 5, 'c': 1})
    {'a': 1, 'b': 1, 'c': 3}
    """
    in_order = sorted(points.values())
    return {who: 1 + len(in_order) - bisect_right(in_order, own) for who, own in points.items()}
