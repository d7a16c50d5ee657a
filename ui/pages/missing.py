"""Any other address."""

from nicegui import app, ui
from starlette.responses import FileResponse

from engine.service.errors import NotFoundError
from ui.pages.site import Site
from ui.server import assets


def register(site: Site) -> None:
    @app.get('/favicon.ico')  # NiceGUI adds its own route too late to come before the one below
    def favicon() -> FileResponse:
        return FileResponse(assets.FOLDER / 'icon.svg', headers={'Cache-Control': 'public, max-age=86400'})

    @ui.page('/{_:path}')
    def missing() -> None:
        with site.frame('Nothing here'):
            raise NotFoundError('There is no page at this address.')
