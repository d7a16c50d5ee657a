"""The pages on the way to being an operator: confirming a link, and being told to get a new one."""

from nicegui import html, ui

from engine.service.admin import Admin
from ui import paths
from ui.server.cookie import operator_cookie
from ui.server.identity import device_of
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.widgets import button


def link_page(frame: PageFrame, admin: Admin, token: str) -> None:
    """Opening a link changes nothing, since a chat's preview opens it too."""

    async def confirm() -> None:
        key = await in_thread(admin.use_link, device_of(frame.client), token)
        # The next response sets it again, out of the reach of scripts.
        browser.set_cookie(frame.client, operator_cookie(key))
        ui.navigate.to(paths.ADMIN)

    with _card(frame, 'Make this browser an operator?'):
        ui.label('It will be able to hide names and close parties. The link works once.')
        button('Make it an operator', confirm).classes('primary').props('data-testid=confirm')


def keyless_page(frame: PageFrame) -> None:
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
