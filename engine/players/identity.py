"""Retired player ids: telling the pages that still hold one, and saving their changes under the new id."""

from collections.abc import Callable
from typing import TypeVar

from engine.channel import Channel
from engine.errors import ConflictError
from engine.players.device_store import DeviceStore
from engine.players.device_store import Identity as Identity
from engine.players.device_store import Notice as Notice

Saved = TypeVar('Saved')


def retired_topic(player: str) -> str:
    return f'retired:{player}'


def announce_retired(channel: Channel, player: str) -> None:
    channel.announce(retired_topic(player))


def save_for(devices: DeviceStore, player: str, save: Callable[[str], Saved]) -> Saved:
    """Save a change for a player, or for the one that they have just been linked to. Raises `ConflictError`."""
    try:
        return save(player)
    except ConflictError:
        if heir := devices.heir(player):
            return save_for(devices, heir, save)
        raise
