"""The operator's page: how the site is, and what can be done about a name or a party."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from nicegui import app, html, ui

from engine.party.party import Party
from engine.service.admin import Hiding, SiteState
from engine.service.errors import NotFoundError
from engine.service.services import Services
from ui.language import ENGLISH
from ui.server.following import Follower
from ui.server.identity import device_of
from ui.server.threads import in_thread, store_is_failing
from ui.shell.chart import Chart, history_chart
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.state import Section, State, Text
from ui.shell.widgets import button, named
from ui.version import __version__

REFRESH_SECONDS = 15


class AdminPage:
    """It reads again every few seconds, and after each action."""

    def __init__(self, frame: PageFrame, services: Services, start: SiteState) -> None:
        self._admin = services.admin
        self._device = device_of(frame.client)
        self._store = 'SQLite' if services.database.is_sqlite else 'PostgreSQL'
        self._state = state = State(start)
        frame.set_title('Operator')
        with html.div().classes('page wide').props('lang=en dir=ltr data-testid=admin'):
            html.h1('Operator')
            self._health = Text(self._health_words()).props('data-testid=health')
            with html.div().classes('card-grid'):
                with self._card('The 8×8 game, day by day'):
                    history_chart(ENGLISH).bind_from(state, _players_chart)
                    history_chart(ENGLISH).bind_from(state, _games_chart)
                self._list('Reported names', 'reported', self._show_reported, lambda now: now.reported)
                self._list('Hidden', 'hidden', self._show_hidden, lambda now: now.hidden)
                self._list('Open parties', 'parties', self._show_parties, lambda now: _party_lines(now.parties))
                self._list('Today’s leaderboard', 'entries', self._show_entries, lambda now: now.entries)
                self._list('Log', 'log', self._show_log, lambda now: now.log)
        Follower(services.channel, [], self._read, page=frame.client, check=REFRESH_SECONDS)

    async def _read(self) -> None:
        try:
            self._state.value = await in_thread(self._admin.read, self._device)
        except NotFoundError:  # it has been revoked
            ui.navigate.reload()
        finally:
            self._health.text = self._health_words()

    def _health_words(self) -> str:
        state, pages = self._state.value, sum(page.has_socket_connection for page in app.clients())
        health = 'is FAILING' if store_is_failing() else 'answers'
        return (
            f'Eightfold {__version__} · {self._store} {health}, and holds {state.size / 1e6:,.1f} MB'
            f' · Open pages on this instance: {pages:,} · Open parties: {len(state.parties):,}'
        )

    def _card(self, title: str) -> ui.element:
        card: ui.element = html.section().classes('card')
        with card:
            html.h2(title)
        return card

    def _list(self, title: str, test_id: str, show: Callable[[], None], part: Callable[[SiteState], object]) -> None:
        with self._card(title).props(f'data-testid={test_id}'):
            Section[object](lambda _: show(), 'ul').classes('people').bind_from(self._state, part)
            Text().classes('quiet').bind_from(self._state, lambda now: '' if part(now) else 'None')

    def _show_reported(self) -> None:
        for entry in self._state.value.reported:
            facts = f'Entry {entry.id} · {entry.day} · {entry.score:,} points · Reports: {entry.reports}'
            self._entry(entry.id, entry.name, facts, {'Hide name': 'name', 'Hide entry': 'entry'})

    def _show_entries(self) -> None:
        for entry in self._state.value.entries:
            facts = f'Entry {entry.id} · {entry.score:,} points'
            self._entry(entry.id, entry.name, facts, {'Hide name': 'name', 'Hide entry': 'entry'})

    def _show_hidden(self) -> None:
        for entry in self._state.value.hidden:
            facts = f'Entry {entry.id} · {entry.day} · The {"whole entry" if entry.removed else "name"} is hidden.'
            self._entry(entry.id, entry.name, facts, {'Undo': 'nothing'})

    def _entry(self, entry_id: int, name: str, facts: str, actions: dict[str, Hiding]) -> None:
        with html.li():
            html.bdi(name)
            for label, part in actions.items():
                named(button(label, partial(self._do, self._admin.hide, entry_id, part)), f'{label}: {name}')
            html.small(facts).classes('quiet')

    def _show_parties(self) -> None:
        for code, facts in _party_lines(self._state.value.parties):
            close, detail = (
                partial(self._do, self._admin.close_party, code),
                'It ends for everyone, and cannot be reopened.',
            )
            with html.li():
                html.span(code)
                button('Close party', partial(ask, f'Close party {code}?', detail, 'Close party', close))
                html.small(facts).classes('quiet')

    def _show_log(self) -> None:
        for line in self._state.value.log:
            with html.li():
                html.span(f'Operator {line.operator} {line.action}')
                html.small(f'{datetime.fromtimestamp(line.at, UTC):%Y-%m-%d %H:%M} UTC').classes('quiet')

    async def _do(self, action: Callable[..., None], *arguments: object) -> None:
        await in_thread(action, self._device, *arguments)
        await self._read()


def _players_chart(state: SiteState) -> Chart:
    return Chart('Players', [(day.day, day.players) for day in state.activity])


def _games_chart(state: SiteState) -> Chart:
    return Chart('Games', [(day.day, day.games) for day in state.activity])


def _party_lines(parties: list[Party]) -> list[tuple[str, str]]:
    return sorted((party.code, f'Players: {len(party.players)} · Rounds: {len(party.rounds)}') for party in parties)
