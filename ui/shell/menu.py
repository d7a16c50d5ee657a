"""The menu: the other pages, the settings, and on a LAN the link to share."""

from collections.abc import Callable
from functools import partial

import segno
from nicegui import ui

from ui.shell import browser
from ui.shell.preferences import Preferences
from ui.shell.widgets import box, current_sheet, link, named, sheet, switch, text

PAGES = {
    'Me: history and devices': '/me',
    'Daily table': '/table',
    'Daily words': '/words/daily',
    'How to play': '/rules',
    'Solver': '/solve',
}
ON_OFF = {'Off': False, 'On': True}
SETTINGS: dict[str, tuple[str, dict[str, str] | dict[str, bool]]] = {
    'theme': ('Theme', {'System': 'system', 'Light': 'light', 'Dark': 'dark'}),
    'sound': ('Sound', ON_OFF),
    'vibration': ('Vibration', ON_OFF),
    'shortcuts': ('Number and letter keys', ON_OFF),
    'bars': ('Bars between words', ON_OFF),
}


def open_menu(preferences: Preferences, change: Callable[[str, object], None], lan_link: str | None) -> None:
    if (current := current_sheet()) and current.value:  # a press that was sent before the dialog covered the button
        return
    with sheet('Menu'):
        with named(box('menu-links', 'nav'), 'More pages'):
            for label, path in PAGES.items():
                link(label, path, 'button')
        for setting, (label, options) in SETTINGS.items():
            buttons = switch(label, options, getattr(preferences, setting), partial(change, setting))
            if setting == 'sound':  # in the tap itself, since the server's answer cannot unlock it
                buttons['On'].on('click', js_handler=browser.UNLOCK_SOUND_ANYWAY)
        if lan_link:
            _invitation(lan_link)


def _invitation(address: str) -> None:
    with box('invitation').props('data-testid=invitation'):
        code = ui.element('img').props('alt="QR code of the link" width=132 height=132')
        code.props['src'] = segno.make_qr(address).svg_data_uri(light='#fff', omitsize=True)
        with box():
            text('Invite your network', tag='h3')
            text('Others on the same Wi-Fi can scan this, or open:', 'quiet')
            text(address, 'selectable').props('translate=no')
