"""Names that an operator has hidden. Hiding changes no stored name, so every query that shows one asks here."""

import sqlalchemy as sa

from engine.store.schema import metadata

hidden_names = sa.Table(
    'hidden_names',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('name', sa.Text, primary_key=True),
)
hidden_group_names = sa.Table(
    'hidden_group_names',
    metadata,
    sa.Column('group_id', sa.Text, sa.ForeignKey('friend_groups.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('name', sa.Text, primary_key=True),
)

Text = sa.ColumnElement[str]


def shown_name(player: Text, name: Text) -> Text:
    """A player's name as others may see it, which is empty if it is hidden or null."""
    is_hidden = sa.exists().where(hidden_names.c.player == player, hidden_names.c.name == name)
    return sa.case((is_hidden, ''), else_=sa.func.coalesce(name, ''))


def shown_group_name(group_id: Text, name: Text) -> Text:
    is_hidden = sa.exists().where(hidden_group_names.c.group_id == group_id, hidden_group_names.c.name == name)
    return sa.case((is_hidden, ''), else_=name)


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    hidden = sa.select(hidden_names.c.name).filter_by(player=player).order_by(hidden_names.c.name)
    return {'hidden_names': list(connection.scalars(hidden))}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(hidden_names.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    both = sa.select(hidden_names.c.name).filter_by(player=kept).correlate(None)
    connection.execute(hidden_names.delete().where(hidden_names.c.player == absorbed, hidden_names.c.name.in_(both)))
    connection.execute(hidden_names.update().filter_by(player=absorbed).values(player=kept))
