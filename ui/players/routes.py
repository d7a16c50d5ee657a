"""`/me`: the player's history, devices and data. `/me/link` joins this browser to another's player."""

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import Response

from ui import paths
from ui.language import later
from ui.paths import read_number
from ui.players.data import Download, Downloads
from ui.players.joining import JoiningPage
from ui.players.overview import read_overview
from ui.players.page import ProfilePage
from ui.server.runtime.threads import in_thread
from ui.site import BUILD_SECONDS, Site


def register(site: Site) -> None:
    services = site.services
    downloads = Downloads(services.players)

    @ui.page(paths.ME, response_timeout=BUILD_SECONDS)
    async def me(page: str = '1', done: str = '') -> None:
        with site.frame(later('Me'), paths.ME) as frame:
            overview = await in_thread(read_overview, services, frame.player, max(read_number(page, 'page'), 1))
            ProfilePage(frame, services, overview, await in_thread(services.answers.read, frame.player, 1), done)

    async def joining_page(token: str) -> None:
        with site.frame(later('Link this device'), paths.ME) as frame:
            await JoiningPage(frame, services.players.linking).open(token)

    @ui.page(paths.LINK_DEVICE, response_timeout=BUILD_SECONDS)
    async def type_a_code() -> None:
        await joining_page('')

    @ui.page(paths.device_link('{token:path}'), response_timeout=BUILD_SECONDS)
    async def open_a_link(token: str) -> None:
        await joining_page(token)

    @app.get(paths.MY_DATA)
    async def data(request: Request) -> Response:
        return Download(downloads, request.state.player)
