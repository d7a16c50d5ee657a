"""Finishing the deletions that players have agreed to, whichever instance began them."""

import asyncio
from contextlib import suppress

from engine.service.errors import StoreError
from engine.service.players import Players
from ui.server.threads import in_thread

LOOK_SECONDS = 10


async def finish_deletions(players: Players) -> None:
    with suppress(StoreError):  # `keep_finishing_deletions` tries again
        while await in_thread(players.erase_some_runs):
            pass


async def keep_finishing_deletions(players: Players) -> None:
    while True:
        await finish_deletions(players)
        await asyncio.sleep(LOOK_SECONDS)
