"""`/healthz`. Not a page, which would be held in memory."""

import asyncio
import time
from contextlib import suppress

from nicegui import app
from starlette.responses import PlainTextResponse

from engine.service.errors import StoreError
from engine.service.services import Services
from ui import paths
from ui.pages.site import Site
from ui.server.threads import in_thread, store_is_failing

PROBE_SECONDS = 1


class Health:
    """Whether moves can be saved. All who ask share one trial write, so asking often costs the store nothing more."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._probe: asyncio.Task[None] | None = None
        self._probed_at = 0.0

    async def is_good(self) -> bool:
        if self._probe is None or (self._probe.done() and time.monotonic() - self._probed_at > PROBE_SECONDS):
            self._probe = asyncio.create_task(self._try_a_write())
        while not (self._probe.done() or store_is_failing()):
            await asyncio.wait([self._probe], timeout=0.1)
        # Players' calls count too: with a locked row or a nearly full disk, the trial may be all that works.
        return not store_is_failing()

    async def _try_a_write(self) -> None:
        with suppress(StoreError):
            await in_thread(self._services.check_writable)
        self._probed_at = time.monotonic()


def register(site: Site) -> None:
    health = Health(site.services)

    @app.get(paths.HEALTH)
    async def healthz() -> PlainTextResponse:
        status, text = (200, 'ok\n') if await health.is_good() else (503, 'the store does not answer\n')
        return PlainTextResponse(text, status, {'Cache-Control': 'no-store'})
