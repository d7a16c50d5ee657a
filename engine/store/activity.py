"""How large the store is, and how much it is used."""

from datetime import date, timedelta
from typing import NamedTuple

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


def size_in_bytes(connection: sa.Connection) -> int:
    return int(connection.scalar(sa.text(SIZE[connection.dialect.name])))


def activity(connection: sa.Connection, today: date, days: int) -> list[DayActivity]:
    """Oldest first. A query for each day, so that none is long."""
    counts = sa.select(sa.func.count(runs.c.player.distinct()), sa.func.count())
    found = []
    for day in (today - timedelta(back) for back in reversed(range(days))):
        begun = counts.where(runs.c.started >= start_of(day), runs.c.started < start_of(day + DAY))
        found.append(DayActivity(day, *connection.execute(begun).one()))
    return found
