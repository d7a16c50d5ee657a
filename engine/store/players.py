"""Changes to a whole player, across every table: linking, unlinking and deleting. Each is one transaction.

Each retires a player id. Nothing is left under it and nothing can be added, so a page that still holds it is harmless.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Protocol

import sqlalchemy as sa

from engine.store import challenges, devices, drills, entries, link_codes, parties, player_runs, puzzles, reviews
from engine.store.database import Database
from engine.store.errors import ConflictError
from engine.store.link_codes import LinkCode
from engine.store.schema import metadata

# PostgreSQL's advisory locks: one that changes of identity take in turn, and those of migration 0007's triggers.
ONE_AT_A_TIME = sa.text('SELECT pg_advisory_xact_lock(585758)')
NO_NEW_ROWS = sa.text('SELECT pg_advisory_xact_lock(585758, hashtext(:player) & 255)')


class Holder(Protocol):
    """A store module that holds players' data."""

    def export_player(self, connection: sa.Connection, player: str) -> dict[str, object]: ...

    def erase_player(self, connection: sa.Connection, player: str) -> None: ...

    def merge_players(self, connection: sa.Connection, kept: str, absorbed: str) -> None: ...


# Runs are merged before entries, which ask which run is ranked. Challenges go wherever their runs go.
HOLDERS: tuple[Holder, ...] = (player_runs, entries, puzzles, parties, drills, reviews, link_codes, devices)


class UsedCodeError(Exception):
    """The link code has been used or replaced, or has expired."""


class PlayerStore:
    """Each change raises `ConflictError` if the player has been retired meanwhile."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def export(self, player: str) -> dict[str, object]:
        """Everything but the runs."""
        with self._database.read() as connection:
            data = challenges.export_player(connection, player)
            for holder in HOLDERS:
                data |= holder.export_player(connection, player)
        return data

    def keep_bests(self, player: str, bests: Mapping[str, int]) -> None:
        with self._database.write() as connection:
            player_runs.keep_bests(connection, player, bests)

    def link(self, code: LinkCode, device: str, player: str, now: float, closed_before: date) -> None:
        """Merge a device's player into the one who made the code."""
        with self._changing(device, player, code.player) as connection:
            if not link_codes.use_up(connection, code, now):
                raise UsedCodeError
            devices.assign(connection, code.device, code.player)
            player_runs.save_streaks(connection, [code.player, player], closed_before)
            for holder in HOLDERS:
                holder.merge_players(connection, code.player, player)
            _retire(connection, player, heir=code.player)

    def unlink_others(self, device: str, player: str) -> None:
        """Move all of the player's data to a new id that only this device has."""
        successor = devices.new_player_id()
        with self._changing(device, player) as connection:
            devices.erase_player(connection, player)
            devices.assign(connection, device, successor)
            for holder in HOLDERS:
                holder.merge_players(connection, successor, player)
            _retire(connection, player)

    def erase(self, device: str, player: str) -> list[date]:
        """Returns the days whose leaderboards have lost an entry."""
        with self._changing(device, player) as connection:
            days = entries.days_posted(connection, player)
            for holder in HOLDERS:
                holder.erase_player(connection, player)
            _retire(connection, player)
        return days

    @contextmanager
    def _changing(self, device: str, player: str, *others: str) -> Iterator[sa.Connection]:
        """A transaction during which nobody else can write these players' rows, or add to them."""
        with self._database.write() as connection:
            if self._database.is_sqlite:
                connection.exec_driver_sql('BEGIN IMMEDIATE')
            else:
                _lock_on_postgres(connection, [player, *others])
            if devices.is_retired(connection, player):
                raise ConflictError
            devices.assign(connection, device, player)
            yield connection


def player_tables() -> list[sa.Table]:
    return [table for table in metadata.sorted_tables if 'player' in table.c]


def _lock_on_postgres(connection: sa.Connection, players: list[str]) -> None:
    connection.execute(ONE_AT_A_TIME)
    for player in players:
        connection.execute(NO_NEW_ROWS, {'player': player})
    for table in player_tables():
        rows = sa.select(table.c.player).where(table.c.player.in_(players)).with_for_update()
        connection.execute(sa.select(sa.func.count()).select_from(rows.subquery()))


def _retire(connection: sa.Connection, player: str, heir: str | None = None) -> None:
    connection.execute(devices.retired_players.insert().values(id=player, heir=heir))
