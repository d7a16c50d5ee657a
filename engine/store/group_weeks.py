"""A group's results and points.

An open week is worked out from the members' dailies, so no move writes anything for a group. Once a week is final it is
settled: its points are stored, before anything that could change them, such as a member leaving or pruning. A daily
that is played for a settled week shows that the clock was wrong, and opens the week again.
"""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from engine.groups.group import Group
from engine.groups.points import GAMES, WEEK, GameName, Merit, first_open_week, monday_of, week_points
from engine.runs.days import DAY, daily_seed, start_of
from engine.store.database import Database
from engine.store.groups import groups, lock_group, members
from engine.store.history import IS_FINISHED_DAILY
from engine.store.names import names
from engine.store.puzzles import word_dailies
from engine.store.runs import runs
from engine.store.schema import metadata
from engine.words.puzzle import WON

# In a week that is still open, a row is the least that its player has: see `player_groups.keep_points`.
points = sa.Table(
    'group_points',
    metadata,
    sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('monday', sa.Date, primary_key=True),
    sa.Column('game', sa.Text, primary_key=True),
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('points', sa.Integer, nullable=False),
    sa.Column('won', sa.Boolean, nullable=False),
    sa.Index('group_points_by_player', 'player'),
    sa.Index('group_winners', 'group_id', 'won', 'monday'),
)

Points = dict[GameName, dict[str, int]]
"""For each game, by player."""

_IN_GROUP = sa.select(members.c.player).where(members.c.group_id == sa.bindparam('group'))
_DAYS = sa.bindparam('first', type_=sa.Date), sa.bindparam('last', type_=sa.Date)
_SCORES = sa.select(*runs.c['day', 'player', 'score']).where(
    runs.c.player.in_(_IN_GROUP), IS_FINISHED_DAILY, runs.c.day.between(*_DAYS)
)
_PUZZLES = sa.select(*word_dailies.c['day', 'player', 'stars', 'moves', 'updated']).where(
    word_dailies.c.player.in_(_IN_GROUP), word_dailies.c.day.between(*_DAYS)
)
_RANKED = sa.select(*runs.c['player', 'id', 'ended', 'score']).where(
    runs.c.player.in_(_IN_GROUP), runs.c.series == sa.bindparam('series'), runs.c.attempt == 0
)
_STORED = sa.select(*points.c['game', 'player', 'points']).where(
    points.c.group_id == sa.bindparam('group'), points.c.monday == sa.bindparam('monday')
)


class RankedRun(NamedTuple):
    id: str
    ended: bool
    score: int


class WordResult(NamedTuple):
    stars: int
    moves: int


class Winner(NamedTuple):
    monday: date
    game: GameName
    player: str
    name: str
    tied: int
    """How many won that game in that week."""


class WeekStore:
    """Each read costs the same however old the group is."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def day(self, group: Group, day: date) -> tuple[dict[str, RankedRun], dict[str, WordResult]]:
        """How far each member has come in a day's two dailies."""
        with self._database.read() as connection:
            ranked = connection.execute(_RANKED, {'group': group.id, 'series': daily_seed(day)}).all()
            puzzles = connection.execute(_PUZZLES, {'group': group.id, 'first': day, 'last': day}).all()
        return (
            {player: RankedRun(*run) for player, *run in ranked},
            {player: WordResult(stars, moves) for _, player, stars, moves, _ in puzzles},
        )

    def week(self, group: Group, monday: date) -> Points:
        with self._database.read() as connection:
            return points_of_week(connection, group, monday)

    def names_in_week(self, group: Group, monday: date) -> dict[str, str]:
        """Of those with stored points, who may since have left."""
        query = (
            sa.select(names).join(points, points.c.player == names.c.player).filter_by(group_id=group.id, monday=monday)
        )
        with self._database.read() as connection:
            return {row.player: row.name for row in connection.execute(query)}

    def winners(self, group: Group, before: date, weeks: int, each: int) -> list[Winner]:
        """Up to `each` for each game of the last few settled weeks before a Monday that had any, newest first."""
        is_winner = sa.and_(points.c.group_id == group.id, points.c.won == sa.true())
        mondays = sa.select(points.c.monday).where(is_winner, points.c.monday < before).distinct().correlate(None)
        mondays = mondays.order_by(points.c.monday.desc()).limit(weeks)
        table = points.c.monday, points.c.game
        won = sa.select(
            *points.c['monday', 'game', 'player'],
            sa.func.count().over(partition_by=table).label('tied'),
            sa.func.row_number().over(partition_by=table, order_by=points.c.player).label('number'),
        )
        few = won.where(is_winner, points.c.monday.in_(mondays)).subquery()
        query = sa.select(*few.c['monday', 'game', 'player'], sa.func.coalesce(names.c.name, ''), few.c.tied)
        query = query.outerjoin(names, names.c.player == few.c.player).where(few.c.number <= each)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(few.c.monday.desc(), *few.c['game', 'player']))
            return [Winner._make(row) for row in rows]

    def settle(self, group_id: str, today: date) -> Group | None:
        with self._database.write() as connection:
            group = lock_group(connection, group_id)
            return settle(connection, group, today) if group else None

    def reopen(self, player: str, day: date, today: date) -> None:
        """Undo what a clock that ran fast has stored in a player's groups, given a day that they are still playing."""
        monday = monday_of(day)
        is_ahead = (groups.c.unsettled > monday) | (members.c.joined > today)
        with self._database.read() as connection:
            ids = connection.scalars(sa.select(groups.c.id).join(members).where(members.c.player == player, is_ahead))
            ahead = ids.all()
        for group_id in ahead:
            with self._database.write() as connection:
                if group := lock_group(connection, group_id):
                    reopened = min(group.unsettled, monday)
                    connection.execute(groups.update().filter_by(id=group_id).values(unsettled=reopened))
                    too_late = members.update().filter_by(group_id=group_id).where(members.c.joined > today)
                    connection.execute(too_late.values(joined=today))

    def due(self, today: date) -> list[str]:
        """The groups that have a week to settle."""
        with self._database.read() as connection:
            return list(connection.scalars(sa.select(groups.c.id).where(groups.c.unsettled < first_open_week(today))))


def settle(connection: sa.Connection, group: Group, today: date) -> Group:
    """Store the points of each week that has become final. The group must be locked."""
    monday = group.unsettled
    while monday < first_open_week(today):
        store_points(connection, group, monday, is_final=True)
        monday += WEEK
    connection.execute(groups.update().filter_by(id=group.id).values(unsettled=monday))
    return group._replace(unsettled=monday)


def store_points(connection: sa.Connection, group: Group, monday: date, *, is_final: bool) -> None:
    rows = [
        {'game': game, 'player': player, 'points': own, 'won': is_final and own == max(earned.values())}
        for game, earned in points_of_week(connection, group, monday).items()
        for player, own in earned.items()
    ]
    connection.execute(points.delete().filter_by(group_id=group.id, monday=monday))
    if rows:
        connection.execute(points.insert().values(group_id=group.id, monday=monday), rows)


def points_of_week(connection: sa.Connection, group: Group, monday: date) -> Points:
    is_open = monday >= group.unsettled
    counted = {member.player for member in group.members if member.counts_in(monday)}
    earned = _worked_out(connection, group.id, monday, counted) if is_open else {game: {} for game in GAMES}
    for game, player, stored in connection.execute(_STORED, {'group': group.id, 'monday': monday}).all():
        if player in counted or not is_open:
            earned[game][player] = max(stored, earned[game].get(player, 0))
    return earned


def _worked_out(connection: sa.Connection, group_id: str, monday: date, counted: set[str]) -> Points:
    values = {'group': group_id, 'first': monday, 'last': monday + timedelta(6)}
    blocks: dict[date, dict[str, Merit]] = defaultdict(dict)
    words: dict[date, dict[str, Merit]] = defaultdict(dict)
    for day, player, score in connection.execute(_SCORES, values).all():
        if player in counted:
            blocks[day][player] = (score,)
    closes = {day: start_of(day + 2 * DAY) for day in (monday + timedelta(number) for number in range(7))}
    for day, player, stars, moves, updated in connection.execute(_PUZZLES, values).all():
        if player in counted and stars >= WON and updated < closes[day]:  # a later win is practice
            words[day][player] = (stars, -moves)
    return {'blocks': week_points(blocks), 'words': week_points(words)}
