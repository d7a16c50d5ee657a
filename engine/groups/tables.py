"""A group's leaderboards, as one member may see them."""

from calendar import SUNDAY
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from engine.calendar import DAY, Calendar
from engine.errors import NotFoundError, StoreError
from engine.groups.result_store import RankedRun as RankedRun
from engine.groups.result_store import Week, WeekStore, Winner, points_by_day
from engine.groups.result_store import WordResult as WordResult
from engine.groups.rules import GAMES, GameName, Group, Merit, best_days, first_open_week, monday_of, places
from engine.groups.service import Groups
from engine.leaderboard.standings import Place
from engine.refusals import Refusal
from engine.store.database import Database
from engine.words.puzzle import WON

PAST_WEEKS = 8
WINNERS_NAMED = 3

Result = RankedRun | WordResult


class Name(NamedTuple):
    text: str
    namesake: int = 1
    """2 for the second member with this name, and so on."""


class Person(NamedTuple):
    """A member, or somebody who was one."""

    player: str | None
    name: Name
    has_left: bool = False


class DayPoints(NamedTuple):
    points: int
    counts: bool
    """Whether it is one of the best five."""


class DayLine(NamedTuple):
    """One person's finished daily."""

    name: Name
    is_own: bool
    points: int
    result: Result | None
    has_left: bool


class MemberLine(NamedTuple):
    """One person in one game's leaderboard."""

    name: Name
    is_own: bool
    place: int
    points: int
    today: Result | None
    days: dict[date, DayPoints]
    has_left: bool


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
    yesterday: dict[GameName, list[DayLine]]
    """Empty on the page of an earlier week."""
    past: list[PastWeek]

    @property
    def is_this_week(self) -> bool:
        return self.monday == monday_of(self.today)

    @property
    def own_run(self) -> str | None:
        """The viewer's ranked run of today, once it has ended. Until then no other member's review is offered."""
        return _finished_run(line.today for line in self.lines['blocks'] if line.is_own)

    @property
    def own_run_of_yesterday(self) -> str | None:
        return _finished_run(line.result for line in self.yesterday.get('blocks', ()) if line.is_own)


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
        week = self._store.week(group, monday)
        listed = {member.number for member in group.members if member.counts_in(monday)}.union(*week.points.values())
        if not listed:
            raise NotFoundError(Refusal.NO_SUCH_WEEK)
        winners = self._store.winners(group, monday, PAST_WEEKS, WINNERS_NAMED)
        people = self._people(group, listed | {winner.number for winner in winners})
        is_this_week = monday == monday_of(today)
        todays = self._store.day(group, today) if is_this_week else {}
        lines = {game: _week_lines(player, people, listed, week, game, todays.get(game, {})) for game in GAMES}
        yesterday = self._day_lines(player, group, today - DAY, week) if is_this_week else {}
        return GroupTables(group, today, monday, lines, yesterday, _past_weeks(people, winners))

    def places_today(self, player: str) -> list[GroupPlace]:
        found = []
        for group in self._groups.of(player):
            merits = {
                game: {who: merit for who, result in results.items() if (merit := _merit(result))}
                for game, results in self._store.day(group, self._calendar.today()).items()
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
        for group_id in self._store.all_ids():
            self._store.settle(group_id, today)

    def _people(self, group: Group, numbers: set[int]) -> dict[int, Person]:
        """The members, and the leavers among these numbers."""
        namesakes = group.namesakes
        people = {one.number: Person(one.player, Name(one.name, namesakes[one.number])) for one in group.members}
        for number, (player, name) in self._store.leavers(group, numbers).items():
            people[number] = Person(player, Name(name), has_left=player is None or not group.member(player))
        return people

    def _day_lines(self, viewer: str, group: Group, day: date, week: Week) -> dict[GameName, list[DayLine]]:
        """`week` is that of the next day, so it holds any day but a Sunday."""
        days = self._store.open_day(group, day) if day.weekday() == SUNDAY else week.days
        earned = {(game, day): days.get((game, day), {}) for game in GAMES}
        lines: dict[GameName, list[DayLine]] = {game: [] for game in GAMES}
        people = self._people(group, set().union(*earned.values()))
        for game, results in self._store.day(group, day).items():
            of_day = earned[game, day]
            for number in sorted(of_day, key=lambda number: (-of_day[number].points, number)):
                player, name, has_left = people[number]
                result = results.get(player) if player else None
                lines[game].append(DayLine(name, player == viewer, of_day[number].points, result, has_left))
        return lines


def _finished_run(results: Iterable[Result | None]) -> str | None:
    return next((result.id for result in results if isinstance(result, RankedRun) and result.ended), None)


def _merit(result: Result | None) -> Merit:
    """Empty unless the daily is finished."""
    match result:
        case RankedRun(_, True, score):
            return (score,)
        case WordResult(stars, moves) if stars >= WON:
            return stars, -moves
    return ()


def _week_lines(
    viewer: str, people: dict[int, Person], listed: set[int], week: Week, game: GameName, todays: Mapping[str, Result]
) -> list[MemberLine]:
    """Somebody who has left is only on the leaderboard of a game in which they have points."""
    earned, by_day = week.points[game], points_by_day(week.days, game)
    points = {who: earned.get(who, 0) for who in sorted(listed) if who in earned or not people[who].has_left}
    lines = []
    for number, place in sorted(places(points).items(), key=lambda pair: pair[1]):
        player, name, has_left = people[number]
        own_days = by_day.get(number, {})
        counted = best_days(own_days)
        days = {day: DayPoints(own, day in counted) for day, own in own_days.items()}
        today = todays.get(player) if player else None
        lines.append(MemberLine(name, player == viewer, place, points[number], today, days, has_left))
    return lines


def _past_weeks(people: dict[int, Person], winners: list[Winner]) -> list[PastWeek]:
    weeks: dict[date, PastWeek] = {}
    for winner in winners:
        week = weeks.setdefault(winner.monday, PastWeek(winner.monday, {}, {}))
        week.tied[winner.game] = winner.tied
        week.winners.setdefault(winner.game, []).append(people[winner.number].name)
    return list(weeks.values())
