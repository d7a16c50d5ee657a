"""The frame around every page: the bar, messages, sounds and the browser's settings."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nicegui import Event, html, ui

from engine.service.errors import NotFoundError, RefusedError, StoreError
from ui import paths
from ui.language import translator_of
from ui.language.refusals import refusal_words
from ui.server.addresses import Addresses
from ui.shell import browser, loading
from ui.shell.actions import Actions
from ui.shell.head import add_head
from ui.shell.menu import open_menu
from ui.shell.preferences import Preferences
from ui.shell.state import State, Text
from ui.shell.widgets import icon_button, named, replay_animation

TABS = {'Daily': paths.HOME, 'Free': paths.FREE, 'Words': paths.WORDS, 'Party': paths.PARTIES, 'Drills': paths.DRILLS}

ui.link.default_classes(remove='nicegui-link')  # its blue and its underline are not ours

log = logging.getLogger(__name__)


class PageFrame:
    """Knows whose page this is, and tells them things: by a message, a sound, or their screen reader."""

    def __init__(self, addresses: Addresses, title: str, tab: str | None) -> None:
        self.client = ui.context.client
        self.t = translator_of(self.client)
        self.player: str = self.client.request.state.player
        self.links = addresses.links(self.client.request)
        self.actions = Actions(self.client, self.say)
        self.settings = State(Preferences.read(self.client.request.cookies))
        self.preferences_changed = Event[[]]()
        add_head(title, self.links, self.preferences)
        loading.explain_failures(self.client)

        with html.div().classes('frame') as self.root:
            _bar(tab, lambda: open_menu(self.settings, self._change_setting, addresses.lan_link))
            self._notice = Text().classes('notice').props('role=status data-testid=notice')
            self._voice = Text().classes('unseen').props('aria-live=polite aria-atomic=true data-testid=voice')
        self._has_asked_for_tap = False
        self.root.on('soundlocked', self._ask_for_tap, args=[])
        self.root.on('presslost', self._own_up_to_lost_press, args=[])

    @property
    def preferences(self) -> Preferences:
        return self.settings.value

    def say(self, message: str, *, stays: bool = False) -> None:
        """Show a message. It fades unless it stays, and an empty one clears the last."""
        if message or self._notice.text:
            self._notice.text = message
            self._notice.props.set_bool('data-stays', stays)
        if message:
            replay_animation(self._notice)

    def announce(self, message: str) -> None:
        """Tell a screen reader what the eye has just seen."""
        # A live region speaks only when it changes.
        self._voice.text = f'{message}\u00a0' if message == self._voice.text else message

    def play(self, sound: str | None, buzz: int = 0) -> None:
        """Play a sound, and vibrate for so many milliseconds, as far as the settings allow."""
        if sound and self.preferences.sound:
            browser.play(self.client, sound)
        if buzz and self.preferences.vibration:
            browser.vibrate(self.client, buzz)

    def replace_address(self, path: str) -> None:
        """Change the address without loading it, so that a reload or Back returns to what is on show."""
        with self.client:
            ui.navigate.history.replace(self.links.local(path))

    def prefer(self, **changes: object) -> None:
        self.settings.value = self.preferences.model_copy(update=changes)
        browser.mark(self.client, self.preferences.as_marks())
        for setting in changes:
            browser.set_cookie(self.client, self.preferences.as_cookie(setting))
        self.preferences_changed.emit()

    def _change_setting(self, setting: str, value: object) -> None:
        self.prefer(**{setting: value})
        if setting in {'sound', 'vibration'} and value:
            self.play('clear1', buzz=20)

    def _own_up_to_lost_press(self) -> None:
        self.say('The connection was lost. Please check that your last change is here, and try again if it is not.')

    def _ask_for_tap(self) -> None:
        """To an iPhone a drag is no tap, so somebody who only drags would never hear a thing."""
        if not self._has_asked_for_tap and 'data-stays' not in self._notice.props:
            self._has_asked_for_tap = True
            self.say('Tap the page once to let it play sound.')


def _bar(tab: str | None, on_menu: Callable[[], None]) -> None:
    """`tab` is one of `TABS`, or 'Me'. A narrow screen has no space for that one, so the menu lists it too."""
    with html.header().classes('bar'):
        ui.link('eightfold', paths.HOME).classes('brand').props('aria-label=Eightfold translate=no')
        with named(html.nav().classes('tabs'), 'Games'):
            tabs = {label: ui.link(label, path) for label, path in TABS.items()}
        with html.div().classes('bar-tools'):
            tabs['Me'] = ui.link(target=paths.ME).classes('tool icon-me')
            named(tabs['Me'], 'Me', tooltip=True)
            icon_button('menu', 'Menu', on_menu).props('aria-haspopup=dialog')
    if tab:
        tabs[tab].props('aria-current=page')


@contextmanager
def framed(addresses: Addresses, title: str, tab: str | None = None) -> Iterator[PageFrame]:
    """Build a page inside the frame. If a service refuses or the store fails, the page says so instead."""
    frame = PageFrame(addresses, title, tab)
    with frame.root:
        try:
            yield frame
        except NotFoundError as error:
            _explain(404, 'Nothing here', refusal_words(frame.t, error))
        except RefusedError as error:
            _explain(400, 'This page cannot open', refusal_words(frame.t, error))
        except StoreError as error:
            log.warning('The store failed: %s', error)
            ui.timer(3, ui.navigate.reload, once=True)
            _explain(503, 'Back in a moment', 'The saved games cannot be reached. This page keeps trying by itself.')
    loading.add_outline(frame.root)


def _explain(status: int, heading: str, message: str) -> None:
    ui.status_code(status)
    with html.div().classes('page narrow').props('data-testid=problem'), html.div().classes('card'):
        html.h1(heading)
        ui.label(message)
        with html.div().classes('actions'):
            ui.link('Today’s daily', paths.HOME).classes('button primary')
            ui.link('Free play', paths.FREE).classes('button')
            ui.link('Word blocks', paths.WORDS).classes('button')
