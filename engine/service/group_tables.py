"""A group's tables, as one member may see them."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from engine.groups.group import Group
from engine.groups.points import GameName, first_open_week, monday_of, places
from engine.refusals import Refusal
from engine.service.calendar import Calendar
from engine.service.errors import NotFoundError, StoreError
from engine.service.groups import Groups
from engine.service.standings import Place
from engine.store.database import Database
from engine.store.group_weeks import RankedRun as RankedRun
from engine.store.group_weeks import WeekStore
from engine.store.group_weeks import WordResult as WordResult
from engine.words.puzzle import WON

PAST_WEEKS = 8
WINNERS_NAMED = 3


class Name(NamedTuple):
    text: str
    namesake: int = 1
    """2 for the second member with this name, and so on."""


class MemberLine(NamedTuple):
    """One person in one game's table."""

    name: Name
    is_own: bool
    place: int
    points: int
    today: RankedRun | WordResult | None


class PastWeek(NamedTuple):
    monday: date
    winners: dict[GameName, list[Name]]
    """Up to `WINNERS_NAMED` for each game."""
    tied: dict[GameName, int]
    """How many there are in all."""


class GroupTables(NamedTuple):
    """All that a group's page shows."""

    group: Group
    today: date
    monday: date
    lines: dict[GameName, list[MemberLine]]
    own_run: str | None
    """The viewer's ranked run of today, once it has ended. Until then no other member's review is offered."""
    past: list[PastWeek]

    @property
    def is_this_week(self) -> bool:
        return self.monday == monday_of(self.today)


class GroupPlace(NamedTuple):
    """Where a player's finished dailies of today stand in one of their groups."""

    id: str
    name: str
    places: dict[GameName, Place]


class GroupTableReader:
    """It settles any week that has become final before it reads."""

    def __init__(self, database: Database, calendar: Calendar, groups: Groups) -> None:
        self._store = WeekStore(database)
        self._calendar = calendar
        self._groups = groups

    def read(self, player: str, group_id: str, day_in_week: date | None = None) -> GroupTables:
        group, today = self._groups.open(player, group_id), self._calendar.today()
        if group.unsettled < first_open_week(today):
            with suppress(StoreError):  # on a full disk the week is worked out again at each read
                group = self._store.settle(group_id, today) or group
        group = group.as_of(today)
        monday = monday_of(min(day_in_week or today, today))
        namesakes = group.namesakes
        members = {member.player: Name(member.name, namesakes[member.number]) for member in group.members}
        names = {member.player: members[member.player] for member in group.members if member.counts_in(monday)}
        if monday < group.unsettled:
            names = {who: Name(name) for who, name in self._store.names_in_week(group, monday).items()} | names
        if not names:
            raise NotFoundError(Refusal.NO_SUCH_WEEK)
        ranked, puzzles = self._store.day(group, today) if monday == monday_of(today) else ({}, {})
        week, lines = self._store.week(group, monday), {}
        todays: dict[GameName, Mapping[str, RankedRun | WordResult]] = {'blocks': ranked, 'words': puzzles}
        for game, results in todays.items():
            points = {who: week[game].get(who, 0) for who in names}
            lines[game] = [
                MemberLine(names[who], who == player, place, points[who], results.get(who))
                for who, place in sorted(places(points).items(), key=lambda pair: pair[1])
            ]
        own = ranked.get(player)
        return GroupTables(
            group, today, monday, lines, own.id if own and own.ended else None, self._past(group, monday, members)
        )

    def places_today(self, player: str) -> list[GroupPlace]:
        found = []
        for group in self._groups.of(player):
            ranked, puzzles = self._store.day(group, self._calendar.today())
            merits: dict[GameName, dict[str, tuple[int, ...]]] = {
                'blocks': {who: (run.score,) for who, run in ranked.items() if run.ended},
                'words': {who: (won.stars, -won.moves) for who, won in puzzles.items() if won.stars >= WON},
            }
            own = {
                game: Place(1 + sum(other > finished[player] for other in finished.values()), len(finished))
                for game, finished in merits.items()
                if player in finished
            }
            found.append(GroupPlace(group.id, group.name, own))
        return found

    def settle_all(self) -> None:
        """Call it before ranked runs are deleted."""
        today = self._calendar.today()
        for group_id in self._store.due(today):
            self._store.settle(group_id, today)

    def _past(self, group: Group, before: date, members: dict[str, Name]) -> list[PastWeek]:
        weeks: dict[date, PastWeek] = {}
        for winner in self._store.winners(group, min(before, group.unsettled), PAST_WEEKS, WINNERS_NAMED):
            week = weeks.setdefault(winner.monday, PastWeek(winner.monday, {}, {}))
            week.tied[winner.game] = winner.tied
            week.winners.setdefault(winner.game, []).append(members.get(winner.player, Name(winner.name)))
        return list(weeks.values())
