"""An operator finding a group, hiding its name, and putting it back."""

import re
from typing import NamedTuple

import sqlalchemy as sa

from engine.groups.store import groups, leavers, members
from engine.players.hidden_name_store import PlayerName, hidden_group_names, shown_group_name, shown_name
from engine.players.name_store import names

TOKEN = re.compile('[0-9a-f]{32}|[0-9a-f]{16}')  # an invitation, or a group's id
LEAVERS_LISTED = 50  # of each group

_IS_FOUNDER = sa.text('number = 0')
sa.Index('founders_by_day', members.c.joined, sqlite_where=_IS_FOUNDER, postgresql_where=_IS_FOUNDER)
sa.Index('groups_by_name', groups.c.name)


class GroupName(NamedTuple):
    id: str
    name: str


class FoundGroup(NamedTuple):
    id: str
    name: str
    """Empty if it is hidden."""
    people: list[PlayerName]
    """Members, and then the latest who have left, if their names are on show."""


def newest(connection: sa.Connection, limit: int) -> list[FoundGroup]:
    """By the day on which the founder joined, so only groups whose founder is still a member."""
    query = sa.select(members.c.group_id).where(_IS_FOUNDER).order_by(members.c.joined.desc()).limit(limit)
    return _read(connection, list(connection.scalars(query)))


def search(connection: sa.Connection, text: str, limit: int) -> list[FoundGroup]:
    """The group of a link, and those whose names begin with the text."""
    ids: list[str] = []
    if token := TOKEN.search(text.lower()):
        ids += connection.scalars(
            sa.select(groups.c.id).where((groups.c.id == token[0]) | (groups.c.invitation == token[0]))
        )
    # SQLite ignores the case of ASCII letters only, so each usual way to write it is looked up in the index.
    for start in dict.fromkeys([text, text.lower(), text.capitalize(), text.title(), text.upper()]):
        query = sa.select(*groups.c['id', 'name']).where(groups.c.name >= start).order_by(groups.c.name).limit(limit)
        ids += [row.id for row in connection.execute(query) if row.name.casefold().startswith(text.casefold())]
    return _read(connection, list(dict.fromkeys(ids))[:limit])


def hide(connection: sa.Connection, group_id: str) -> bool:
    """Hide a group's name. Returns whether the group exists."""
    locking = groups.update().filter_by(id=group_id).values(version=groups.c.version + 1)
    if (name := connection.scalar(locking.returning(groups.c.name))) is None:
        return False
    put_back(connection, GroupName(group_id, name))
    connection.execute(hidden_group_names.insert().values(group_id=group_id, name=name))
    return True


def put_back(connection: sa.Connection, group: GroupName) -> bool:
    """Returns whether the name was hidden. A group that has been renamed keeps its new name."""
    return bool(connection.execute(hidden_group_names.delete().filter_by(group_id=group.id, name=group.name)).rowcount)


def hidden(connection: sa.Connection, limit: int) -> list[GroupName]:
    query = sa.select(*hidden_group_names.c['group_id', 'name']).order_by(hidden_group_names.c.id.desc()).limit(limit)
    return [GroupName(*row) for row in connection.execute(query)]


def left_by(connection: sa.Connection, player: str) -> list[str]:
    """The groups that the player has left, whose past weeks still name them."""
    return list(connection.scalars(sa.select(leavers.c.group_id).filter_by(player=player).distinct()))


def _read(connection: sa.Connection, ids: list[str]) -> list[FoundGroup]:
    """No joins, for which PostgreSQL may choose to read a whole table."""
    titled = sa.select(groups.c.id, shown_group_name(groups.c.id, groups.c.name)).where(groups.c.id.in_(ids))
    found = {group_id: FoundGroup(group_id, name, []) for group_id, name in connection.execute(titled)}
    name = sa.select(shown_name(names.c.player, names.c.name)).where(names.c.player == members.c.player)
    people = sa.select(*members.c['group_id', 'number', 'player'], name.scalar_subquery().label('name'))
    rows = list(connection.execute(people.where(members.c.group_id.in_(found)).order_by(members.c.number)))
    gone = sa.select(
        *leavers.c['group_id', 'number', 'player'], shown_name(leavers.c.player, leavers.c.name).label('name')
    )
    for group_id in found:
        latest = gone.where(leavers.c.group_id == group_id).order_by(leavers.c.number.desc()).limit(LEAVERS_LISTED)
        rows += connection.execute(latest)
    for row in rows:
        if row.player and row.name:
            place = f'member {row.number} of group {row.group_id}'
            found[row.group_id].people.append(PlayerName(row.player, row.name, place))
    return [found[group_id] for group_id in ids if group_id in found]
