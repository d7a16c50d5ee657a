"""A group's results: each member's days, and the points of each final week.

A day is recorded when a member finishes it, and again before anybody leaves, is linked or is pruned. A read of an open
week adds whatever has been finished since, so a missed record loses nothing. Once a week is final it is settled, and
read from its stored points alone. A daily that is played for a settled week shows that the clock was wrong, and that
week alone is settled again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

from engine.calendar import DAY, daily_seed, start_of
from engine.groups.rules import (
    GAMES,
    WEEK,
    DayResult,
    DayResults,
    GameName,
    Group,
    Merit,
    best_days,
    compared_again,
    first_open_week,
    monday_of,
    renumbered_results,
)
from engine.groups.store import groups, ids_of, leavers, lock_group, members
from engine.players.hidden_name_store import shown_name
from engine.runs.history_store import IS_FINISHED_DAILY
from engine.runs.store import runs
from engine.store.database import Database
from engine.store.schema import metadata
from engine.word_play.store import word_dailies
from engine.words.puzzle import WON

days = sa.Table(
    'group_days',
    metadata,
    sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('day', sa.Date, primary_key=True),
    sa.Column('game', sa.Text, primary_key=True),
    sa.Column('number', sa.Integer, primary_key=True),  # of a member or a leaver
    sa.Column('merit', sa.JSON, nullable=False),  # empty once its player has deleted their data
    sa.Column('beaten', sa.JSON, nullable=False),
)
weeks = sa.Table(
    'group_weeks',
    metadata,
    sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('monday', sa.Date, primary_key=True),
    sa.Column('game', sa.Text, primary_key=True),
    sa.Column('number', sa.Integer, primary_key=True),
    sa.Column('points', sa.Integer, nullable=False),
    sa.Column('won', sa.Boolean, nullable=False),
    sa.Column('carried', sa.Integer, nullable=False),  # points from before migration 0015 that belong to no day
    sa.Index('group_week_winners', 'group_id', 'won', 'monday'),
)

Days = dict[tuple[GameName, date], DayResults]

_IN_GROUP = sa.select(members.c.player).where(members.c.group_id == sa.bindparam('group'))
_SPAN = sa.bindparam('first', type_=sa.Date), sa.bindparam('last', type_=sa.Date)
_SCORES = sa.select(*runs.c['day', 'player', 'score']).where(
    runs.c.player.in_(_IN_GROUP), IS_FINISHED_DAILY, runs.c.day.between(*_SPAN)
)
_PUZZLES = sa.select(*word_dailies.c['day', 'player', 'stars', 'moves', 'updated']).where(
    word_dailies.c.player.in_(_IN_GROUP), word_dailies.c.day.between(*_SPAN)
)
_RANKED = sa.select(*runs.c['player', 'id', 'ended', 'score']).where(
    runs.c.player.in_(_IN_GROUP), runs.c.series == sa.bindparam('series'), runs.c.attempt == 0
)
# The lists are read as text, since pydantic parses a full week's in a fraction of the driver's time.
_read_merit = TypeAdapter(Merit).validate_json
_read_numbers = TypeAdapter(frozenset[int]).validate_json
_LISTS = sa.cast(days.c.merit, sa.Text), sa.cast(days.c.beaten, sa.Text)
_DAYS = sa.select(days.c.game, days.c.day, days.c.number, *_LISTS).where(
    days.c.group_id == sa.bindparam('group'), days.c.day.between(*_SPAN)
)
_WEEK = sa.select(*weeks.c['game', 'number', 'points', 'carried']).where(
    weeks.c.group_id == sa.bindparam('group'), weeks.c.monday == sa.bindparam('monday')
)
_RETURNED = (
    sa.select(leavers.c.number, members.c.number)
    .join_from(members, leavers, (leavers.c.player == members.c.player) & (leavers.c.group_id == members.c.group_id))
    .where(members.c.group_id == sa.bindparam('group'))
)


class RankedRun(NamedTuple):
    id: str
    ended: bool
    score: int


class WordResult(NamedTuple):
    stars: int
    moves: int


class Week(NamedTuple):
    points: dict[GameName, dict[int, int]]
    """For each game, by a member's or a leaver's number."""
    days: Days
    """A week that was final before migration 0015 has none."""


class Leaver(NamedTuple):
    player: str | None
    name: str


class Winner(NamedTuple):
    monday: date
    game: GameName
    number: int
    tied: int
    """How many won that game in that week."""


class WeekStore:
    """Each read costs the same however old the group is."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def day(self, group: Group, day: date) -> dict[GameName, Mapping[str, RankedRun | WordResult]]:
        """How far each member has come in a day's two dailies, by player."""
        with self._database.read() as connection:
            ranked = connection.execute(_RANKED, {'group': group.id, 'series': daily_seed(day)}).all()
            puzzles = connection.execute(_PUZZLES, {'group': group.id, 'first': day, 'last': day}).all()
        return {
            'blocks': {player: RankedRun(*run) for player, *run in ranked},
            'words': {player: WordResult(stars, moves) for _, player, stars, moves, _ in puzzles},
        }

    def week(self, group: Group, monday: date) -> Week:
        with self._database.read() as connection:
            return _read_week(connection, group, monday)

    def open_day(self, group: Group, day: date) -> Days:
        with self._database.read() as connection:
            return _up_to_date(connection, group, _stored(connection, group, day, day), day, day)

    def leavers(self, group: Group, numbers: Iterable[int]) -> dict[int, Leaver]:
        """Those among these numbers who are not members."""
        wanted = set(numbers) - {member.number for member in group.members}
        if not wanted:
            return {}
        query = sa.select(leavers.c.number, leavers.c.player, shown_name(leavers.c.player, leavers.c.name))
        query = query.where(leavers.c.group_id == group.id, leavers.c.number.in_(wanted))
        with self._database.read() as connection:
            return {number: Leaver(player, name) for number, player, name in connection.execute(query)}

    def winners(self, group: Group, before: date, count: int, each: int) -> list[Winner]:
        """Up to `each` for each game of the last few settled weeks before a Monday that had any, newest first."""
        is_winner = sa.and_(weeks.c.group_id == group.id, weeks.c.won == sa.true())
        mondays = sa.select(weeks.c.monday).where(is_winner, weeks.c.monday < min(before, group.unsettled))
        mondays = mondays.distinct().correlate(None).order_by(weeks.c.monday.desc()).limit(count)
        table = weeks.c.monday, weeks.c.game
        won = sa.select(
            *weeks.c['monday', 'game', 'number'],
            sa.func.count().over(partition_by=table).label('tied'),
            sa.func.row_number().over(partition_by=table, order_by=weeks.c.number).label('position'),
        )
        few = won.where(is_winner, weeks.c.monday.in_(mondays)).subquery()
        query = sa.select(*few.c['monday', 'game', 'number', 'tied']).where(few.c.position <= each)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(few.c.monday.desc(), *few.c['game', 'number']))
            return [Winner._make(row) for row in rows]

    def record_day(self, player: str, day: date, today: date) -> None:
        """Record a day that has not closed in each of a player's groups."""
        with self._database.read() as connection:
            ids = sorted(ids_of(connection, player))  # one order of locks for every writer
        if ids:
            with self._database.write() as connection:
                for group in filter(None, (lock_group(connection, group_id) for group_id in ids)):
                    if day < group.unsettled:
                        _record_week(connection, group.as_of(today), monday_of(day))
                    else:
                        _record_days(connection, group.as_of(today), day, day)

    def settle(self, group_id: str, today: date) -> Group | None:
        with self._database.write() as connection:
            group = lock_group(connection, group_id)
            return settle(connection, group, today) if group else None

    def all_ids(self) -> list[str]:
        with self._database.read() as connection:
            return list(connection.scalars(sa.select(groups.c.id)))


def settle(connection: sa.Connection, group: Group, today: date) -> Group:
    """Record every day up to today, and the points of each week that has become final. The group must be locked."""
    if group.unsettled < first_open_week(today):
        while group.unsettled < first_open_week(today):
            _record_week(connection, group, group.unsettled)
            group = group._replace(unsettled=group.unsettled + WEEK)
        connection.execute(groups.update().filter_by(id=group.id).values(unsettled=group.unsettled))
    _record_days(connection, group.as_of(today), first_open_week(today), today)
    return group


def people_in_open_weeks(connection: sa.Connection, group: Group) -> int:
    """The members, and the leavers who have a result."""
    query = sa.select(days.c.number).distinct().where(days.c.group_id == group.id, days.c.day >= group.unsettled)
    return len({*connection.scalars(query), *(member.number for member in group.members)})


def _record_week(connection: sa.Connection, group: Group, monday: date) -> None:
    _record_days(connection, group, monday, monday + WEEK - DAY)
    week, carried = _read_week(connection, group, monday), _carried(connection, group, monday)
    rows = [
        {'game': game, 'number': number, 'points': points, 'won': points == max(earned.values())}
        | {'carried': carried.get((game, number), 0)}
        for game, earned in week.points.items()
        for number, points in earned.items()
    ]
    connection.execute(weeks.delete().filter_by(group_id=group.id, monday=monday))
    if rows:
        connection.execute(weeks.insert().values(group_id=group.id, monday=monday), rows)


def _record_days(connection: sa.Connection, group: Group, first: date, last: date) -> None:
    stored = _stored(connection, group, first, last)
    for (game, day), results in _up_to_date(connection, group, stored, first, last).items():
        before = stored.get((game, day), {})
        which = {'group_id': group.id, 'game': game, 'day': day}
        if outdated := [number for number, result in before.items() if results.get(number) != result]:
            connection.execute(days.delete().filter_by(**which).where(days.c.number.in_(outdated)))
        rows = [
            which | {'number': number, 'merit': result.merit, 'beaten': sorted(result.beaten)}
            for number, result in results.items()
            if before.get(number) != result
        ]
        if rows:
            connection.execute(days.insert(), rows)


def _read_week(connection: sa.Connection, group: Group, monday: date) -> Week:
    sunday = monday + WEEK - DAY
    results = _stored(connection, group, monday, sunday)
    points: dict[GameName, dict[int, int]] = {game: {} for game in GAMES}
    if monday < group.unsettled:
        for game, number, stored, _ in connection.execute(_WEEK, {'group': group.id, 'monday': monday}):
            points[game][number] = stored
        return Week(points, results)
    results = _up_to_date(connection, group, results, monday, sunday)
    for game in GAMES:
        for number, earned in points_by_day(results, game).items():
            points[game][number] = sum(earned[day] for day in best_days(earned))
    for (game, number), carried in _carried(connection, group, monday).items():
        points[game][number] = points[game].get(number, 0) + carried
    return Week(points, results)


def points_by_day(results: Days, game: GameName) -> dict[int, dict[date, int]]:
    earned: dict[int, dict[date, int]] = defaultdict(dict)
    for (of_game, day), of_day in results.items():
        if of_game == game:
            for number, result in of_day.items():
                earned[number][day] = result.points
    return earned


def _carried(connection: sa.Connection, group: Group, monday: date) -> dict[tuple[GameName, int], int]:
    rows = [row for row in connection.execute(_WEEK, {'group': group.id, 'monday': monday}) if row.carried]
    returned = _returned(connection, group) if rows else {}
    in_order = sorted(rows, key=lambda row: row.carried)  # of two that are now one member's, the higher stays
    return {(row.game, returned.get(row.number, row.number)): row.carried for row in in_order}


def _stored(connection: sa.Connection, group: Group, first: date, last: date) -> Days:
    results: Days = defaultdict(dict)
    rows = connection.execute(_DAYS, {'group': group.id, 'first': first, 'last': last}).all()
    for game, day, number, merit, beaten in rows:
        results[game, day][number] = DayResult(_read_merit(merit), _read_numbers(beaten))
    return dict(results)


def _up_to_date(connection: sa.Connection, group: Group, stored: Days, first: date, last: date) -> Days:
    """Open days, with what the members have finished since they were recorded."""
    finished, returned = _finished(connection, group, first, last), _returned(connection, group)
    counted = {
        monday: {member.number for member in group.members if member.counts_in(monday)}
        for monday in {monday_of(first), monday_of(last)}
    }
    results = {}
    for game, day in stored.keys() | finished.keys():
        recorded = renumbered_results(stored.get((game, day), {}), returned)
        results[game, day] = compared_again(recorded, finished.get((game, day), {}), counted[monday_of(day)])
    return results


def _finished(
    connection: sa.Connection, group: Group, first: date, last: date
) -> dict[tuple[GameName, date], dict[int, Merit]]:
    values = {'group': group.id, 'first': first, 'last': last}
    numbers = {member.player: member.number for member in group.members}
    merits: dict[tuple[GameName, date], dict[int, Merit]] = defaultdict(dict)
    for day, player, score in connection.execute(_SCORES, values).all():
        if player in numbers:  # or they have joined since the group was read
            merits['blocks', day][numbers[player]] = (score,)
    for day, player, stars, moves, updated in connection.execute(_PUZZLES, values).all():
        if player in numbers and stars >= WON and updated < start_of(day + 2 * DAY):  # a later win is practice
            merits['words', day][numbers[player]] = (stars, -moves)
    return merits


def _returned(connection: sa.Connection, group: Group) -> dict[int, int]:
    """For each leaver who has come back, or has been linked to a member: that member's number."""
    return dict(connection.execute(_RETURNED, {'group': group.id}).all())
