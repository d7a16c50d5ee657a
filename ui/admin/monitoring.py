"""`/healthz`, and `/metrics` for Prometheus. They are plain routes, since NiceGUI holds each page in memory."""

import asyncio
import secrets
import time
from contextlib import suppress

from nicegui import app
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from engine.errors import StoreError
from engine.services import Services
from ui import paths
from ui.server.runtime import monitoring
from ui.server.runtime.threads import in_thread, store_is_failing
from ui.site import Site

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


def register_health(site: Site) -> None:
    health = Health(site.services)

    @app.get(paths.HEALTH)
    async def healthz() -> PlainTextResponse:
        status, text = (200, 'ok\n') if await health.is_good() else (503, 'the store does not answer\n')
        return PlainTextResponse(text, status, {'Cache-Control': 'no-store'})


def register_metrics(site: Site) -> None:
    if site.settings.metrics_token is None:
        return
    token = site.settings.metrics_token.get_secret_value().encode()
    monitoring.COACH_QUEUE.set_function(lambda: site.workers.jobs)
    monitoring.PAGE_LIMIT.set(site.settings.max_pages)
    app.on_startup(monitoring.watch_event_loop)

    @app.get(paths.METRICS)
    async def scrape(request: Request) -> Response:
        scheme, _, given = request.headers.get('authorization', '').partition(' ')
        if scheme.lower() != 'bearer' or not secrets.compare_digest(given.strip().encode('latin-1'), token):
            return PlainTextResponse('It needs the bearer token\n', 401, {'WWW-Authenticate': 'Bearer'})
        return Response(
            generate_latest(monitoring.REGISTRY), headers={'Cache-Control': 'no-store'}, media_type=CONTENT_TYPE_LATEST
        )
