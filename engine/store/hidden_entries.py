"""An operator hiding a name or an entry, and putting it back."""

from datetime import date
from typing import Literal, NamedTuple

import sqlalchemy as sa

from engine.store.entries import entries, tallies

Hiding = Literal['name', 'entry', 'nothing']


class HiddenEntry(NamedTuple):
    id: int
    day: date
    name: str
    score: int
    removed: bool
    """Whether the whole entry is hidden, and not only its name."""


def hide(connection: sa.Connection, entry_id: int, part: Hiding) -> date | None:
    """Hiding 'nothing' puts it back. Returns its day, or None if it is gone or was removed for good."""
    is_there = sa.and_(entries.c.id == entry_id, sa.or_(~entries.c.removed, entries.c.hidden_name.is_not(None)))
    locking = entries.update().where(is_there).values(score=entries.c.score)
    row = connection.execute(locking.returning(*entries.c['day', 'name', 'hidden_name', 'score', 'removed'])).first()
    if row is None:
        return None
    name, removed = row.hidden_name or row.name, part == 'entry'
    names = {'name': name, 'hidden_name': None} if part == 'nothing' else {'name': '', 'hidden_name': name}
    connection.execute(entries.update().filter_by(id=entry_id).values(removed=removed, **names))
    tally = tallies.update().filter_by(day=row.day, score=row.score)
    connection.execute(tally.values(entries=tallies.c.entries + (row.removed - removed)))
    day: date = row.day
    return day


def hidden(connection: sa.Connection, limit: int) -> list[HiddenEntry]:
    query = sa.select(*entries.c['id', 'day', 'hidden_name', 'score', 'removed']).where(
        entries.c.hidden_name.is_not(None)
    )
    return [HiddenEntry._make(row) for row in connection.execute(query.order_by(entries.c.id.desc()).limit(limit))]
