"""Players' reports of names on the leaderboard."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from engine.calendar import CLOCK_SLACK, DAY
from engine.leaderboard.store import SHOWN_NAME, entries
from engine.store.database import Database
from engine.store.schema import metadata

LAST_REPORTED = 1000  # entries

reports = sa.Table(
    'reports',
    metadata,
    sa.Column('entry', sa.Integer, sa.ForeignKey('entries.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('made', sa.Double, nullable=False),
    sa.Column('dismissed_name', sa.Text),  # the row stays, so that its player cannot report that name again
    sa.Index('reports_by_player', 'player', 'made'),
)
_IS_OPEN = reports.c.dismissed_name.is_(None)
sa.Index('open_reports', reports.c.entry, sqlite_where=_IS_OPEN, postgresql_where=_IS_OPEN)

_LOCK_REPORTER = sa.text('SELECT pg_advisory_xact_lock(585761, hashtext(:player))')


class Reported(NamedTuple):
    """An entry whose name is still on show, and how many have reported it."""

    id: int
    day: date
    name: str
    score: int
    reports: int


class ReportStore:
    """A player reports an entry once, and again only if that was dismissed and the entry has a new name."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, entry: int, player: str, now: float, check: Callable[[int, int], None]) -> None:
        """Raises `ConflictError` if the player has reported it, or it is gone.

        `check` may refuse it, given the player's other reports of the last day, and the entry's other reports.
        Neither number can grow meanwhile.
        """
        lately = reports.c.made.between(now - DAY.total_seconds(), now + CLOCK_SLACK)
        others = reports.c.player == player, reports.c.entry != entry, lately
        with self._database.write() as connection:
            # The writes go first: the trigger takes the player's lock, and on SQLite they shut out other writers.
            name = sa.select(entries.c.name).filter_by(id=entry).scalar_subquery()
            own = reports.delete().filter_by(entry=entry, player=player)
            connection.execute(own.where(reports.c.dismissed_name != name))
            connection.execute(reports.insert().values(entry=entry, player=player, made=now))
            if not self._database.is_sqlite:
                connection.execute(_LOCK_REPORTER, {'player': player})
                connection.execute(sa.select(entries.c.id).filter_by(id=entry).with_for_update(key_share=True))
            check(_count(connection, *others), _count(connection, reports.c.entry == entry, _IS_OPEN) - 1)

    def reported(self, limit: int, day: date | None = None) -> list[Reported]:
        """The latest days first, and within a day the most reported. With no day, among the last entries reported."""
        counted = sa.select(reports.c.entry, sa.func.count().label('count')).where(_IS_OPEN).group_by(reports.c.entry)
        if day:
            counted = counted.where(reports.c.entry.in_(sa.select(entries.c.id).filter_by(day=day)))
        else:
            counted = counted.order_by(reports.c.entry.desc()).limit(LAST_REPORTED)
        with self._database.read() as connection:
            counts = dict(connection.execute(counted).all())
            # Not a join, for which PostgreSQL may choose to read every entry.
            which = entries.c.day == day if day else entries.c.id.in_(counts)
            rows = connection.execute(sa.select(*entries.c['id', 'day'], SHOWN_NAME, entries.c.score).where(which))
            found = [Reported._make((*row, counts[row.id])) for row in rows if row.name and row.id in counts]
        return sorted(found, key=lambda one: (one.day, one.reports, -one.id), reverse=True)[:limit]


def dismiss(connection: sa.Connection, which: sa.ColumnElement[bool]) -> int:
    """Close the open reports of the entries that meet a condition, and count them."""
    name = sa.select(entries.c.name).where(entries.c.id == reports.c.entry).scalar_subquery()
    of_those = reports.c.entry.in_(sa.select(entries.c.id).where(which))
    return connection.execute(reports.update().where(_IS_OPEN, of_those).values(dismissed_name=name)).rowcount


def _count(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    return connection.scalar(sa.select(sa.func.count()).where(*conditions)) or 0


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    made = connection.scalars(sa.select(reports.c.made).filter_by(player=player).order_by(reports.c.made))
    return {'reports_made': [datetime.fromtimestamp(moment, UTC).isoformat(timespec='seconds') for moment in made]}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(reports.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    both = sa.select(reports.c.entry).filter_by(player=kept).correlate(None)
    connection.execute(reports.delete().where(reports.c.player == absorbed, reports.c.entry.in_(both)))
    connection.execute(reports.update().filter_by(player=absorbed).values(player=kept))
