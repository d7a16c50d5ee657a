"""The host's controls. They are shown only to the host, and the service checks that again."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from nicegui import html, ui

from engine.calendar import day_at
from engine.party.hosting import Hosting, take_over_refusal
from engine.party.mode import LENGTHS
from engine.party.rules import PLANS, Party, Phase
from engine.party.scene import Scene
from engine.party.service import MAX_SEATS
from ui import paths
from ui.party.guests import Guests, guests_of
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.names import friendly_names, shown_name
from ui.shell.sheets import ask, sheet
from ui.shell.state import Section, State, Text, Value, bind_visibility
from ui.shell.widgets import Switch, button


def part_while(build: Callable[[], object], showing: State[Scene], when: Callable[[Scene], bool]) -> None:
    """Elements that exist only while a condition holds, so that a guest's page holds none of the host's."""
    Section[bool](lambda _: build()).classes('party-part').bind_from(showing, when)


class HostControls:
    """Builds the host's buttons wherever a page wants them."""

    def __init__(
        self, frame: PageFrame, hosting: Hosting, showing: State[Scene], *, is_on_big_screen: bool = False
    ) -> None:
        self._is_on_big_screen = is_on_big_screen
        self._frame = frame
        self._t = frame.t
        self._hosting = hosting
        self._showing = showing
        self.page: ui.element | None = None
        """It takes the keyboard's focus from a button that goes when it is pressed."""

    def hosts(self, scene: Scene) -> bool:
        return scene.phase is not Phase.CLOSED and scene.party.is_host(self._frame.player) and not self.is_alone(scene)

    def is_alone(self, scene: Scene) -> bool:
        """Whether the viewer is racing the computer, and so has nobody to host and none of these controls."""
        return scene.party.against_computer and scene.party.is_founder(self._frame.player)

    def has_controls(self, scene: Scene) -> bool:
        party, player = scene.party, self._frame.player
        return (party.is_host(player) or party.is_founder(player)) and not self.is_alone(scene)

    def is_in_charge(self, scene: Scene) -> bool:
        return self.hosts(scene) and not scene.party.host_stands_in

    def may_start(self, scene: Scene) -> bool:
        """Whether the viewer may start a round or, once the party is over, a new game."""
        party, player = scene.party, self._frame.player
        if self.is_alone(scene):
            return False
        if scene.is_over:
            return party.may_download(player) and not party.closed_by_operator
        return party.is_host(player) and not scene.phase.is_racing

    def may_reopen(self, scene: Scene) -> bool:
        """Not offered before the first round, when the start button has the same effect."""
        return scene.phase is Phase.CLOSED and self.may_start(scene) and bool(scene.party.rounds)

    def may_step_off(self, scene: Scene) -> bool:
        seat = scene.party.seat_of(self._frame.player)
        return bool(seat and self._keeps_results(scene) and any(one.who == seat.number for one in scene.standings))

    def may_take_over(self, scene: Scene) -> bool:
        may = take_over_refusal(scene.party, self._frame.player, scene.host_is_gone) is None
        return may and scene.phase is not Phase.CLOSED and not self.hosts(scene) and not self.is_alone(scene)

    def has_results(self, scene: Scene) -> bool:
        has_ended_round = len(scene.party.all_rounds) > scene.phase.is_racing
        return has_ended_round and self._keeps_results(scene)

    def _keeps_results(self, scene: Scene) -> bool:
        return scene.party.may_download(self._frame.player) and not self.is_alone(scene)

    def has_earlier_games(self, scene: Scene) -> bool:
        has_ended_round = len(scene.party.rounds) > scene.phase.is_racing
        return self.has_results(scene) and len(scene.party.earlier_games) + has_ended_round > 1

    def start_button(self) -> ui.element:
        """Once the party is over, it begins another with the same people."""
        start = button('', self._start).classes('primary party-start').bind_from(self._showing, self._start_words)
        return start.props('data-testid=start')

    def end_round_button(self) -> ui.element:
        t, end = self._t, partial(self._do_and_refocus, self._hosting.end_round)
        question = t('End this round?'), t('It ends now for everyone, at the scores that they have.')
        control = button(t('End round'), lambda: ask(*question, t('End round'), end, no=t('Keep playing')))
        return control.props('data-testid=end-round')

    def ask_to_end_race(self) -> None:
        t, end = self._t, partial(self._do_and_refocus, self._hosting.end_round)
        ask(t('End this race?'), t('You keep the points that you have.'), t('End the race'), end, no=t('Keep playing'))

    def results_link(self) -> None:
        link = ui.link(self._t('Download results'), paths.party_workbook(self._showing.value.party.code), new_tab=True)
        link.classes('button').props('download data-testid=results')

    def earlier_games_button(self) -> None:
        def list_games() -> None:
            party = self._showing.value.party
            with sheet(t('Earlier games')):
                for number, rounds in enumerate(party.earlier_games, 1):
                    ui.label(t.day(day_at(rounds[0].opens))).classes('quiet').props('data-testid=game-day')
                    address = paths.party_workbook(party.code, number)
                    link = ui.link(t('Download the results of game {number}', number=number), address, new_tab=True)
                    link.classes('button').props('download')

        t = self._t
        button(t('Earlier games'), list_games).props('data-testid=earlier-games')

    def reopen_button(self) -> None:
        button(self._t('Open the party again'), partial(self._do, self._hosting.reopen)).props('data-testid=reopen')

    def step_off_button(self) -> None:
        step_off = partial(self._do, self._hosting.set_playing, False)
        button(self._t('Take me off the podium'), step_off).props('data-testid=step-off')

    def take_over_words(self, scene: Scene) -> str:
        t, host = self._t, scene.party.host_seat
        if host and scene.party.is_founder(self._frame.player):
            return t('{name} is the host now.', name=t.name(shown_name(t, host.name)))
        return t('The host has been gone for a minute.')

    def add_take_over(self) -> None:
        t, is_founder = self._t, self._showing.value.party.is_founder(self._frame.player)
        Text().props('role=status').bind_from(self._showing, self.take_over_words)
        label = t('Be the host again') if is_founder else t('Become the host')
        take_over = partial(self._do_and_refocus, self._hosting.take_over)
        button(label, take_over).classes('primary').props('data-testid=take-over')

    def open_controls(self) -> None:
        """Every control in one place, for the big screen and for a phone during a round."""

        def add_controls() -> None:
            self.settings()
            self._add_players()
            with html.div().classes('actions'):
                part_while(self.results_link, self._showing, self.has_results)
                part_while(self.earlier_games_button, self._showing, self.has_earlier_games)
                button(self._t('Close party'), self.ask_to_end)

        with sheet(self._t('Host controls')):
            part_while(self.add_take_over, self._showing, self.may_take_over)
            if not self._is_on_big_screen:
                part_while(self.end_round_button, self._showing, self.may_end_round)
            part_while(add_controls, self._showing, self.is_in_charge)

    def may_end_round(self, scene: Scene) -> bool:
        return scene.phase.is_racing and self.hosts(scene)

    def settings(self) -> None:
        t, hosting, player = self._t, self._hosting, self._frame.player
        lengths = {minutes: t.duration(timedelta(minutes=minutes)) for minutes in LENGTHS}
        self._switch(t('Round length'), lengths, hosting.set_minutes, lambda party: party.minutes)
        plans = {rounds: t.number(rounds) if rounds else t('No limit') for rounds in PLANS}
        self._switch(t('Rounds'), plans, hosting.set_planned_rounds, lambda party: party.planned_rounds)
        # Translators: The two answers to "Are you playing too?", which the host is asked.
        roles = {True: t('I’m playing'), False: t('I’m only hosting')}
        self._switch(
            t('Are you playing too?'), roles, hosting.set_playing, lambda party: party.seat_of(player) in party.players
        )
        strengths = {'easy': t('Easy'), 'medium': t('Medium'), 'hard': t('Hard')}
        rivals = Switch(t('Computer players'), strengths, self._toggle_rival)
        rivals.bind_from(self._showing, lambda scene: frozenset(scene.party.rivals))

    def open_players(self) -> None:
        with sheet(self._t('Players')):
            part_while(self._add_players, self._showing, self.is_in_charge)

    def ask_to_end(self) -> None:
        t = self._t
        detail = t('Any round ends now, and everyone sees the final results.')
        ask(t('Close this party?'), detail, t('Close party'), partial(self._do, self._hosting.end))

    def _add_players(self) -> None:
        t = self._t
        door = {False: t.within('a party', 'Open'), True: t.within('a party', 'Locked')}
        # Translators: Over the switch that lets more people join, or locks them out.
        self._switch(t('For new players'), door, self._hosting.set_locked, lambda party: party.locked)
        Guests(self._hosting, self._do).bind_from(self._showing, guests_of)
        nobody = ui.label(t('No guests have joined yet.')).classes('quiet')
        bind_visibility(nobody, self._showing, lambda scene: not guests_of(scene))
        is_asking = State(False)
        renaming = Section[tuple[bool]](partial(self._add_renaming_all, is_asking)).bind_from(
            is_asking, lambda asks: (asks,)
        )
        bind_visibility(renaming, self._showing, lambda scene: bool(guests_of(scene)))

    def _add_renaming_all(self, is_asking: State[bool], _: object) -> None:
        """It asks for confirmation inside the dialog, so that the controls stay open."""

        def set_asking(asks: bool) -> None:
            is_asking.value = asks

        async def rename() -> None:
            await self._do(self._hosting.rename_all, friendly_names(t, MAX_SEATS))
            set_asking(False)

        t = self._t
        if not is_asking.value:
            button(t('Give everyone animal names'), partial(set_asking, True)).props('data-testid=rename-all')
            return
        with html.div().classes('party-question'):
            ui.label(t('Each guest gets a new name for this party only.'))
            with html.div().classes('actions'):
                browser.focus(button(t('Cancel'), partial(set_asking, False)))
                button(t('Rename'), rename).classes('primary').props('data-testid=confirm')

    def _start_words(self, scene: Scene) -> str:
        if scene.is_over:
            return self._t('Play again with the same people')
        return self._t('Next round') if scene.party.round else self._t('Start')

    def _start(self) -> object:
        t = self._t
        if not self._showing.value.is_over:
            return self._do(self._hosting.start_round)
        detail = t('Everyone starts again with no points. The results so far are kept.')
        ask(t('Play again with the same people'), detail, t('Play again'), partial(self._do, self._hosting.play_again))
        return None

    def _switch(
        self, label: str, options: dict[Value, str], action: Callable[..., Party], current: Callable[[Party], Value]
    ) -> None:
        Switch(label, options, partial(self._do, action)).bind_from(self._showing, lambda scene: current(scene.party))

    async def _toggle_rival(self, strength: str) -> None:
        await self._do(self._hosting.set_rival, strength, strength not in self._showing.value.party.rivals)

    async def _do_and_refocus(self, action: Callable[..., Party]) -> None:
        await self._do(action)
        if self.page:
            browser.focus(self.page)

    async def _do(self, action: Callable[..., Party], *arguments: object) -> None:
        """Run a host's action. This page hears of the change through the channel, like any other."""
        await in_thread(action, self._frame.player, self._showing.value.party.code, *arguments)
