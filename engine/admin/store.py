"""Operators, the links that appoint them, the log of their actions, and counts of the site's use."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import NamedTuple
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from engine.calendar import CLOCK_SLACK, DAY, start_of
from engine.runs.store import runs
from engine.store.database import Database
from engine.store.schema import metadata

links = sa.Table(
    'operator_links',
    metadata,
    sa.Column('hash', sa.Text, primary_key=True),
    sa.Column('expires', sa.Double, nullable=False),
)

# By device and not by player, so that linking a phone to an operator's browser does not make it one.
operators = sa.Table(
    'operators',
    metadata,
    sa.Column('id', sa.Text, primary_key=True),
    sa.Column('device', sa.Text, nullable=False),
    sa.Column('since', sa.Double, nullable=False),
    # A backup is enough to forge a device's cookie, so the browser holds a key too. Operators from 1.1.0 have none.
    sa.Column('key_hash', sa.Text),
    sa.UniqueConstraint('device', name='one_operator_a_device'),
)

log = sa.Table(
    'operator_log',
    metadata,
    sa.Column('id', sa.Integer, primary_key=True),
    sa.Column('at', sa.Double, nullable=False),
    sa.Column('operator', sa.Text, nullable=False),
    sa.Column('action', sa.Text, nullable=False),
)

_OPERATORS = sa.select(*operators.c['id', 'since', 'key_hash'])


SIZE = {
    'sqlite': 'SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()',
    'postgresql': 'SELECT pg_database_size(current_database())',
}


class Operator(NamedTuple):
    id: str
    since: float
    key_hash: str | None


class LogLine(NamedTuple):
    """It names no player, so it outlives their deletion."""

    at: float
    operator: str
    action: str


def _is_live(now: float) -> sa.ColumnElement[bool]:
    """A link that was made while the clock was days fast must not work for days."""
    return (links.c.expires > now) & (links.c.expires <= now + CLOCK_SLACK)


class OperatorStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add_link(self, digest: str, now: float, expires: float) -> None:
        with self._database.write() as connection:
            connection.execute(links.delete().where(~_is_live(now)))
            connection.execute(links.insert().values(hash=digest, expires=expires))

    def has_link(self, digest: str, now: float) -> bool:
        with self._database.read() as connection:
            return connection.execute(links.select().where(links.c.hash == digest, _is_live(now))).first() is not None

    def use_link(self, digest: str, device: str, operator: str, key_hash: str, now: float) -> bool:
        with self._database.write() as connection:
            if not connection.execute(links.delete().where(links.c.hash == digest, _is_live(now))).rowcount:
                return False
            connection.execute(operators.delete().filter_by(device=device))
            connection.execute(operators.insert().values(id=operator, device=device, since=now, key_hash=key_hash))
            connection.execute(log.insert().values(at=now, operator=operator, action='became an operator'))
        return True

    def of_device(self, device: str) -> Operator | None:
        with self._database.read() as connection:
            row = connection.execute(_OPERATORS.filter_by(device=device)).first()
        return Operator(*row) if row else None

    def all(self) -> list[Operator]:
        with self._database.read() as connection:
            return [Operator(*row) for row in connection.execute(_OPERATORS.order_by(operators.c.since))]

    def revoke(self, operator: str | None, now: float) -> list[str]:
        """One operator, or with None, all of them and every unused link."""
        with self._database.write() as connection:
            if operator is None:
                connection.execute(links.delete())
            which = operators.delete().filter_by(id=operator) if operator is not None else operators.delete()
            gone = list(connection.scalars(which.returning(operators.c.id)))
            for one in gone:
                connection.execute(log.insert().values(at=now, operator=one, action='was revoked'))
        return gone

    @contextmanager
    def logged(self, operator: str, action: str, now: float) -> Iterator[sa.Connection]:
        """A transaction that holds an action's line in the log."""
        with self._database.write() as connection:
            connection.execute(log.insert().values(at=now, operator=operator, action=action))
            yield connection

    def latest(self, limit: int) -> list[LogLine]:
        query = sa.select(*log.c['at', 'operator', 'action']).order_by(log.c.id.desc()).limit(limit)
        with self._database.read() as connection:
            return [LogLine(*row) for row in connection.execute(query)]


class DayActivity(NamedTuple):
    """One day's counts for the block game."""

    day: date
    players: int
    games: int


# For each store: the days last asked for, and the counts of all but the last. Games begin only today.
_earlier: WeakKeyDictionary[sa.Engine, tuple[list[date], list[DayActivity]]] = WeakKeyDictionary()


def size_in_bytes(connection: sa.Connection) -> int:
    return int(connection.scalar(sa.text(SIZE[connection.dialect.name])))


def activity(connection: sa.Connection, today: date, days: int) -> list[DayActivity]:
    """Oldest first. The days before today are counted once a day."""
    wanted = [today - timedelta(back) for back in reversed(range(days))]
    counted, earlier = _earlier.get(connection.engine, ([], []))
    if counted != wanted:
        earlier = [_count(connection, day) for day in wanted[:-1]]
        _earlier[connection.engine] = wanted, earlier
    return [*earlier, _count(connection, today)]


def _count(connection: sa.Connection, day: date) -> DayActivity:
    """A query for each day, so that none is long."""
    begun = runs.c.started >= start_of(day), runs.c.started < start_of(day + DAY)
    counts = sa.select(sa.func.count(runs.c.player.distinct()), sa.func.count()).where(*begun)
    return DayActivity(day, *connection.execute(counts).one())
