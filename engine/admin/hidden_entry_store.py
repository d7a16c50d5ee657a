"""An operator hiding a name or an entry, and putting it back."""

from datetime import date
from typing import Literal, NamedTuple

import sqlalchemy as sa

from engine.leaderboard.store import CAN_BE_PUT_BACK, entries, tallies
from engine.players import hidden_name_store

Hiding = Literal['name', 'entry', 'nothing']


class HiddenEntry(NamedTuple):
    id: int
    day: date
    name: str
    score: int


def hide(connection: sa.Connection, entry_id: int, part: Hiding) -> str | None:
    """The part 'nothing' puts the entry back. Returns its player, or None if it is gone or removed for good."""
    locking = entries.update().where(entries.c.id == entry_id, entries.c.name != '').values(score=entries.c.score)
    row = connection.execute(locking.returning(*entries.c['day', 'player', 'name', 'score', 'removed'])).first()
    if row is None:
        return None
    place, removed = f'entry {entry_id}', part == 'entry'
    if part == 'nothing':
        # The entry may have taken a new name since.
        hidden_here = sa.select(hidden_name_store.hidden_names.c.name).filter_by(player=row.player, place=place)
        for name in {row.name, *connection.scalars(hidden_here)}:
            put_back_name(connection, row.player, name)
    else:
        hidden_name_store.hide(connection, row.player, row.name, place)
    connection.execute(entries.update().filter_by(id=entry_id).values(removed=removed))
    tally = tallies.update().filter_by(day=row.day, score=row.score)
    connection.execute(tally.values(entries=tallies.c.entries + (row.removed - removed)))
    return str(row.player)


def put_back_name(connection: sa.Connection, player: str, name: str) -> None:
    """If the player has replaced it since it was hidden, their entries take the new one."""
    for old, new in hidden_name_store.put_back(connection, player, name).items():
        connection.execute(entries.update().filter_by(player=player, name=old).values(name=new))


def hidden(connection: sa.Connection, limit: int) -> list[HiddenEntry]:
    query = sa.select(*entries.c['id', 'day', 'name', 'score']).where(CAN_BE_PUT_BACK)
    return [HiddenEntry._make(row) for row in connection.execute(query.order_by(entries.c.id.desc()).limit(limit))]
