"""The menu: the other pages, the settings, and on a LAN the link to share."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from nicegui import html, ui

from ui import paths
from ui.language import Translator, catalogues, later
from ui.server.http.language import LANGUAGE_COOKIE
from ui.shell import browser
from ui.shell.preferences import Preferences
from ui.shell.sheets import current_sheet, sheet
from ui.shell.state import State
from ui.shell.widgets import Switch, named, qr_code

PAGES = {
    later('Me: history and devices'): paths.ME,
    # Translators: A drill is a small puzzle for training.
    later('Drills'): paths.DRILLS,
    later('Groups'): paths.GROUPS,
    later('Leaderboard'): paths.LEADERBOARD,
    # Translators: The daily puzzle of the game Word blocks.
    later('Daily words'): paths.WORDS_DAILY,
    later('How to play'): paths.RULES,
    # Translators: The page where you set up a board, and the computer finds the best moves.
    later('Solver'): paths.SOLVER,
    later('Privacy'): paths.PRIVACY,
}
ON_OFF: dict[object, str] = {False: later('Off'), True: later('On')}
THEMES: dict[object, str] = {
    # Translators: A colour theme: light or dark, as the device is set.
    'system': later('System'),
    'light': later('Light'),
    'dark': later('Dark'),
}
BLOCK_THEMES: dict[object, str] = {
    # Translators: The names of four sets of colours for the blocks. The last is for colour-blind players.
    'candy': later('Candy'),
    'sea': later('Sea'),
    'forest': later('Forest'),
    'clear': later('Colour-blind'),
}
SETTINGS = {
    'theme': (later('Theme'), THEMES),
    'blocks': (later('Block colours'), BLOCK_THEMES),
    'sound': (later('Sound'), ON_OFF),
    'vibration': (later('Vibration'), ON_OFF),
    # Translators: A setting: whether keys such as 1, 2, 3 and N are keyboard shortcuts.
    'shortcuts': (later('Number and letter keys'), ON_OFF),
    # Translators: A setting: small lines in a grid of letters, where one word ends and the next begins.
    'bars': (later('Bars between words'), ON_OFF),
}
# The settings that act on a part of a page, by that part's class.
SETTINGS_OF_PARTS = {
    'sound-switch': {'sound', 'vibration', 'shortcuts'},
    'squares': {'blocks'},
    'mini': {'blocks'},
    'bars': {'bars'},
}
PARTY_SETTINGS = {'blocks', 'sound', 'vibration'}  # a party calls its players before they have a board


def settings_of(page: ui.element, tab: str | None) -> list[str]:
    """The settings that change something on the page as it is now. The styles hide those that the device lacks."""
    classes = {name for part in page.descendants() for name in part.classes}
    wanted = {'theme'}.union(*(settings for name, settings in SETTINGS_OF_PARTS.items() if name in classes))
    if tab == paths.PARTIES:
        wanted |= PARTY_SETTINGS
    return [setting for setting in SETTINGS if setting in wanted]


def open_menu(
    t: Translator,
    settings: State[Preferences],
    offered: list[str],
    change: Callable[[str, object], None],
    lan_link: str | None,
    *,
    has_news: bool,
) -> None:
    if (current := current_sheet()) and current.value:  # a press that was sent before the dialog covered the button
        return
    with sheet(t('Menu')):
        if has_news:
            ui.link(t('A friend has played your challenge.'), paths.ME).classes('button primary')
        with named(html.nav().classes('menu-links'), t('More pages')):
            for label, path in PAGES.items():
                ui.link(t(label), path).classes('button')
        for setting in offered:
            label, options = SETTINGS[setting]
            names = {value: t(name) for value, name in options.items()}
            switch = Switch(t(label), names, partial(change, setting)).bind_from(settings, attrgetter(setting))
            switch.props['data-setting'] = setting
            if setting == 'sound':  # a browser unlocks sound only inside a tap's own handler
                switch.buttons[True].on('click', js_handler=browser.UNLOCK_SOUND)
                ui.label(t('No sound? Check that your phone is not set to silent.')).classes('quiet touch-only')
        _language_switch(t)
        if lan_link:
            _invitation(t, lan_link)


def _language_switch(t: Translator) -> None:
    """Each language is named in itself, so that anyone can find theirs in a menu that they cannot read."""
    client, languages = ui.context.client, catalogues.LANGUAGES

    def choose(tag: str) -> None:
        browser.set_cookie(client, f'{LANGUAGE_COOKIE}={tag}')
        with client:
            ui.navigate.reload()

    switch = Switch(t('Language'), {tag: languages.name(tag) for tag in languages.tags}, choose)
    switch.props('data-setting=language').draw(t.tag)
    for tag, control in switch.buttons.items():
        control.props(f'lang={tag} translate=no')


def _invitation(t: Translator, address: str) -> None:
    with html.div().classes('invitation').props('data-testid=invitation'):
        qr_code(address, t('QR code of the link')).props('width=132 height=132')
        with html.div():
            html.h3(t('Invite people nearby'))
            ui.label(t('Anyone on the same Wi-Fi can scan this code, or open this link:')).classes('quiet')
            ui.label(address).classes('selectable').props('translate=no dir=ltr')
