"""Each player's one name."""

from collections.abc import Sequence
from datetime import date
from typing import Protocol

import sqlalchemy as sa

from engine.players import hidden_name_store
from engine.store.database import Database
from engine.store.schema import metadata

names = sa.Table(
    'names',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('name', sa.Text, nullable=False),
)


class NameHolder(Protocol):
    """A store module that keeps copies of players' names."""

    def last_name_used(self, connection: sa.Connection, player: str) -> tuple[float, str] | None:
        """When the player last gave a name there, and that name."""

    def rename_player(self, connection: sa.Connection, player: str, name: str, since: date) -> None:
        """Called in the transaction that changes the name. Copies from before `since` stay as they are."""


class NameStore:
    """A player who has chosen no name yet has the last one that they typed anywhere."""

    def __init__(self, database: Database, holders: Sequence[NameHolder]) -> None:
        self._database = database
        self._holders = holders

    def get(self, player: str) -> str:
        """Empty if an operator has hidden it."""
        with self._database.read() as connection:
            chosen = _chosen(connection, player)
            name = self._last_used(connection, player) if chosen is None else chosen
            return '' if hidden_name_store.is_hidden(connection, player, name) else name

    def is_refused(self, player: str, name: str) -> bool:
        with self._database.read() as connection:
            return hidden_name_store.is_refused(connection, player, name)

    def set(self, player: str, name: str, *, entries_from: date) -> bool:
        """Whether that changed anything."""
        row = self._database.upsert(names).values(player=player, name=name)
        with self._database.write() as connection:
            if not name and hidden_name_store.is_hidden(connection, player, _chosen(connection, player) or ''):
                return False  # it already reads as no name, and the operator may yet put it back
            is_allowed_again = hidden_name_store.choose_again(connection, player, name)
            if _chosen(connection, player) == name and not is_allowed_again:
                return False
            connection.execute(row.on_conflict_do_update(index_elements=['player'], set_={'name': name}))
            for holder in self._holders:
                holder.rename_player(connection, player, name, entries_from)
        return True

    def _last_used(self, connection: sa.Connection, player: str) -> str:
        used = [one for holder in self._holders if (one := holder.last_name_used(connection, player))]
        return max(used)[1] if used else ''


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    return {'name': _chosen(connection, player)}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(names.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """The device that made the code keeps its name, if it has one."""
    if not _chosen(connection, kept) and _chosen(connection, absorbed) is not None:
        erase_player(connection, kept)
        connection.execute(names.update().filter_by(player=absorbed).values(player=kept))
    erase_player(connection, absorbed)


def _chosen(connection: sa.Connection, player: str) -> str | None:
    name: str | None = connection.scalar(sa.select(names.c.name).filter_by(player=player))
    return name
