"""How large the store is, and how much it is used."""

from datetime import date, timedelta
from typing import NamedTuple
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from engine.runs.days import DAY, start_of
from engine.store.runs import runs

SIZE = {
    'sqlite': 'SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()',
    'postgresql': 'SELECT pg_database_size(current_database())',
}


class DayActivity(NamedTuple):
    """Of the 8×8 game."""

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
