"""The codes that link a device, kept only as hashes."""

from typing import NamedTuple

import sqlalchemy as sa

from engine.calendar import CLOCK_SLACK
from engine.store.database import Database
from engine.store.schema import metadata

link_codes = sa.Table(
    'link_codes',
    metadata,
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('device', sa.Text, nullable=False),
    sa.Column('token_hash', sa.Text, nullable=False),
    sa.Column('code_hash', sa.Text, nullable=False),
    sa.Column('expires', sa.Double, nullable=False),
    sa.UniqueConstraint('token_hash', name='one_link_a_token'),
    sa.UniqueConstraint('code_hash', name='one_link_a_code'),
)


class LinkCode(NamedTuple):
    """A player's offer to link another device. The token is in the link, and the code is typed."""

    player: str
    device: str
    token_hash: str
    code_hash: str
    expires: float


class LinkCodeStore:
    """A player has one code at a time."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def replace(self, code: LinkCode, now: float) -> None:
        """Raises `ConflictError` if the player is retired."""
        insert = self._database.upsert(link_codes).values(code._asdict())
        with self._database.write() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=['player'], set_=code._asdict()))
            connection.execute(link_codes.delete().where(~_is_live(now)))

    def withdraw(self, token_hash: str) -> None:
        with self._database.write() as connection:
            connection.execute(link_codes.delete().filter_by(token_hash=token_hash))

    def by_token(self, token_hash: str, now: float) -> LinkCode | None:
        return self._live(link_codes.c.token_hash == token_hash, now)

    def by_code(self, code_hash: str, now: float) -> LinkCode | None:
        return self._live(link_codes.c.code_hash == code_hash, now)

    def _live(self, condition: sa.ColumnElement[bool], now: float) -> LinkCode | None:
        with self._database.read() as connection:
            row = connection.execute(link_codes.select().where(condition, _is_live(now))).first()
        return LinkCode(*row) if row else None


def use_up(connection: sa.Connection, code: LinkCode, now: float) -> bool:
    """False if it has been used or replaced, or has expired."""
    live = link_codes.delete().where(link_codes.c.token_hash == code.token_hash, _is_live(now))
    return bool(connection.execute(live).rowcount)


def _is_live(now: float) -> sa.ColumnElement[bool]:
    """One that was made while the clock was days fast must not work for days."""
    return (link_codes.c.expires > now) & (link_codes.c.expires <= now + CLOCK_SLACK)


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    return {'link_code_expires': connection.scalar(sa.select(link_codes.c.expires).filter_by(player=player))}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(link_codes.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """A code is not inherited: a browser that is being cut off may know it."""
    erase_player(connection, absorbed)
