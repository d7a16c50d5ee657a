"""Groups and their members. Changes to one group take turns, on any number of instances."""

from collections.abc import Callable

import sqlalchemy as sa

from engine.groups.rules import Group, Member
from engine.players.hidden_name_store import hidden_group_names, is_same_name, shown_group_name, shown_name
from engine.players.name_store import names
from engine.refusals import Refusal, RefusedError
from engine.store.database import Database
from engine.store.schema import metadata

groups = sa.Table(
    'friend_groups',  # `groups` is a word of SQL
    metadata,
    sa.Column('id', sa.Text, primary_key=True),
    sa.Column('name', sa.Text, nullable=False),
    sa.Column('invitation', sa.Text, nullable=False),
    sa.Column('version', sa.Integer, nullable=False),
    sa.Column('named_owner', sa.Integer, nullable=False),
    sa.Column('unsettled', sa.Date, nullable=False),
    sa.UniqueConstraint('invitation', name='one_group_an_invitation'),
)

members = sa.Table(
    'group_members',
    metadata,
    sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('number', sa.Integer, primary_key=True),
    sa.Column('player', sa.Text, nullable=False),
    sa.Column('joined', sa.Date, nullable=False),
    sa.UniqueConstraint('player', 'group_id', name='one_membership_a_group'),
)

# Whoever has left, was removed or was linked to another member. Their results stay, under the name that they had.
leavers = sa.Table(
    'group_leavers',
    metadata,
    sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('number', sa.Integer, primary_key=True),
    sa.Column('player', sa.Text),  # null once they have deleted their data
    sa.Column('name', sa.Text, nullable=False),
    sa.Index('group_leavers_by_player', 'player'),
)

_GROUP = sa.select(
    shown_group_name(groups.c.id, groups.c.name).label('name'),
    *(column for column in groups.c if column.name != 'name'),
).where(groups.c.id == sa.bindparam('group'))
_MEMBERS = (
    sa.select(members.c.number, members.c.player, shown_name(members.c.player, names.c.name), members.c.joined)
    .outerjoin(names, names.c.player == members.c.player)
    .where(members.c.group_id == sa.bindparam('group'))
    .order_by(members.c.number)
)
_IDS = sa.select(members.c.group_id).where(members.c.player == sa.bindparam('player'))
_LOCK_JOINER = sa.text('SELECT pg_advisory_xact_lock(585760, hashtext(:player))')

Edit = Callable[[sa.Connection, Group], Group]


class GroupStore:
    """A group that is left with no member is deleted."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, group_id: str) -> Group | None:
        with self._database.read() as connection:
            return read_group(connection, group_id)

    def invited_to(self, invitation: str) -> Group | None:
        with self._database.read() as connection:
            group_id = connection.scalar(sa.select(groups.c.id).filter_by(invitation=invitation))
            return read_group(connection, group_id) if group_id else None

    def ids_of(self, player: str) -> list[str]:
        with self._database.read() as connection:
            return ids_of(connection, player)

    def add(self, group: Group, check: Callable[[int], None]) -> None:
        """`check` may refuse it, given how many groups its owner is in already."""
        with self._database.write() as connection:
            self._lock_joiner(connection, group.owner.player)
            connection.execute(groups.insert(), _row(group))
            check(len(ids_of(connection, group.owner.player)))
            _insert(connection, group.id, group.owner)

    def change(self, group_id: str, edit: Edit, *, joiner: str | None = None) -> Group | None:
        """Commit what `edit` makes of the group. Meanwhile `joiner` can join no other."""
        with self._database.write() as connection:
            if joiner:
                self._lock_joiner(connection, joiner)
            before = lock_group(connection, group_id)
            if before is None:
                return None
            after = edit(connection, before)
            if not after.members:
                connection.execute(groups.delete().filter_by(id=group_id))
                return after
            _update(connection, before, after)
            for member in set(before.members) - set(after.members):
                move_to_leavers(connection, members.c.group_id == group_id, members.c.number == member.number)
            for member in set(after.members) - set(before.members):
                _insert(connection, group_id, member)
        return after

    def _lock_joiner(self, connection: sa.Connection, player: str) -> None:
        if not self._database.is_sqlite:  # SQLite has one writer
            connection.execute(_LOCK_JOINER, {'player': player})


def ids_of(connection: sa.Connection, player: str) -> list[str]:
    return list(connection.scalars(_IDS, {'player': player}))


def lock_group(connection: sa.Connection, group_id: str) -> Group | None:
    """Writing the row first makes any other writer of this group wait for this transaction."""
    connection.execute(groups.update().filter_by(id=group_id).values(version=groups.c.version + 1))
    return read_group(connection, group_id)


def read_group(connection: sa.Connection, group_id: str) -> Group | None:
    row = connection.execute(_GROUP, {'group': group_id}).mappings().first()
    found = tuple(Member(*member) for member in connection.execute(_MEMBERS, {'group': group_id}).all())
    return Group(**row, members=found) if row and found else None


def move_to_leavers(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> None:
    """Turn members into leavers."""
    going = sa.select(*members.c['group_id', 'number', 'player'], sa.func.coalesce(names.c.name, ''))
    going = going.outerjoin(names, names.c.player == members.c.player).where(*which)
    connection.execute(leavers.insert().from_select(list(leavers.c), going))
    connection.execute(members.delete().where(*which))


def _update(connection: sa.Connection, before: Group, after: Group) -> None:
    """Only what has changed is written, since a hidden name was read as empty."""
    changes = {column: value for column, value in _row(after).items() if value != getattr(before, column)}
    if changes:
        connection.execute(groups.update().filter_by(id=after.id), changes)
    hidden = sa.select(hidden_group_names.c.name).filter_by(group_id=after.id)
    if 'name' in changes and any(is_same_name(after.name, one) for one in connection.scalars(hidden).all()):
        raise RefusedError(Refusal.NAME_HIDDEN)


def _row(group: Group) -> dict[str, object]:
    return {column.name: getattr(group, column.name) for column in groups.c}


def _insert(connection: sa.Connection, group_id: str, member: Member) -> None:
    connection.execute(
        members.insert().values(group_id=group_id, number=member.number, player=member.player, joined=member.joined)
    )
