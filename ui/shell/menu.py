"""The menu: the other pages, the settings, and on a LAN the link to share."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from nicegui import html, ui

from ui import paths
from ui.shell import browser
from ui.shell.preferences import Preferences
from ui.shell.sheets import current_sheet, sheet
from ui.shell.state import State
from ui.shell.widgets import Switch, named, qr_code

PAGES = {
    'Me: history and devices': paths.ME,
    'Daily table': paths.LEADERBOARD,
    'Daily words': paths.WORDS_DAILY,
    'How to play': paths.RULES,
    'Solver': paths.SOLVER,
}
ON_OFF: dict[object, str] = {False: 'Off', True: 'On'}
SETTINGS: dict[str, tuple[str, dict[object, str]]] = {
    'theme': ('Theme', {'system': 'System', 'light': 'Light', 'dark': 'Dark'}),
    'sound': ('Sound', ON_OFF),
    'vibration': ('Vibration', ON_OFF),
    'shortcuts': ('Number and letter keys', ON_OFF),
    'bars': ('Bars between words', ON_OFF),
}


def open_menu(settings: State[Preferences], change: Callable[[str, object], None], lan_link: str | None) -> None:
    if (current := current_sheet()) and current.value:  # a press that was sent before the dialog covered the button
        return
    with sheet('Menu'):
        with named(html.nav().classes('menu-links'), 'More pages'):
            for label, path in PAGES.items():
                ui.link(label, path).classes('button')
        for setting, (label, options) in SETTINGS.items():
            switch = Switch(label, options, partial(change, setting)).bind_from(settings, attrgetter(setting))
            switch.props['data-setting'] = setting
            if setting == 'sound':  # in the tap itself, since the server's answer cannot unlock it
                switch.buttons[True].on('click', js_handler=browser.UNLOCK_SOUND)
                ui.label('No sound? Check that your phone is not set to silent.').classes('quiet touch-only')
        if lan_link:
            _invitation(lan_link)


def _invitation(address: str) -> None:
    with html.div().classes('invitation').props('data-testid=invitation'):
        qr_code(address, 'QR code of the link').props('width=132 height=132')
        with html.div():
            html.h3('Invite your network')
            ui.label('Others on the same Wi-Fi can scan this, or open:').classes('quiet')
            ui.label(address).classes('selectable').props('translate=no')
