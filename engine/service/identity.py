"""Telling pages that the player id which they hold is no longer in use."""

from engine.service.channel import Channel

OUTDATED = 'This browser has been linked, unlinked or cleared since this page opened. Reload it.'


def retired_topic(player: str) -> str:
    return f'retired:{player}'


def announce_retired(channel: Channel, player: str) -> None:
    channel.announce(retired_topic(player))
