"""What the server does by itself: exchanging news, announcing midnight, finishing deletions, and pruning."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress

from engine.admin.pruning import hourly_pruning
from engine.calendar import Calendar
from engine.channel import Channel
from engine.errors import StoreError
from engine.players.service import Players
from engine.services import Services
from ui.server.runtime.threads import in_thread

EXCHANGE_SECONDS = 0.25
NEW_DAY = 'new day'
DELETION_SECONDS = 10
PAGE_WAIT_SECONDS = 3
PRUNING_SECONDS = 600
REST_SECONDS = 0.1  # between batches, for players' moves

log = logging.getLogger(__name__)


async def keep_exchanging(channel: Channel) -> None:
    channel.batched = True
    while True:
        with suppress(StoreError):  # the channel keeps what it could not send
            await in_thread(channel.exchange)
        await asyncio.sleep(EXCHANGE_SECONDS)


async def announce_each_day(channel: Channel, calendar: Calendar) -> None:
    """It looks at the clock rather than sleeping until midnight, since a laptop may itself sleep through that."""
    day = calendar.today()
    while True:
        await asyncio.sleep(1)
        if calendar.today() != day:
            day = calendar.today()
            channel.announce(NEW_DAY)


async def finish_deletions(players: Players) -> None:
    with suppress(StoreError):  # `keep_finishing_deletions` tries again
        while await in_thread(players.erase_some_runs):
            pass


async def start_deleting(players: Players) -> None:
    """For a page that has just deleted its player. It waits for most histories to go, but not for a very long one."""
    with suppress(TimeoutError):
        await asyncio.wait_for(finish_deletions(players), PAGE_WAIT_SECONDS)


async def keep_finishing_deletions(players: Players) -> None:
    while True:
        await finish_deletions(players)
        await asyncio.sleep(DELETION_SECONDS)


async def keep_pruning(services: Services, keep_days: int) -> None:
    while True:
        steps, deleted = hourly_pruning(services.database, services.calendar, keep_days), 0
        with suppress(StoreError):  # the next hour takes up the rest
            while (count := await in_thread(_next_step, steps)) is not None:
                deleted += count
                await asyncio.sleep(REST_SECONDS)
        if deleted:
            log.info('Pruned %d games and parties older than %d days', deleted, keep_days)
        await asyncio.sleep(PRUNING_SECONDS)


def _next_step(steps: Iterator[int]) -> int | None:
    return next(steps, None)
