"""What becomes of pages that hold a player id which is no longer in use."""

from collections.abc import Callable
from typing import TypeVar

from engine.service.channel import Channel
from engine.store.devices import DeviceStore
from engine.store.devices import Identity as Identity  # pages do not import the store
from engine.store.devices import Notice as Notice
from engine.store.errors import ConflictError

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
