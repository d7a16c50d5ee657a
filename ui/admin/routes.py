"""`/admin`, `/admin/<token>` and the monitoring routes.

The token makes a browser an operator. To anybody else both pages answer as if they did not exist.
"""

from nicegui import html, ui

from engine.admin.service import Admin
from ui import paths
from ui.admin.monitoring import register_health, register_metrics
from ui.admin.page import AdminPage
from ui.language import later
from ui.server.http.cookie import operator_cookie, operator_keys
from ui.server.http.identity import device_of
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.widgets import button
from ui.site import BUILD_SECONDS, Site


def register(site: Site) -> None:
    admin = site.services.admin
    register_health(site)
    register_metrics(site)

    @ui.page(paths.ADMIN, response_timeout=BUILD_SECONDS)
    async def overview() -> None:
        with site.frame(later('Nothing here')) as frame:
            device = device_of(frame.client)
            if await in_thread(admin.holds_key, device, operator_keys(frame.client.request.cookies)):
                AdminPage(frame, site.services, await in_thread(admin.read, device))
            else:
                _keyless_page(frame)

    @ui.page(paths.admin_link('{token}'), response_timeout=BUILD_SECONDS)
    async def link(token: str) -> None:
        with site.frame(later('Nothing here')) as frame:
            await in_thread(admin.check_link, token)
            _confirm_page(frame, admin, token)


def _confirm_page(frame: PageFrame, admin: Admin, token: str) -> None:
    """Ask to confirm. Opening the link must change nothing, since a chat app opens it to make a preview."""

    async def confirm() -> None:
        key = await in_thread(admin.use_link, device_of(frame.client), token)
        # The next response sets the cookie again as HttpOnly.
        browser.set_cookie(frame.client, operator_cookie(key))
        ui.navigate.to(paths.ADMIN)

    with _card(frame, 'Make this browser an operator?'):
        ui.label('It will be able to hide names and close parties. The link works once.')
        button('Make it an operator', confirm).classes('primary').props('data-testid=confirm')


def _keyless_page(frame: PageFrame) -> None:
    """For a browser that was made an operator, but has no key."""
    with _card(frame, 'This browser needs a new link').props('data-testid=keyless'):
        ui.label('An operator’s browser needs a key, and this one has none.')
        ui.label('Run “eightfold admin” on the server, and open the link that it prints.')


def _card(frame: PageFrame, heading: str) -> ui.element:
    frame.set_title('Operator')
    with html.div().classes('page narrow').props('lang=en dir=ltr'):
        card: ui.element = html.div().classes('card')
    with card:
        html.h1(heading)
    return card
