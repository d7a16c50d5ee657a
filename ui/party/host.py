"""The host's controls. They are shown only to the host, and the service checks that again."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from nicegui import html, ui

from engine.party.party import Party, Seat
from engine.party.round import LENGTHS
from engine.party.scene import Scene
from engine.service.hosting import Hosting
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask, sheet
from ui.shell.state import Section, State, Value, View, bind_visibility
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
                    html.bdi(seat.name).props('translate=no')
                    remove = button(self.t('Remove'), partial(self._remove, seat))
                    named(remove, self.t('Remove {name}', name=self.t.name(seat.name)))


class HostControls:
    """Builds the host's buttons wherever a page wants them."""

    def __init__(self, frame: PageFrame, hosting: Hosting, showing: State[Scene]) -> None:
        self._frame = frame
        self._t = frame.t
        self._hosting = hosting
        self._showing = showing

    def start_button(self) -> ui.element:
        start = button('', partial(self._do, self._hosting.start_round)).classes('primary party-start')
        start.bind_from(self._showing, lambda scene: self._t('Next round') if scene.party.round else self._t('Start'))
        return start.props('data-testid=start')

    def take_over_button(self) -> ui.element:
        take_over = button(self._t('Become the host'), partial(self._do, self._hosting.take_over))
        return take_over.classes('primary').props('data-testid=take-over')

    def settings(self) -> None:
        t, hosting, player = self._t, self._hosting, self._frame.player
        lengths = {minutes: t.duration(timedelta(minutes=minutes)) for minutes in LENGTHS}
        self._switch(t('Round length'), lengths, hosting.set_minutes, lambda party: party.minutes)
        # Translators: The two answers to "Are you playing too?", which the host is asked.
        roles = {True: t('I’m playing'), False: t('I’m only hosting')}
        self._switch(
            t('Are you playing too?'), roles, hosting.set_playing, lambda party: party.seat_of(player) in party.players
        )
        strengths = {'easy': t('Easy'), 'medium': t('Medium'), 'hard': t('Hard')}
        rivals = Switch(t('Computer players'), strengths, self._toggle_rival)
        rivals.bind_from(self._showing, lambda scene: frozenset(scene.party.rivals))

    def open_players(self) -> None:
        def guests(scene: Scene) -> tuple[Seat, ...]:
            return tuple(seat for seat in scene.party.players if seat.number != scene.party.host)

        t = self._t
        with sheet(t('Players')):
            door = {False: t.within('a party', 'Open'), True: t.within('a party', 'Locked')}
            self._switch(t('For new players'), door, self._hosting.set_locked, lambda party: party.locked)
            Guests(self._ask_to_remove).bind_from(self._showing, guests)
            nobody = ui.label(t('No guests have joined yet.')).classes('quiet')
            bind_visibility(nobody, self._showing, lambda scene: not guests(scene))

    def ask_to_end(self) -> None:
        t = self._t
        detail = t('Nobody can join it or play in it again. Its players can still see the scores.')
        ask(t('Close this party?'), detail, t('Close party'), partial(self._do, self._hosting.end))

    def _ask_to_remove(self, seat: Seat) -> None:
        t, remove = self._t, partial(self._do, self._hosting.remove, seat.number)
        detail = t('They will lose their points, and can’t join again from that device.')
        ask(t('Remove {name}?', name=t.name(seat.name)), detail, t('Remove'), remove)

    def _switch(
        self, label: str, options: dict[Value, str], action: Callable[..., Party], current: Callable[[Party], Value]
    ) -> None:
        Switch(label, options, partial(self._do, action)).bind_from(self._showing, lambda scene: current(scene.party))

    async def _toggle_rival(self, strength: str) -> None:
        await self._do(self._hosting.set_rival, strength, strength not in self._showing.value.party.rivals)

    async def _do(self, action: Callable[..., Party], *arguments: object) -> None:
        """The change comes back to this page as it does to all the others."""
        await in_thread(action, self._frame.player, self._showing.value.party.code, *arguments)
