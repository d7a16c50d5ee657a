"""`/metrics`, for Prometheus. Without `EIGHTFOLD_METRICS_TOKEN` there is no such address."""

import secrets

from nicegui import app
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from ui import paths
from ui.pages.site import Site
from ui.server import metrics


def register(site: Site) -> None:
    if site.settings.metrics_token is None:
        return
    token = site.settings.metrics_token.get_secret_value().encode()
    metrics.COACH_QUEUE.set_function(lambda: site.workers.jobs)
    metrics.PAGE_LIMIT.set(site.settings.max_pages)
    app.on_startup(metrics.watch_event_loop)

    @app.get(paths.METRICS)
    async def scrape(request: Request) -> Response:
        scheme, _, given = request.headers.get('authorization', '').partition(' ')
        if scheme.lower() != 'bearer' or not secrets.compare_digest(given.strip().encode('latin-1'), token):
            return PlainTextResponse('It needs the bearer token\n', 401, {'WWW-Authenticate': 'Bearer'})
        return Response(
            generate_latest(metrics.REGISTRY), headers={'Cache-Control': 'no-store'}, media_type=CONTENT_TYPE_LATEST
        )
