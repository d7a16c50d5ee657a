"""Changes to a whole player, across every table: linking, unlinking and deleting. Each is one transaction.

Each retires a player id. Nothing can be added under it, so a page that still holds it is harmless. Nothing is left
under it either, but for a deleted player's runs, until `DeletionStore` has taken them.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Protocol

import sqlalchemy as sa

from engine.blocks import Rules
from engine.runs.days import day_at
from engine.store import (
    challenges,
    devices,
    drills,
    entries,
    hidden_names,
    link_codes,
    names,
    player_groups,
    player_parties,
    player_runs,
    puzzles,
    reports,
    reviews,
)
from engine.store.database import Database
from engine.store.deletions import deletions
from engine.store.devices import Notice
from engine.store.errors import ConflictError
from engine.store.link_codes import LinkCode
from engine.store.runs import runs
from engine.store.schema import metadata


class Holder(Protocol):
    """A store module that holds players' data."""

    def export_player(self, connection: sa.Connection, player: str) -> dict[str, object]: ...

    def erase_player(self, connection: sa.Connection, player: str) -> None: ...

    def merge_players(self, connection: sa.Connection, kept: str, absorbed: str) -> None: ...


# Parties are merged before runs, to see whose lives were whose; and runs before entries, which ask which is ranked.
# Groups are merged before names, so that the membership that goes keeps its own.
HOLDERS: tuple[Holder, ...] = (
    player_parties,
    player_runs,
    challenges,
    entries,
    puzzles,
    drills,
    reviews,
    player_groups,
    names,
    hidden_names,
    reports,
    link_codes,
    devices,
)


class UsedCodeError(Exception):
    """The link code has been used or replaced, or has expired."""


class OnlyDeviceError(Exception):
    """The player has no other device."""


class TooManyDevicesError(Exception):
    """The two players have too many devices between them."""


class PlayerStore:
    """Each change raises `ConflictError` if the player has been retired meanwhile."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def export(self, player: str) -> dict[str, object]:
        """Everything but the runs."""
        with self._database.read() as connection:
            return {key: part for holder in HOLDERS for key, part in holder.export_player(connection, player).items()}

    def party_codes(self, player: str) -> list[str]:
        with self._database.read() as connection:
            return player_parties.codes(connection, player)

    def keep_bests(self, player: str, bests: Mapping[Rules, int]) -> None:
        with self._database.write() as connection:
            player_runs.keep_bests(connection, player, bests)

    def link(self, code: LinkCode, device: str, player: str, now: float, max_devices: int) -> None:
        """Merge a device's player into the one who made the code."""
        with self._changing(device, player, code.player) as connection:
            if not link_codes.use_up(connection, code, now):
                raise UsedCodeError
            devices.assign(connection, code.device, code.player)
            if sum(devices.count_devices(connection, one) for one in (player, code.player)) > max_devices:
                raise TooManyDevicesError
            player_groups.check_limit(connection, code.player, player)
            player_groups.settle_all(connection, [code.player, player], day_at(now))
            _merge(connection, code.player, player)
            _retire(connection, player, heir=code.player)

    def unlink(self, device: str, player: str, *, leaves: bool) -> None:
        """Cut off this device, or else all the others. The data moves to a new id, which no open page holds."""
        with self._changing(device, player) as connection:
            others = [other for other in devices.of_player(connection, player) if other != device]
            if not others:  # or the last device to leave would leave the history to nobody
                raise OnlyDeviceError
            for cut_off in [device] if leaves else others:
                devices.start_afresh(connection, cut_off, Notice.UNLINKED)
            _merge(connection, devices.new_player_id(), player)
            _retire(connection, player)

    def erase(self, device: str, player: str, now: float) -> list[date]:
        """Delete all but the runs, and note that those must go. Returns the days whose leaderboards lost an entry."""
        with self._changing(device, player) as connection:
            days = entries.days_posted(connection, player)
            player_groups.settle_all(connection, [player], day_at(now))
            for holder in HOLDERS:
                holder.erase_player(connection, player)
            connection.execute(deletions.insert().values(id=player))
            _retire(connection, player)
        return days

    @contextmanager
    def _changing(self, device: str, player: str, *others: str) -> Iterator[sa.Connection]:
        """A transaction during which nobody else can write these players' rows, or add to them."""
        with self._database.write(alone=True) as connection:
            _hold_moves(connection, [player, *others])
            if devices.is_retired(connection, player):
                raise ConflictError
            devices.assign(connection, device, player)
            yield connection


def player_tables() -> list[sa.Table]:
    return [table for table in metadata.sorted_tables if 'player' in table.c]


def _hold_moves(connection: sa.Connection, players: list[str]) -> None:
    """A move does not wait for a write that is alone, but it does for its own run. SQLite has one writer anyway."""
    rows = sa.select(runs.c.id).where(runs.c.player.in_(players), ~runs.c.ended).with_for_update()
    connection.execute(sa.select(sa.func.count()).select_from(rows.subquery()))


def _merge(connection: sa.Connection, kept: str, absorbed: str) -> None:
    for holder in HOLDERS:
        holder.merge_players(connection, kept, absorbed)


def _retire(connection: sa.Connection, player: str, heir: str | None = None) -> None:
    connection.execute(devices.retired_players.insert().values(id=player, heir=heir))
