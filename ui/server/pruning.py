"""`EIGHTFOLD_KEEP_DAYS`: deleting old games while people play."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress

from engine.service.errors import StoreError
from engine.service.pruning import hourly_pruning
from engine.service.services import Services
from ui.server.threads import in_thread

LOOK_SECONDS = 600
REST_SECONDS = 0.1  # between batches, for players' moves

log = logging.getLogger(__name__)


async def keep_pruning(services: Services, keep_days: int) -> None:
    while True:
        steps, deleted = hourly_pruning(services.database, services.calendar, keep_days), 0
        with suppress(StoreError):  # the next hour takes up the rest
            while (count := await in_thread(_next_step, steps)) is not None:
                deleted += count
                await asyncio.sleep(REST_SECONDS)
        if deleted:
            log.info('Pruned %d games and parties older than %d days', deleted, keep_days)
        await asyncio.sleep(LOOK_SECONDS)


def _next_step(steps: Iterator[int]) -> int | None:
    return next(steps, None)
