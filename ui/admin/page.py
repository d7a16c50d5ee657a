"""The operator's page: the site's health and figures, and moderating names, groups and parties."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial

from nicegui import app, html, ui

from engine.admin.service import PlayerName, SiteState, names_in
from engine.errors import NotFoundError
from engine.party.rules import Party
from engine.services import Services
from ui.language import ENGLISH
from ui.server.http.identity import device_of
from ui.server.runtime.following import Follower
from ui.server.runtime.threads import in_thread, store_is_failing
from ui.shell.chart import Chart, history_chart
from ui.shell.form import Form
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.state import Section, State, Text
from ui.shell.widgets import button, named
from ui.version import __version__

REFRESH_SECONDS = 15
SEARCH = 'data-testid=group-search autocomplete=off dir=auto'

Action = Callable[[], Awaitable[None]]


class AdminPage:
    """Reads the store again every few seconds, and after each action."""

    def __init__(self, frame: PageFrame, services: Services, start: SiteState) -> None:
        self._admin = services.admin
        self._device = device_of(frame.client)
        self._store = 'SQLite' if services.database.is_sqlite else 'PostgreSQL'
        self._state = state = State(start)
        self._search = ''
        self._unfolded: set[str] = set()
        frame.set_title('Operator')
        with html.div().classes('page wide').props('lang=en dir=ltr data-testid=admin'):
            html.h1('Operator')
            self._health = Text(self._health_words()).props('data-testid=health')
            with html.div().classes('card-grid'):
                with self._card('The block game, day by day'):
                    history_chart(ENGLISH).bind_from(state, _players_chart)
                    history_chart(ENGLISH).bind_from(state, _games_chart)
                self._list('Reported names', 'reported', self._show_reported, lambda now: now.reported)
                self._list('Hidden', 'hidden', self._show_hidden, _all_hidden)
                self._list('Open parties', 'parties', self._show_parties, lambda now: _party_lines(now.parties))
                with self._card('Groups').props('data-testid=groups'):
                    Form('The start of a name, or a link', SEARCH, 'Find', 'find-group', self._find)
                    self._heading = Text('The newest').classes('quiet')
                    self._lines(self._show_groups, lambda now: now.groups)
                self._list('Today’s leaderboard', 'entries', self._show_entries, lambda now: now.entries)
                self._list('Log', 'log', self._show_log, lambda now: now.log)
        Follower(services.channel, [], self._read, page=frame.client, check=REFRESH_SECONDS)

    async def _read(self) -> None:
        try:
            self._state.value = await in_thread(self._admin.read, self._device, self._search)
        except NotFoundError:  # this browser is no longer an operator
            ui.navigate.reload()
        finally:
            self._health.text = self._health_words()

    async def _find(self, typed: str) -> None:
        self._search = typed.strip()
        await self._read()
        self._heading.text = 'Found' if self._search else 'The newest'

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
            self._lines(show, part)

    def _lines(self, show: Callable[[], None], part: Callable[[SiteState], object]) -> None:
        Section[object](lambda _: show(), 'ul').classes('people').bind_from(self._state, part)
        Text().classes('quiet').bind_from(self._state, lambda now: '' if part(now) else 'None')

    def _show_reported(self) -> None:
        for entry in self._state.value.reported:
            facts = f'Entry {entry.id} · {entry.day} · {entry.score:,} points · Reports: {entry.reports}'
            dismiss = self._action(self._admin.dismiss_reports, entry.id)
            _line(entry.name, facts, self._hidings(entry.id) | {'Dismiss': dismiss})

    def _show_entries(self) -> None:
        for entry in self._state.value.entries:
            hidings = self._hidings(entry.id)
            if not entry.name:
                del hidings['Hide name']
            _line(entry.name or 'Its name is hidden', f'Entry {entry.id} · {entry.score:,} points', hidings)

    def _hidings(self, entry_id: int) -> dict[str, Action]:
        return {f'Hide {part}': self._action(self._admin.hide, entry_id, part) for part in ('name', 'entry')}

    def _show_hidden(self) -> None:
        state, admin = self._state.value, self._admin
        for entry in state.hidden_entries:
            facts = f'Entry {entry.id} · {entry.day} · The whole entry is hidden.'
            _line(entry.name, facts, {'Undo': self._action(admin.hide, entry.id, 'nothing')})
        for one in state.hidden_names:
            facts = f'{one.place.capitalize()} · The name is hidden.'
            _line(one.name, facts, {'Undo': self._action(admin.put_back_name, one)})
        for group in state.hidden_groups:
            facts = f'Group {group.id} · The name is hidden.'
            _line(group.name, facts, {'Undo': self._action(admin.put_back_group_name, group)})

    def _show_groups(self) -> None:
        for group in self._state.value.groups:
            hide = {'Hide name': self._action(self._admin.hide_group_name, group.id)} if group.name else {}
            with _line(group.name or 'Its name is hidden', f'Group {group.id}', hide):
                self._people(f'group {group.id}', group.people)

    def _show_parties(self) -> None:
        for code, facts, people in _party_lines(self._state.value.parties):
            close, detail = self._action(self._admin.close_party, code), 'It ends for everyone, and cannot be reopened.'
            with html.li():
                html.span(code)
                button('Close party', partial(ask, f'Close party {code}?', detail, 'Close party', close))
                html.small(facts).classes('quiet')
                self._people(f'party {code}', people)

    def _people(self, where: str, people: list[PlayerName]) -> None:
        """Built only when asked for, since a hundred parties hold thousands of names."""

        def show(is_unfolded: bool) -> None:
            for one in people if is_unfolded else ():
                _line(one.name, '', {'Hide name': self._action(self._admin.hide_name, one)})

        def fold() -> None:
            self._unfolded ^= {where}
            unfolded.value = where in self._unfolded
            toggle.props['aria-expanded'] = str(unfolded.value).lower()

        if people:
            unfolded = State(where in self._unfolded)
            toggle = named(button(f'Names ({len(people)})', fold), f'Names ({len(people)}) in {where}')
            toggle.classes('admin-fold').props['aria-expanded'] = str(unfolded.value).lower()
            Section[bool](show, 'ul').classes('people admin-names').bind_from(unfolded, lambda now: now)

    def _show_log(self) -> None:
        for line in self._state.value.log:
            with html.li():
                html.span(f'Operator {line.operator} {line.action}')
                html.small(f'{datetime.fromtimestamp(line.at, UTC):%Y-%m-%d %H:%M} UTC').classes('quiet')

    def _action(self, action: Callable[..., None], *arguments: object) -> Action:
        async def do() -> None:
            await in_thread(action, self._device, *arguments)
            await self._read()

        return do


def _line(name: str, facts: str, actions: dict[str, Action]) -> ui.element:
    line: ui.element = html.li()
    with line:
        html.bdi(name)
        for label, action in actions.items():
            named(button(label, action), f'{label}: {name}')
        if facts:
            html.small(facts).classes('quiet')
    return line


def _all_hidden(state: SiteState) -> list[object]:
    return [*state.hidden_entries, *state.hidden_names, *state.hidden_groups]


def _players_chart(state: SiteState) -> Chart:
    return Chart('Players', [(day.day, day.players) for day in state.activity])


def _games_chart(state: SiteState) -> Chart:
    return Chart('Games', [(day.day, day.games) for day in state.activity])


def _party_lines(parties: list[Party]) -> list[tuple[str, str, list[PlayerName]]]:
    return sorted(
        (party.code, f'Players: {len(party.players)} · Rounds: {len(party.rounds)}', names_in(party))
        for party in parties
    )
