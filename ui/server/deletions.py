"""Finishing the deletions that players have agreed to, whichever instance began them."""

import asyncio
from contextlib import suppress

from engine.service.errors import StoreError
from engine.service.players import Players
from ui.server.threads import in_thread

LOOK_SECONDS = 10
PAGE_WAIT_SECONDS = 3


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
        await asyncio.sleep(LOOK_SECONDS)
