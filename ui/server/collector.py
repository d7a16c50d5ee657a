"""When garbage is collected. A collection stops every player, for as long as it takes to visit the objects."""

import asyncio
import gc
import time

from nicegui import app

YOUNG_SECONDS = 0.5
YOUNG_OBJECTS = 10_000  # Python's 700 would visit each move's objects while they are still in use
FULL_SECONDS = 300
FEW_PAGES = 10


class Collector:
    """Python's own timing suits a page badly: each move replaces objects, which it mistakes for growth."""

    def __init__(self) -> None:
        self._closed_pages = 0
        self._last_full = time.monotonic()

    def take_over(self) -> None:
        gc.collect()
        gc.freeze()  # start-up objects never die, so no collection need visit them
        gc.set_threshold(YOUNG_OBJECTS, gc.get_threshold()[1], 2**30)  # no full collection but ours
        app.on_delete(self.page_closed)
        app.on_startup(self._keep_collecting)

    def page_closed(self) -> None:
        self._closed_pages += 1

    def collect(self, open_pages: int, now: float) -> None:
        """Closed pages are nearly all the garbage that needs a full collection, and open ones are its cost."""
        if self._closed_pages >= max(FEW_PAGES, open_pages // 2) or now - self._last_full >= FULL_SECONDS:
            self._closed_pages, self._last_full = 0, now
            gc.collect()
        else:
            gc.collect(1)  # often, so that each is short

    async def _keep_collecting(self) -> None:
        while True:
            await asyncio.sleep(YOUNG_SECONDS)
            self.collect(sum(1 for _ in app.clients()), time.monotonic())
