"""Keeping the channel's news flowing between instances, and announcing midnight."""

import asyncio
from contextlib import suppress

from engine.service.calendar import Calendar
from engine.service.channel import Channel
from engine.service.errors import StoreError
from ui.server.threads import in_thread

EXCHANGE_SECONDS = 0.25
NEW_DAY = 'new day'


async def keep_exchanging(channel: Channel) -> None:
    channel.batched = True
    while True:
        await asyncio.sleep(EXCHANGE_SECONDS)
        with suppress(StoreError):  # the channel keeps what it could not send
            await in_thread(channel.exchange)


async def announce_each_day(channel: Channel, calendar: Calendar) -> None:
    """It looks at the clock rather than sleeping until midnight, since a laptop may itself sleep through that."""
    day = calendar.today()
    while True:
        await asyncio.sleep(1)
        if calendar.today() != day:
            day = calendar.today()
            channel.announce(NEW_DAY)
