"""What shows before NiceGUI has started, or if it never does. It is plain HTML, since elements need Vue."""

import re
from html import escape

from nicegui import Client, ui

from engine.blocks.board import STANDARD_SIZE
from ui.language import Translator, later, translator_of
from ui.shell import browser

PLAYER_COOKIE = re.compile(r'\beightfold_[0-9a-f]{6}=')
ALLOW_COOKIES = later('Allow cookies for this site in your browser’s settings, then reload the page.')

BOARD = """
    <svg viewBox="-0.12 -0.12 {outer} {outer}">
        <pattern id="outline-square" width="1" height="1" patternUnits="userSpaceOnUse">
            <rect x="0.035" y="0.035" width="0.93" height="0.93" rx="0.17"/>
        </pattern>
        <rect width="{size}" height="{size}" fill="url(#outline-square)"/>
    </svg>
"""


def explain_failures(client: Client) -> None:
    """Say why the page cannot connect or keep its cookie, and what to do."""
    t, has_connected = translator_of(client), False

    def connected() -> None:
        nonlocal has_connected
        if has_connected:
            return
        has_connected = True
        browser.note_connected(client)
        # The socket is opened after the page has set the cookie, so it shows whether that was kept. A 404 sets none.
        if client.status_code != 404 and not PLAYER_COOKIE.search((client.environ or {}).get('HTTP_COOKIE', '')):
            lost = t('This browser is not keeping the game’s cookie. If you reload, you will lose your games.')
            warning = ui.label(t.sentences(lost, t(ALLOW_COOKIES)))
            warning.classes('browser-trouble lasting').props('role=alert data-testid=cookie-not-kept')

    ui.add_body_html(_failures(t))
    client.on_connect(connected)


def _failures(t: Translator) -> str:
    """The styles show the first at once where storage is blocked, and otherwise the second after some seconds."""
    no_cookies = t.sentences(t('This browser is blocking cookies, and the game needs them.'), t(ALLOW_COOKIES))
    no_connection = t(
        'The game has not connected yet. Check your network, then reload the page. '
        'If that does not help, turn off any ad blocker or VPN, or try a newer browser.'
    )
    no_scripts = t('The game needs JavaScript. Allow it for this site, then reload the page.')
    too_old = t('This browser is too old for the game. You need Safari 16.4, Chrome 111, Firefox 121 or newer.')
    # Browsers add a second `<body>` tag's attributes to the first.
    return f"""
        <body data-too-old="{escape(too_old)}">
        <div id="failures">
            <p class="browser-trouble no-storage" role="alert" data-testid="no-cookies">{escape(no_cookies)}</p>
            <p class="browser-trouble no-connection" role="alert" data-testid="no-connection">
                {escape(no_connection)}
            </p>
            <noscript>
                <body data-scripts="off">
                <p class="browser-trouble" role="alert">{escape(no_scripts)}</p>
            </noscript>
        </div>
    """


def add_outline(page: ui.element) -> None:
    """Say that the page is loading, with an empty board where its game will be. Call it once the page is built."""
    if page.client.has_socket_connection:
        return
    t = translator_of(page.client)
    loading = escape(t('Loading…'))
    game = next((one for one in page.descendants() if 'play' in one.classes and one.visible), None)
    layout = 'blocks-outline' if game and 'blocks' in game.classes else 'plain-outline'
    size = _board_size(game) if game and layout == 'blocks-outline' else STANDARD_SIZE
    board = BOARD.format(size=size, outer=size + 0.24) if game else ''
    ui.add_body_html(f"""
        <div id="outline" class="outline" data-testid="outline" aria-hidden="true">
            <div class="{layout}"><p>{loading}</p>{board}</div>
        </div>
    """)


def _board_size(game: ui.element) -> int:
    return next((int(one.style['--cols']) for one in game.descendants() if 'squares' in one.classes), STANDARD_SIZE)
