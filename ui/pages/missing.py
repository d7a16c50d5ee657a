"""Any other address."""

from nicegui import app, ui
from starlette.responses import PlainTextResponse

from engine.refusals import Refusal
from engine.service.errors import NotFoundError
from ui.language import later
from ui.pages.site import Site
from ui.server.cookie import NOT_PAGES


def register(site: Site) -> None:
    async def missing_file() -> PlainTextResponse:
        return PlainTextResponse('No such file\n', 404)

    for start in NOT_PAGES:
        app.get(start + '{_:path}')(missing_file)

    @ui.page('/{_:path}')
    def missing() -> None:
        with site.frame(later('Nothing here')):
            raise NotFoundError(Refusal.NO_SUCH_PAGE)
