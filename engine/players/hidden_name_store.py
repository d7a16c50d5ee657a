"""Names that an operator has hidden. Hiding changes no stored name, so every query that shows one asks here."""

import unicodedata
from typing import NamedTuple

import sqlalchemy as sa

from engine.store.schema import metadata

hidden_names = sa.Table(
    'hidden_names',
    metadata,
    sa.Column('id', sa.Integer, primary_key=True),
    sa.Column('player', sa.Text, nullable=False),
    sa.Column('name', sa.Text, nullable=False),
    sa.Column('place', sa.Text, nullable=False, server_default=''),
    sa.Column('name_then', sa.Text, nullable=False, server_default=''),  # the player's own, to tell if it was replaced
    # Put back after it was replaced. Its old copies stay hidden, but the player may choose it again.
    sa.Column('allowed', sa.Boolean, nullable=False, server_default=sa.false()),
    sa.UniqueConstraint('player', 'name', name='one_hiding_a_name'),
)
hidden_group_names = sa.Table(
    'hidden_group_names',
    metadata,
    sa.Column('id', sa.Integer, primary_key=True),
    sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), nullable=False),
    sa.Column('name', sa.Text, nullable=False),
    sa.UniqueConstraint('group_id', 'name', name='one_hiding_a_group_name'),
)

Text = sa.ColumnElement[str]


class PlayerName(NamedTuple):
    """A name that a player has somewhere."""

    player: str
    name: str
    place: str
    """Where the operator saw it, in the words of the log, such as 'entry 7'."""


def shown_name(player: Text, name: Text) -> Text:
    """A player's name as others may see it, which is empty if it is hidden or null."""
    is_hidden = sa.exists().where(hidden_names.c.player == player, hidden_names.c.name == name)
    return sa.case((is_hidden, ''), else_=sa.func.coalesce(name, ''))


def shown_group_name(group_id: Text, name: Text) -> Text:
    is_hidden = sa.exists().where(hidden_group_names.c.group_id == group_id, hidden_group_names.c.name == name)
    return sa.case((is_hidden, ''), else_=name)


def is_same_name(one: str, other: str) -> bool:
    """Whether two names are equal but for case, width, spaces and punctuation.

    >>> is_same_name('Big Ed', 'b.i.g_ED!'), is_same_name('Big Ed', 'Ed'), is_same_name(':-(', ':-)')
    (True, False, False)
    """
    return _plain(one) == _plain(other)


def _plain(name: str) -> str:
    folded = unicodedata.normalize('NFKC', name).casefold()
    return ''.join(one for one in folded if unicodedata.category(one)[0] not in 'PZC') or folded


def is_refused(connection: sa.Connection, player: str, name: str) -> bool:
    refused = connection.scalars(sa.select(hidden_names.c.name).filter_by(player=player, allowed=False)).all()
    return any(is_same_name(name, one) for one in refused)


def is_hidden(connection: sa.Connection, player: str, name: str) -> bool:
    return bool(_ids_like(connection, player, name))


def hide(connection: sa.Connection, player: str, name: str, place: str) -> None:
    """Also hides each other way in which the player has written it, in any table of players' names."""
    tables = [table for table in metadata.tables.values() if 'player' in table.c and 'name' in table.c]
    used = connection.scalars(sa.union(*(sa.select(table.c.name).filter_by(player=player) for table in tables)))
    spellings = {name, *(one for one in used if one and is_same_name(one, name))}
    row = {'player': player, 'place': place, 'name_then': own_name(connection, player)}
    _forget(connection, player, name)
    connection.execute(hidden_names.insert(), [row | {'name': one} for one in sorted(spellings)])


def put_back(connection: sa.Connection, player: str, name: str) -> dict[str, str]:
    """Returns the spellings that stay hidden because the player has replaced them, each with their name now."""
    own, which = own_name(connection, player), hidden_names.c.id.in_(_ids_like(connection, player, name))
    rows = connection.execute(hidden_names.update().where(which).values(allowed=True).returning(hidden_names)).all()
    if own and not is_same_name(own, name) and any(row.name_then != own for row in rows):
        return {row.name: own for row in rows}
    _forget(connection, player, name)
    return {}


def choose_again(connection: sa.Connection, player: str, name: str) -> bool:
    """Stop hiding a name that the operator allowed again, as its player chooses it. Returns whether it was such."""
    ids = _ids_like(connection, player, name)
    allowed = hidden_names.delete().where(hidden_names.c.id.in_(ids), hidden_names.c.allowed)
    return bool(ids and connection.execute(allowed).rowcount)


def _forget(connection: sa.Connection, player: str, name: str) -> None:
    if ids := _ids_like(connection, player, name):
        connection.execute(hidden_names.delete().where(hidden_names.c.id.in_(ids)))


def latest(connection: sa.Connection, limit: int) -> list[PlayerName]:
    query = sa.select(*hidden_names.c['player', 'name', 'place']).filter_by(allowed=False)
    return [PlayerName(*row) for row in connection.execute(query.order_by(hidden_names.c.id.desc()).limit(limit))]


def _ids_like(connection: sa.Connection, player: str, name: str) -> list[int]:
    rows = connection.execute(sa.select(*hidden_names.c['id', 'name']).filter_by(player=player))
    return [row.id for row in rows if is_same_name(row.name, name)]


def own_name(connection: sa.Connection, player: str) -> str:
    names = metadata.tables['names']  # its module imports this one
    return connection.scalar(sa.select(names.c.name).filter_by(player=player)) or ''


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    hidden = sa.select(hidden_names.c.name).filter_by(player=player).order_by(hidden_names.c.name)
    return {'hidden_names': list(connection.scalars(hidden))}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(hidden_names.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """If both players have a row for one name, the row that still forbids it is kept."""
    for loser, winner, only in ((kept, absorbed, hidden_names.c.allowed), (absorbed, kept, sa.true())):
        both = sa.select(hidden_names.c.name).filter_by(player=winner).correlate(None)
        connection.execute(hidden_names.delete().filter_by(player=loser).where(only, hidden_names.c.name.in_(both)))
    connection.execute(hidden_names.update().filter_by(player=absorbed).values(player=kept))
