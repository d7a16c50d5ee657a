"""What shows before NiceGUI has started, or if it never does. It is plain HTML, since elements need Vue."""

import re

from nicegui import Client, ui

from ui.shell import browser

PLAYER_COOKIE = re.compile(r'\beightfold_[0-9a-f]{6}=')
ALLOW_COOKIES = 'Allow cookies and site data for this site in the browser’s settings, then reload.'
COOKIE_NOT_KEPT = f'This browser is not keeping the game’s cookie, so a reload would lose your play. {ALLOW_COOKIES}'

# The styles show the first at once where storage is blocked, and otherwise the second after some seconds.
FAILURES = f"""
    <div id="failures">
        <p class="browser-trouble no-storage" role="alert" data-testid="no-cookies">
            This browser is blocking cookies, and the game cannot start without them. {ALLOW_COOKIES}
        </p>
        <p class="browser-trouble no-connection" role="alert" data-testid="no-connection">
            The game has not connected yet. Check your network, then reload.
            If it stays so, turn off any content blocker or VPN for this site, or try a newer browser.
        </p>
        <noscript>
            <p class="browser-trouble" role="alert">The game needs JavaScript. Allow it for this site, then reload.</p>
        </noscript>
    </div>
"""

BOARD = """
    <svg viewBox="-0.12 -0.12 8.24 8.24">
        <pattern id="outline-square" width="1" height="1" patternUnits="userSpaceOnUse">
            <rect x="0.035" y="0.035" width="0.93" height="0.93" rx="0.17"/>
        </pattern>
        <rect width="8" height="8" fill="url(#outline-square)"/>
    </svg>
"""


def explain_failures(client: Client) -> None:
    """Say why the page cannot connect or keep its cookie, and what to do."""
    has_connected = False

    def connected() -> None:
        nonlocal has_connected
        if has_connected:
            return
        has_connected = True
        browser.note_connected(client)
        # The socket is opened after the page has set the cookie, so it shows whether that was kept. A 404 sets none.
        if client.status_code != 404 and not PLAYER_COOKIE.search((client.environ or {}).get('HTTP_COOKIE', '')):
            ui.label(COOKIE_NOT_KEPT).classes('browser-trouble lasting').props('role=alert data-testid=cookie-not-kept')

    ui.add_body_html(FAILURES)
    client.on_connect(connected)


def add_outline(page: ui.element) -> None:
    """Say that the page is loading, with an empty board where its game will be. Call it once the page is built."""
    if page.client.has_socket_connection:
        return
    game = next((one for one in page.descendants() if 'play' in one.classes and one.visible), None)
    layout = 'blocks-outline' if game and 'blocks' in game.classes else 'plain-outline'
    ui.add_body_html(f"""
        <div id="outline" class="outline" data-testid="outline" aria-hidden="true">
            <div class="{layout}"><p>Loading…</p>{BOARD if game else ''}</div>
        </div>
    """)
