"""Which player each browser is, and the player ids that are no longer in use."""

import secrets
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from engine.store.database import Database
from engine.store.schema import metadata

# A device is a browser's cookie. One without a row here is the player of the same id, so a visit stores nothing.
# A player who has any row has one for each of their devices.
devices = sa.Table(
    'devices',
    metadata,
    sa.Column('id', sa.Text, primary_key=True),
    sa.Column('player', sa.Text, nullable=False),
    sa.Column('notice', sa.Text),
    sa.Column('is_told', sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index('devices_by_player', 'player'),
)

# A page that is still open may hold one of these ids. A trigger on each table refuses new rows for them.
retired_players = sa.Table(
    'retired_players',
    metadata,
    sa.Column('id', sa.Text, primary_key=True),
    sa.Column('heir', sa.Text),  # the player that it was linked to; null after unlinking or deleting
)

_IDENTITY = sa.select(*devices.c['player', 'notice', 'is_told']).where(devices.c.id == sa.bindparam('device'))
_RETIRED = sa.select(retired_players.c.heir).where(retired_players.c.id == sa.bindparam('player'))


class Notice(StrEnum):
    """Why a device has become a new player. The values are stored."""

    UNLINKED = 'unlinked'
    DELETED = 'deleted'


class Identity(NamedTuple):
    """Who a device is."""

    player: str
    notice: Notice | None = None
    is_told: bool = False
    """Whether a page has shown it the notice."""

    @property
    def must_forget_bests(self) -> bool:
        """Whether the bests in its `localStorage` are those of a player who has been deleted."""
        return self.notice is Notice.DELETED and not self.is_told


class DeviceStore:
    """Looks up which player a browser is."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def identity(self, device: str) -> Identity:
        with self._database.read() as connection:
            row = connection.execute(_IDENTITY, {'device': device}).first()
        return Identity(row.player, row.notice and Notice(row.notice), row.is_told) if row else Identity(device)

    def mark_told(self, device: str, player: str) -> None:
        """Record that the notice was shown, unless the device has since become another player."""
        with self._database.write() as connection:
            connection.execute(devices.update().filter_by(id=device, player=player).values(is_told=True))

    def count(self, player: str) -> int:
        with self._database.read() as connection:
            return count_devices(connection, player)

    def is_retired(self, player: str) -> bool:
        with self._database.read() as connection:
            return is_retired(connection, player)

    def heir(self, player: str) -> str | None:
        """The player that this one has been linked to, if any."""
        with self._database.read() as connection:
            heir: str | None = connection.scalar(_RETIRED, {'player': player})
        return heir


def is_retired(connection: sa.Connection, player: str) -> bool:
    return connection.execute(_RETIRED, {'player': player}).first() is not None


def count_devices(connection: sa.Connection, player: str) -> int:
    return connection.scalar(sa.select(sa.func.count()).where(devices.c.player == player)) or 1


def of_player(connection: sa.Connection, player: str) -> list[str]:
    return list(connection.scalars(sa.select(devices.c.id).filter_by(player=player)))


def assign(connection: sa.Connection, device: str, player: str, notice: Notice | None = None) -> None:
    connection.execute(devices.delete().filter_by(id=device))
    connection.execute(devices.insert().values(id=device, player=player, notice=notice))


def start_afresh(connection: sa.Connection, device: str, notice: Notice) -> None:
    """Make a device a new player. Without a row, it could fall back to an id that is retired."""
    assign(connection, device, new_player_id(), notice)


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    return {'devices': count_devices(connection, player)}


def erase_player(connection: sa.Connection, player: str) -> None:
    for device in of_player(connection, player):
        start_afresh(connection, device, Notice.DELETED)


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    connection.execute(devices.update().filter_by(player=absorbed).values(player=kept))


def new_player_id() -> str:
    return secrets.token_urlsafe(16)
