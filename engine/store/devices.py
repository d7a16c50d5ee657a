"""Which player each browser is, and the player ids that are no longer in use."""

import secrets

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
    sa.Index('devices_by_player', 'player'),
)

# A page that is still open may hold one of these ids. A trigger on each table refuses new rows for them.
retired_players = sa.Table(
    'retired_players',
    metadata,
    sa.Column('id', sa.Text, primary_key=True),
    sa.Column('heir', sa.Text),  # the player that it was linked to; null after unlinking or deleting
)

_PLAYER_OF = sa.select(devices.c.player).where(devices.c.id == sa.bindparam('device'))
_RETIRED = sa.select(retired_players.c.heir).where(retired_players.c.id == sa.bindparam('player'))


class DeviceStore:
    """Answers who a browser is."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def player_of(self, device: str) -> str:
        with self._database.read() as connection:
            return connection.scalar(_PLAYER_OF, {'device': device}) or device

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


def assign(connection: sa.Connection, device: str, player: str) -> None:
    connection.execute(devices.delete().filter_by(id=device))
    connection.execute(devices.insert().values(id=device, player=player))


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    return {'devices': count_devices(connection, player)}


def erase_player(connection: sa.Connection, player: str) -> None:
    """Each device becomes a new player. Without its row, it could fall back to an id that is retired."""
    for device in connection.scalars(sa.select(devices.c.id).filter_by(player=player)).all():
        assign(connection, device, new_player_id())


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    connection.execute(devices.update().filter_by(player=absorbed).values(player=kept))


def new_player_id() -> str:
    return secrets.token_urlsafe(16)
