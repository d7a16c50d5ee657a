"""`/healthz`. Not a page: a page that never connects would be held in memory for a minute."""

from nicegui import app
from starlette.responses import PlainTextResponse

from engine.service.errors import StoreError
from ui.pages.site import Site


def register(site: Site) -> None:
    @app.api_route('/healthz', methods=['GET', 'HEAD'])
    def health() -> PlainTextResponse:
        try:
            site.services.check_readable()
        except StoreError:
            return PlainTextResponse('the store does not answer\n', 503)
        return PlainTextResponse('ok\n')
