"""The host's controls. They are shown only to the host, and the service checks that again."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from engine.party.party import Party, Seat
from engine.party.rivals import RIVALS
from engine.party.round import LENGTHS
from engine.party.scene import Scene
from engine.service.hosting import Hosting
from ui.party.ranking import isolated
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask, sheet
from ui.shell.state import Section, State, Text, Value, View, bind_visibility
from ui.shell.widgets import Switch, button, named


def part_while(build: Callable[[], object], showing: State[Scene], when: Callable[[Scene], bool]) -> None:
    """Elements that exist only while a condition holds, so that a guest's page holds none of the host's."""
    Section[bool](lambda _: build()).classes('party-part').bind_from(showing, when)


class Guests(View[tuple[Seat, ...]]):
    """Each guest, with a button that removes them. A row stays where it is while others arrive."""

    def __init__(self, remove: Callable[[Seat], None]) -> None:
        super().__init__('ul')
        self.classes('party-guests')
        self._remove = remove
        self._rows: dict[Seat, ui.element] = {}

    def draw(self, shown: tuple[Seat, ...]) -> None:
        for seat in self._rows.keys() - set(shown):
            self._rows.pop(seat).delete()
        for seat in shown:
            if seat not in self._rows:
                with self, html.li().classes('party-row') as self._rows[seat]:
                    html.span(seat.name).props('translate=no dir=auto')
                    named(button('Remove', partial(self._remove, seat)), f'Remove {seat.name}')


class HostControls:
    """Builds the host's buttons wherever a page wants them."""

    def __init__(self, frame: PageFrame, hosting: Hosting, showing: State[Scene]) -> None:
        self._frame = frame
        self._hosting = hosting
        self._showing = showing

    def start_button(self) -> ui.element:
        start = button('', partial(self._do, self._hosting.start_round)).classes('primary party-start')
        start.bind_from(self._showing, lambda scene: 'Next round' if scene.party.round else 'Start')
        return start.props('data-testid=start')

    def take_over_button(self) -> ui.element:
        return (
            button('Take over', partial(self._do, self._hosting.take_over))
            .classes('primary')
            .props('data-testid=take-over')
        )

    def settings(self) -> None:
        hosting, player = self._hosting, self._frame.player
        lengths = {minutes: f'{minutes} min' for minutes in LENGTHS}
        self._switch('Round', lengths, hosting.set_minutes, lambda party: party.minutes)
        roles = {True: 'Play too', False: 'Only run the screen'}
        self._switch('You', roles, hosting.set_playing, lambda party: party.seat_of(player) in party.players)
        rivals = Switch('Simulated rivals', {strength: strength.title() for strength in RIVALS}, self._toggle_rival)
        rivals.bind_from(self._showing, lambda scene: frozenset(scene.party.rivals))

    def open_players(self) -> None:
        def guests(scene: Scene) -> tuple[Seat, ...]:
            return tuple(seat for seat in scene.party.players if seat.number != scene.party.host)

        with sheet('Players'):
            door = {False: 'Open', True: 'Locked'}
            self._switch('To new players', door, self._hosting.set_locked, lambda party: party.locked)
            Guests(self._ask_to_remove).bind_from(self._showing, guests)
            bind_visibility(
                Text('No guest has joined yet.').classes('quiet'), self._showing, lambda scene: not guests(scene)
            )

    def ask_to_end(self) -> None:
        detail = 'Nobody can join or play in it again. Those who are in it keep the standings.'
        ask('Close this party?', detail, 'Close the party', partial(self._do, self._hosting.end))

    def _ask_to_remove(self, seat: Seat) -> None:
        remove = partial(self._do, self._hosting.remove, seat.number)
        detail = 'They lose their points, and that browser cannot join again.'
        ask(f'Remove {isolated(seat.name)}?', detail, 'Remove', remove)

    def _switch(
        self, label: str, options: dict[Value, str], action: Callable[..., Party], current: Callable[[Party], Value]
    ) -> None:
        Switch(label, options, partial(self._do, action)).bind_from(self._showing, lambda scene: current(scene.party))

    async def _toggle_rival(self, strength: str) -> None:
        await self._do(self._hosting.set_rival, strength, strength not in self._showing.value.party.rivals)

    async def _do(self, action: Callable[..., Party], *arguments: object) -> None:
        """The change comes back to this page as it does to all the others."""
        await in_thread(action, self._frame.player, self._showing.value.party.code, *arguments)
