"""`/admin`, and `/admin/<token>`, which makes a browser an operator. To anybody else both are missing pages."""

from nicegui import ui

from ui import paths
from ui.admin.access import keyless_page, link_page
from ui.admin.page import AdminPage
from ui.language import later
from ui.pages.site import BUILD_SECONDS, Site
from ui.server.cookie import operator_keys
from ui.server.identity import device_of
from ui.server.threads import in_thread


def register(site: Site) -> None:
    admin = site.services.admin

    @ui.page(paths.ADMIN, response_timeout=BUILD_SECONDS)
    async def overview() -> None:
        with site.frame(later('Nothing here')) as frame:
            device = device_of(frame.client)
            if await in_thread(admin.holds_key, device, operator_keys(frame.client.request.cookies)):
                AdminPage(frame, site.services, await in_thread(admin.read, device))
            else:
                keyless_page(frame)

    @ui.page(paths.admin_link('{token}'), response_timeout=BUILD_SECONDS)
    async def link(token: str) -> None:
        with site.frame(later('Nothing here')) as frame:
            await in_thread(admin.check_link, token)
            link_page(frame, admin, token)
