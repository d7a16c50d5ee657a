"""The frame around every page: the bar, messages, sounds and the browser's settings."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from nicegui import Event, html, ui

from engine.errors import NotFoundError, RefusedError, StoreError
from ui import paths
from ui.language import Translator, later, translator_of
from ui.language.refusals import refusal_words
from ui.server.http.addresses import Addresses
from ui.server.http.assets import DESCRIPTION
from ui.server.runtime import monitoring
from ui.server.runtime.page_tasks import end_content, ending_with
from ui.shell import browser, loading
from ui.shell.actions import Actions
from ui.shell.head import Picture, Preview, add_head, add_preview
from ui.shell.menu import open_menu, settings_of
from ui.shell.preferences import Preferences
from ui.shell.sheets import current_sheet
from ui.shell.state import State, Text
from ui.shell.widgets import icon_button, named, replay_animation

TABS = {
    # Translators: The five tabs share one line on a small phone, so keep each to about six letters.
    paths.HOME: later('Daily'),
    # Translators: A tab, and the name of the game's 200 levels on their map.
    paths.JOURNEY: later('Journey'),
    # Translators: Also a tab, for free play and drills.
    paths.FREE: later('Play'),
    # Translators: A tab, for the game Word blocks.
    paths.WORDS: later('Words'),
    # Translators: A tab. A party is a race between friends in one room.
    paths.PARTIES: later('Party'),
}

ui.link.default_classes(remove='nicegui-link')  # NiceGUI's class makes links blue and underlined

log = logging.getLogger(__name__)


class PageFrame:
    """Knows whose page this is, and tells them things: by a message, a sound, or their screen reader."""

    def __init__(self, addresses: Addresses, title: str, tab: str | None, *, is_temporary: bool = False) -> None:
        self.client = ui.context.client
        self.t = translator_of(self.client)
        self.player: str = self.client.request.state.player
        self.links = addresses.links(self.client.request)
        self.actions = Actions(self.client, self.say)
        self.settings = State(Preferences.read(self.client.request.cookies))
        self.preferences_changed = Event[[]]()
        add_head(self.t, self.t(title), self.links, self.preferences)
        self.preview = Preview('daily', f'{self.t(title)} · Eightfold', self.t(DESCRIPTION))
        loading.explain_failures(self.client)

        with html.div().classes('frame') as self.root:
            if is_temporary:
                _warn_of_loss(self.t)
            self._tools = _bar(self.t, tab, partial(self._open_menu, tab, addresses.lan_link))
            self._notice = Text().classes('notice').props('role=status data-testid=notice')
            self._voice = Text().classes('unseen').props('aria-live=polite aria-atomic=true data-testid=voice')
        self._has_asked_for_tap = False
        self.root.on('soundlocked', self._ask_for_tap, args=[])
        self.root.on('presslost', self._own_up_to_lost_press, args=[])
        self._lasting = self._parts()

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
        """Have a screen reader say what has just changed on the page."""
        # A live region speaks only when it changes.
        self._voice.text = f'{message}\u00a0' if message == self._voice.text else message

    def play(self, sound: str | None, buzz: int = 0) -> None:
        """Play a sound, and vibrate for so many milliseconds, as far as the settings allow."""
        if sound and self.preferences.sound:
            browser.play(self.client, sound)
        if buzz and self.preferences.vibration:
            browser.vibrate(self.client, buzz)

    def mark_news(self) -> None:
        """Put a dot on the controls that lead to Me, where a friend's new result in a challenge is waiting."""
        self._tools.props('data-news')
        for tool in self._tools:
            tool.props['aria-description'] = self.t('A friend has played your challenge.')

    def set_title(self, title: str) -> None:
        """For a title with a number or a name in it, which the route cannot give."""
        with self.client:
            ui.page_title(f'{title} · Eightfold')

    def set_preview(self, picture: Picture, title: str, description: str = '') -> None:
        """Call it while the page is built, since a chat reads only the first HTML."""
        self.preview = Preview(picture, title, description or self.t(DESCRIPTION))

    def replace_address(self, path: str) -> None:
        """Change the address without loading it, so that a reload or Back returns to what is on show."""
        with self.client:
            ui.navigate.history.replace(self.links.local(path))

    @contextmanager
    def lasting(self) -> Iterator[None]:
        """The elements, followers and subscriptions that the block makes stay when the page moves on."""
        before = self._parts()
        yield
        self._lasting += [part for part in self._parts() if part not in before]

    async def move_on(self, path: str, build: Callable[[], object], *, title: str = '') -> None:
        """Show what `path` names without loading it. Call it last in an action, once all that it needs is read.

        `build` draws the content, as that path's route would. The old content ends as if its page had been closed.
        """
        with ending_with(self.client):  # nothing here waits, so the browser gets the whole change in one update
            end_content(self.client, self._lasting)
            if dialog := current_sheet():
                dialog.discard()
            for element in [one for one in self.root if one not in self._lasting]:
                element.delete()
            self.say('')
            self._voice.text = ''  # a screen reader can still read it, and it is about the old content
            browser.push_address(self.client, self.links.local(path))
            if title:
                self.set_title(title)
            with self.root:
                build()
            for handler in [one for one in self.client.connect_handlers if one not in self._lasting]:
                self.client.safe_invoke(handler)
            self._start_at_heading()

    def _parts(self) -> list[object]:
        return [*self.root, *self.client.delete_handlers, *self.client.connect_handlers]

    def _start_at_heading(self) -> None:
        """The pressed button has gone, so the keyboard and a screen reader need a new place."""
        browser.reveal(self._tools, 'nearest')
        if heading := next((one for one in self.root.descendants() if one.tag == 'h1'), None):
            browser.focus(heading.props('tabindex=-1'))

    def prefer(self, **changes: object) -> None:
        self.settings.value = self.preferences.model_copy(update=changes)
        browser.mark(self.client, self.preferences.as_marks())
        for setting in changes:
            browser.set_cookie(self.client, self.preferences.as_cookie(setting))
        self.preferences_changed.emit()

    def change_setting(self, setting: str, value: object) -> None:
        """As the player chose it. Sound and vibration give a sample when they are switched on."""
        self.prefer(**{setting: value})
        if setting in {'sound', 'vibration'} and value:
            self.play('clear1', buzz=20)

    def _open_menu(self, tab: str | None, lan_link: str | None) -> None:
        offered, has_news = settings_of(self.root, tab), 'data-news' in self._tools.props
        open_menu(self.t, self.settings, offered, self.change_setting, lan_link, has_news=has_news)

    def _own_up_to_lost_press(self) -> None:
        self.say(self.t('The connection was lost. If what you just did is missing, please try it again.'))

    def _ask_for_tap(self) -> None:
        """An iPhone unlocks sound only on a tap, so somebody who only drags would hear nothing."""
        if not self._has_asked_for_tap and 'data-stays' not in self._notice.props:
            self._has_asked_for_tap = True
            self.say(self.t('Tap the page once to let it play sound.'))


def _warn_of_loss(t: Translator) -> None:
    ui.add_head_html('<html data-temporary>')  # the styles then leave a game one line less
    # Translators: It stands above every page, on one line of a small phone.
    ui.label(t('This is a demo. Your games will be lost.')).classes('temporary').props('data-testid=temporary')


def _bar(t: Translator, tab: str | None, on_menu: Callable[[], None]) -> ui.element:
    """`tab` is the path of one of `TABS`, or of Me. A narrow screen has no space for Me, so the menu lists it too."""
    with html.header().classes('bar'):
        ui.link('eightfold', paths.HOME).classes('brand').props('aria-label=Eightfold translate=no')
        with named(html.nav().classes('tabs'), t('Games')):
            tabs = {path: ui.link(t(label), path) for path, label in TABS.items()}
        tools: ui.element = html.div().classes('bar-tools')
        with tools:
            tabs[paths.ME] = ui.link(target=paths.ME).classes('tool icon-me')
            named(tabs[paths.ME], t('Me'), tooltip=True)
            icon_button('menu', t('Menu'), on_menu).props('aria-haspopup=dialog')
    if tab:
        tabs[tab].props('aria-current=page')
    return tools


@contextmanager
def framed(
    addresses: Addresses, title: str, tab: str | None = None, *, is_temporary: bool = False
) -> Iterator[PageFrame]:
    """Build a page inside the frame. If a service refuses or the store fails, the page says so instead.

    `title` is marked with `later`.
    """
    frame = PageFrame(addresses, title, tab, is_temporary=is_temporary)
    t = frame.t
    with frame.root:
        try:
            yield frame
        except RefusedError as error:
            monitoring.REFUSALS.labels(error.reason.name.lower()).inc()
            if isinstance(error, NotFoundError):
                _explain(t, 404, t('Nothing here'), refusal_words(t, error))
            else:
                _explain(t, 400, t('This page cannot open'), refusal_words(t, error))
        except StoreError as error:
            log.warning('The store failed: %s', error)
            ui.timer(3, ui.navigate.reload, once=True)
            _explain(
                t, 503, t('Back in a moment'), t('We can’t reach the saved games just now. This page will keep trying.')
            )
    add_preview(frame.preview, frame.links)
    loading.add_outline(frame.root)


def _explain(t: Translator, status: int, heading: str, message: str) -> None:
    ui.status_code(status)
    with html.div().classes('page narrow').props('data-testid=problem'), html.div().classes('card'):
        html.h1(heading)
        ui.label(message)
        with html.div().classes('actions'):
            ui.link(t('Daily game'), paths.HOME).classes('button primary')
            ui.link(t('Journey'), paths.JOURNEY).classes('button')
            ui.link(t('Free play'), paths.FREE).classes('button')
            ui.link(t('Word blocks'), paths.WORDS).classes('button')
