"""A group and its members."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from engine.groups.points import first_open_week, monday_of

MAX_MEMBERS = 100
MAX_PEOPLE = 200  # in the open weeks, with those who have left and have a result there
MAX_GROUPS = 20


class Member(NamedTuple):
    number: int
    """What pages know them by, since a player's id stays on the server. An earlier member has a lower one."""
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
