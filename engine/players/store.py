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
from engine.calendar import day_at
from engine.challenges import store as challenge_store
from engine.drills import store as drill_store
from engine.errors import ConflictError
from engine.groups import player_store as group_player_store
from engine.journey import store as journey_store
from engine.leaderboard import player_store as leaderboard_player_store
from engine.leaderboard import report_store
from engine.party import player_store as party_player_store
from engine.players import device_store, hidden_name_store, link_code_store, name_store
from engine.players.device_store import Notice
from engine.players.link_code_store import LinkCode
from engine.players.name_store import NameHolder
from engine.review import store as review_store
from engine.runs import history_store
from engine.runs import player_store as run_player_store
from engine.runs.store import runs
from engine.store.database import Database
from engine.store.schema import metadata
from engine.word_play import store as word_play_store

deletions = sa.Table(
    'deletions',
    metadata,
    sa.Column('id', sa.Text, primary_key=True),  # of a retired player, so no run can be added
)


class Holder(Protocol):
    """A store module that holds players' data."""

    def export_player(self, connection: sa.Connection, player: str) -> dict[str, object]: ...

    def erase_player(self, connection: sa.Connection, player: str) -> None: ...

    def merge_players(self, connection: sa.Connection, kept: str, absorbed: str) -> None: ...


# Parties are merged before runs, to see whose lives were whose; and runs before entries, which ask which is ranked.
# Groups are merged before names, so that a membership that is dropped keeps its player's old name.
HOLDERS: tuple[Holder, ...] = (
    party_player_store,
    run_player_store,
    challenge_store,
    leaderboard_player_store,
    journey_store,
    word_play_store,
    drill_store,
    review_store,
    group_player_store,
    name_store,
    hidden_name_store,
    report_store,
    link_code_store,
    device_store,
)
NAME_HOLDERS: tuple[NameHolder, ...] = (leaderboard_player_store, party_player_store, challenge_store)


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
            return party_player_store.codes(connection, player)

    def keep_bests(self, player: str, bests: Mapping[Rules, int]) -> None:
        with self._database.write() as connection:
            run_player_store.keep_bests(connection, player, bests)

    def link(self, code: LinkCode, device: str, player: str, now: float, max_devices: int) -> None:
        """Merge a device's player into the one who made the code."""
        with self._changing(device, player, code.player) as connection:
            if not link_code_store.use_up(connection, code, now):
                raise UsedCodeError
            device_store.assign(connection, code.device, code.player)
            if sum(device_store.count_devices(connection, one) for one in (player, code.player)) > max_devices:
                raise TooManyDevicesError
            group_player_store.check_limit(connection, code.player, player)
            group_player_store.settle_all(connection, [code.player, player], day_at(now))
            _merge(connection, code.player, player)
            group_player_store.settle_all(connection, [code.player], day_at(now))  # with the scores that came along
            _retire(connection, player, heir=code.player)

    def unlink(self, device: str, player: str, *, leaves: bool) -> None:
        """Cut off this device, or else all the others. The data moves to a new id, which no open page holds."""
        with self._changing(device, player) as connection:
            others = [other for other in device_store.of_player(connection, player) if other != device]
            if not others:  # or the last device to leave would leave the history to nobody
                raise OnlyDeviceError
            for cut_off in [device] if leaves else others:
                device_store.start_afresh(connection, cut_off, Notice.UNLINKED)
            _merge(connection, device_store.new_player_id(), player)
            _retire(connection, player)

    def erase(self, device: str, player: str, now: float) -> list[date]:
        """Delete all but the runs, and note that those must go. Returns the days whose leaderboards lost an entry."""
        with self._changing(device, player) as connection:
            days = leaderboard_player_store.days_posted(connection, player)
            group_player_store.settle_all(connection, [player], day_at(now))
            for holder in HOLDERS:
                holder.erase_player(connection, player)
            connection.execute(deletions.insert().values(id=player))
            _retire(connection, player)
        return days

    @contextmanager
    def _changing(self, device: str, player: str, *others: str) -> Iterator[sa.Connection]:
        """A transaction during which nobody else can write these players' rows, or add to them."""
        with self._database.write(alone=True) as connection:
            if not self._database.is_sqlite:  # which has one writer
                _hold_moves(connection, [player, *others])
            if device_store.is_retired(connection, player):
                raise ConflictError
            device_store.assign(connection, device, player)
            yield connection


class DeletionStore:
    """Finishes what `PlayerStore.erase` begins."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def erase_batch(self) -> bool:
        """Delete a few runs of any deleted player. False once no deletion is under way."""
        with self._database.read() as connection:
            player = connection.scalar(sa.select(deletions.c.id).limit(1))
        if player is None:
            return False
        with self._database.write() as connection:
            # Writing the row first makes two instances take turns, where they might otherwise deadlock.
            connection.execute(deletions.update().filter_by(id=player).values(id=player))
            if not history_store.erase_batch(connection, player):
                connection.execute(deletions.delete().filter_by(id=player))
        return True


def player_tables() -> list[sa.Table]:
    return [table for table in metadata.sorted_tables if 'player' in table.c]


def _hold_moves(connection: sa.Connection, players: list[str]) -> None:
    """Lock the players' unfinished runs, since `write(alone=True)` does not hold up moves."""
    rows = sa.select(runs.c.id).where(runs.c.player.in_(players), ~runs.c.ended).with_for_update()
    connection.execute(sa.select(sa.func.count()).select_from(rows.subquery()))


def _merge(connection: sa.Connection, kept: str, absorbed: str) -> None:
    for holder in HOLDERS:
        holder.merge_players(connection, kept, absorbed)


def _retire(connection: sa.Connection, player: str, heir: str | None = None) -> None:
    connection.execute(device_store.retired_players.insert().values(id=player, heir=heir))
