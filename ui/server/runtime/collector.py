"""When garbage is collected. A collection stops every player, for as long as it takes to visit the objects."""

import asyncio
import gc
import time
from contextlib import AsyncExitStack, suppress

from nicegui import app

from ui.server.runtime.memory import Budget
from ui.server.runtime.queue import BusyError, FairQueue

YOUNG_SECONDS = 0.5
YOUNG_OBJECTS = 10_000  # Python's 700 would visit each move's objects while they are still in use
FULL_SECONDS = 300
CROWDED_SECONDS = 5  # between full collections, while closed pages keep visitors out
FEW_PAGES = 10
GAP_SECONDS = 0.05  # before and after a full collection: enough for a drop to be committed and answered
# Early releases of Python 3.14 have two generations, and `gc.collect(1)` there visits part of the old one.
IS_INCREMENTAL = gc.get_threshold()[2] == 0
YOUNG_GENERATION = 0 if IS_INCREMENTAL else 1


class Collector:
    """Python's own timing suits a page badly: each move replaces objects, which it mistakes for growth."""

    def __init__(self, requests: FairQueue, memory: Budget) -> None:
        """`requests` is the queue in which pages wait to be built."""
        self._requests = requests
        self._memory = memory
        self._closed_pages = 0
        self._last_full = time.monotonic()

    def take_over(self) -> None:
        gc.collect()
        gc.freeze()  # start-up objects never die, so no collection need visit them
        gc.set_threshold(YOUNG_OBJECTS, gc.get_threshold()[1], 2**30)  # no full collection but ours
        if IS_INCREMENTAL:  # it ignores the third threshold
            gc.disable()
        app.on_delete(self.page_closed)
        app.on_startup(self._keep_collecting)

    def page_closed(self) -> None:
        self._closed_pages += 1

    async def collect(self, open_pages: int, now: float) -> None:
        """Closed pages are nearly all the garbage that needs a full collection, and open ones are its cost."""
        is_crowded = self._closed_pages > 0 and not self._memory.has_space(open_pages)
        is_due = now - self._last_full >= (CROWDED_SECONDS if is_crowded else FULL_SECONDS)
        if is_due or self._closed_pages >= max(FEW_PAGES, open_pages // 2) or self._memory.is_exceeded(open_pages):
            await self._collect_all(now)
        else:
            gc.collect(YOUNG_GENERATION)  # often, so that each is short

    async def _collect_all(self, now: float) -> None:
        """No page is built just before or after, or one move could wait for two pages and the collection."""
        async with AsyncExitStack() as held:
            with suppress(BusyError):  # memory must be freed even when the queue is full
                await held.enter_async_context(self._requests.place(self))
            await asyncio.sleep(GAP_SECONDS)
            self._closed_pages, self._last_full = 0, now
            gc.collect()
            if self._memory.is_exceeded(sum(1 for _ in app.clients())):  # even after the collection
                await self._memory.close_grown_pages()
            await asyncio.sleep(GAP_SECONDS)

    async def _keep_collecting(self) -> None:
        while True:
            await asyncio.sleep(YOUNG_SECONDS)
            await self.collect(sum(1 for _ in app.clients()), time.monotonic())
