"""A group, its members, and their points for a day and for a week."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date, timedelta
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

BEST_DAYS = 5
WEEK = timedelta(weeks=1)

GameName = Literal['blocks', 'words']
GAMES: tuple[GameName, ...] = ('blocks', 'words')
Merit = tuple[int, ...]
"""The sort key of a finished daily, where greater is better: a score, or stars and then minus the moves."""
Who = TypeVar('Who')


MAX_MEMBERS = 100
MAX_PEOPLE = 200  # in the open weeks, with those who have left and have a result there
MAX_GROUPS = 20


def monday_of(day: date) -> date:
    return day - timedelta(day.weekday())


def first_open_week(today: date) -> date:
    """The Monday of the earliest week that is not final. Sunday's daily can be played until Monday ends.

    >>> first_open_week(date(2026, 12, 28)).day, first_open_week(date(2026, 12, 29)).day
    (21, 28)
    """
    return monday_of(today - timedelta(1))


class DayResult(NamedTuple):
    """What a member has earned in one game on one day."""

    merit: Merit
    beaten: frozenset[int] = frozenset()
    """The numbers of the members whom they beat. It only grows, so a point stays when the other leaves."""

    @property
    def points(self) -> int:
        return 1 + len(self.beaten)

    def best_of(self, other: 'DayResult') -> 'DayResult':
        return DayResult(max(self.merit, other.merit), self.beaten | other.beaten)


DayResults = dict[int, DayResult]
"""By a member's number."""


def compared_again(recorded: DayResults, finished: Mapping[int, Merit], members: Collection[int]) -> DayResults:
    """A day's results, once the members who have finished are compared again. Anybody else keeps what they have.

    >>> day = compared_again({}, {1: (900,), 2: (400,), 3: (400,)}, members={1, 2, 3})
    >>> [result.points for _, result in sorted(day.items())]
    [3, 1, 1]
    >>> [result.points for _, result in sorted(compared_again(day, {4: (500,)}, members={1, 2, 4}).items())]
    [4, 1, 1, 2]
    """
    merits = {number: result.merit for number, result in recorded.items() if number in members}
    merits |= {number: max(merit, merits.get(number, ())) for number, merit in finished.items() if number in members}
    results, lower = dict(recorded), set[int]()
    for merit, equals in groupby(sorted(merits, key=merits.__getitem__), key=merits.__getitem__):
        numbers = list(equals)
        for number in numbers:
            known = recorded.get(number)
            if not known or known.merit != merit or not lower <= known.beaten:  # most are as they were recorded
                results[number] = DayResult(merit, frozenset(lower)).best_of(known or DayResult(merit))
        lower.update(numbers)
    return results


def renumbered_results(recorded: DayResults, returned: Mapping[int, int]) -> DayResults:
    """A day's results, with those of each earlier number under the number that its player has now.

    Whoever had beaten both keeps both points. Whoever had beaten one cannot beat the same person again.

    >>> day = {1: DayResult((9,), frozenset({2})), 2: DayResult((4,))}
    >>> renumbered_results(day, {2: 7})
    {1: DayResult(merit=(9,), beaten=frozenset({7})), 7: DayResult(merit=(4,), beaten=frozenset())}
    """
    for earlier, present in returned.items():
        if earlier in recorded:
            results: DayResults = {}
            for number, result in recorded.items():
                if earlier in result.beaten and present not in result.beaten:
                    result = result._replace(beaten=result.beaten - {earlier} | {present})
                own = present if number == earlier else number
                results[own] = result.best_of(results.get(own, result))
            recorded = results
    return recorded


def best_days(points: Mapping[date, int]) -> list[date]:
    """The five days that count. Of equals, the earlier."""
    return sorted(points, key=lambda day: (-points[day], day))[:BEST_DAYS]


def places(points: Mapping[Who, int]) -> dict[Who, int]:
    """Ties share a place.

    >>> places({'a': 5, 'b': 5, 'c': 1})
    {'a': 1, 'b': 1, 'c': 3}
    """
    in_order = sorted(points.values())
    return {who: 1 + len(in_order) - bisect_right(in_order, own) for who, own in points.items()}


class Member(NamedTuple):
    number: int
    """Identifies the member to pages, since a player's id stays on the server. Earlier members have lower ones."""
    player: str
    name: str
    joined: date

    def counts_in(self, monday: date) -> bool:
        return monday_of(self.joined) <= monday


class Group(NamedTuple):
    id: str
    name: str
    """Empty while an operator has it hidden."""
    invitation: str
    version: int
    """Goes up with each change, so it gives a new member a number that nobody has had."""
    named_owner: int
    unsettled: date
    """The Monday of the earliest week whose points are not stored as final."""
    members: tuple[Member, ...]

    @property
    def owner(self) -> Member:
        """If the named one has gone, the longest-standing member."""
        return self.numbered(self.named_owner) or self.members[0]

    def numbered(self, number: int) -> Member | None:
        return next((member for member in self.members if member.number == number), None)

    def member(self, player: str) -> Member | None:
        return next((member for member in self.members if member.player == player), None)

    def as_of(self, today: date) -> 'Group':
        """Without the future dates that a clock which ran fast has left in it."""
        members = tuple(member._replace(joined=min(member.joined, today)) for member in self.members)
        return self._replace(unsettled=min(self.unsettled, first_open_week(today)), members=members)

    @property
    def namesakes(self) -> dict[int, int]:
        """For each member's number: 1 for the first with a name, 2 for the second, and so on."""
        seen, counts = Counter[str](), {}
        for member in self.members:
            seen[member.name.casefold()] += 1
            counts[member.number] = seen[member.name.casefold()]
        return counts
