"""`/me`: the player's history, devices and data. `/me/link` joins this browser to another's player."""

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import Response

from ui import paths
from ui.language import later
from ui.pages.address import read_number
from ui.pages.site import BUILD_SECONDS, Site
from ui.profile.download import Download, Downloads
from ui.profile.joining import JoiningPage
from ui.profile.overview import read_overview
from ui.profile.page import ProfilePage
from ui.server.threads import in_thread


def register(site: Site) -> None:
    services = site.services
    downloads = Downloads(services.players)

    @ui.page(paths.ME, response_timeout=BUILD_SECONDS)
    async def me(request: Request, page: str = '1', done: str = '') -> None:
        with site.frame(later('Me'), paths.ME) as frame:
            overview = await in_thread(read_overview, services, frame.player, max(read_number(page, 'page'), 1))
            ProfilePage(frame, services, request.state.device, overview, done)

    @ui.page(paths.LINK_DEVICE, response_timeout=BUILD_SECONDS)
    def type_a_code(request: Request) -> None:
        with site.frame(later('Link this browser'), paths.ME) as frame:
            JoiningPage(frame, services.players.linking, request.state.device).ask_for_code()

    @ui.page(paths.device_link('{token}'), response_timeout=BUILD_SECONDS)
    async def open_a_link(request: Request, token: str) -> None:
        with site.frame(later('Link this browser'), paths.ME) as frame:
            proposal = await in_thread(services.players.linking.open_link, frame.player, token)
            JoiningPage(frame, services.players.linking, request.state.device).propose(proposal)

    @app.get(paths.MY_DATA)
    async def data(request: Request) -> Response:
        return Download(downloads, request.state.player)
