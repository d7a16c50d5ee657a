"""The big screen: the invitation while people arrive, then the race, then the podium."""

from nicegui import html, ui

from engine.party.hosting import Hosting, closed_refusal
from engine.party.mode import COUNTDOWN_SECONDS
from engine.party.rules import Phase
from engine.party.scene import Scene
from ui.language import Translator
from ui.language.refusals import refusal_words
from ui.party.boards import PlayerBoards, layout_of
from ui.party.clock import Clock, TimeLeft, time_in_round
from ui.party.entrance import ONLY_THIS_MACHINE, big_code, party_qr_code, where_to_type
from ui.party.host import HostControls, part_while
from ui.party.race import HOW_TO_PLAY, players_words, round_words
from ui.party.ranking import Listing, Ranking, podium
from ui.party.watch import WatchedParty
from ui.shell.frame import PageFrame
from ui.shell.state import State, Text, bind_visibility
from ui.shell.widgets import button, set_flag

LEADERS = 8


class BigScreen:
    """Anybody with the code may open it. On the host's own browser it also has the host's controls."""

    def __init__(self, frame: PageFrame, hosting: Hosting, watched: WatchedParty) -> None:
        self._frame = frame
        self._t = t = frame.t
        self._watched = watched
        self._showing = showing = State(watched.scene)
        self._host = HostControls(frame, hosting, showing, is_on_big_screen=True)
        self._is_stale = False
        code = watched.scene.party.code
        with html.div().classes('big-screen').props('tabindex=-1') as self._root:
            self._host.page = self._root
            self._add_invitation(code)
            Text(tag='h1').classes('screen-title').bind_from(showing, lambda scene: _title(t, scene))
            clock = Clock().classes('screen-clock').bind_from(showing, lambda scene: time_in_round(scene, watched.now))
            clock.time.props('data-testid=time')
            with html.div().classes('screen-results'):
                podium(t, showing)
                Ranking(t('All rounds'), 'standings').bind_from(showing, _leaders)
            self._boards = PlayerBoards()
            with html.div().classes('screen-count') as count:
                Clock(str).classes('party-count').bind_from(showing, _countdown).time.props('data-testid=count')
            bind_visibility(count, showing, lambda scene: scene.phase is Phase.COUNTDOWN)
            with html.div().classes('screen-foot'):
                ui.label(t(HOW_TO_PLAY)).classes('screen-rules')
                part_while(self._add_buttons, showing, self._host.may_start)
            with html.div().classes('screen-controls'):
                part_while(self._host.add_take_over, showing, self._was_taken_over)
                part_while(self._add_round_controls, showing, self._host.may_end_round)
        self._show(watched.scene)
        watched.ticked.subscribe(self._tick)

    def _add_invitation(self, code: str) -> None:
        t, links = self._t, self._frame.links
        with html.div().classes('screen-invitation'):
            party_qr_code(t, links, self._showing.value.party)
            with html.div().classes('screen-address'):
                Text().classes('quiet').bind_from(self._showing, lambda scene: _door_words(t, scene))
                html.strong(where_to_type(links)).props('translate=no')
            big_code(code)
            if links.is_loopback:
                ui.label(t(ONLY_THIS_MACHINE)).classes('screen-warning')

    def _add_buttons(self) -> None:
        with html.div().classes('actions'):
            part_while(self._add_controls_button, self._showing, self._host.is_in_charge)
            part_while(self._host.reopen_button, self._showing, self._host.may_reopen)
            part_while(self._host.step_off_button, self._showing, self._host.may_step_off)
            part_while(
                self._host.results_link, self._showing, lambda scene: scene.is_over and self._host.has_results(scene)
            )
            self._host.start_button()

    def _add_round_controls(self) -> None:
        part_while(self._add_controls_button, self._showing, self._host.is_in_charge)
        self._host.end_round_button()

    def _add_controls_button(self) -> None:
        button(self._t('Host controls'), self._host.open_controls).props('data-testid=host-controls')

    def _was_taken_over(self, scene: Scene) -> bool:
        return scene.party.is_founder(self._frame.player) and self._host.may_take_over(scene)

    def _tick(self) -> None:
        scene, before = self._watched.scene, self._showing.value
        self._show(scene)
        if scene.phase is not before.phase and scene.phase in {Phase.PLAYING, Phase.RESULTS}:
            self._frame.play('clear3' if scene.phase is Phase.PLAYING else 'win')
        if self._is_stale != self._watched.is_stale:
            self._is_stale = self._watched.is_stale
            stale = self._t('We can’t get new scores just now, so these may be old.')
            self._frame.say(stale if self._is_stale else '', stays=True)

    def _show(self, scene: Scene) -> None:
        self._showing.value = scene
        self._boards.show(scene)
        layout = layout_of(scene)
        set_flag(self._root, 'data-final', scene.is_over)
        if (self._root.props.get('data-layout'), self._root.props.get('data-phase')) != (layout, scene.phase):
            self._root.props.update({'data-layout': layout, 'data-phase': scene.phase})


def _title(t: Translator, scene: Scene) -> str:
    if scene.party.closed_by_operator:
        return refusal_words(t, closed_refusal(scene.party))
    if scene.is_over and scene.standings:
        return t('Final results')
    if scene.phase is Phase.CLOSED:
        return t('This party has closed')
    if scene.party.round:
        return round_words(t, scene)
    ready = sum(not entrant.is_away for entrant in scene.entrants)
    return players_words(t, ready) if ready else t('Waiting for players')


def _countdown(scene: Scene) -> TimeLeft | None:
    return TimeLeft(scene.seconds, COUNTDOWN_SECONDS) if scene.phase is Phase.COUNTDOWN else None


def _door_words(t: Translator, scene: Scene) -> str:
    if scene.party.locked:
        return t('The party is locked.')
    # Translators: The site's address is on the line below.
    return t('Join here:') if scene.party.round else t('Scan the QR code, or type the code here:')


def _leaders(scene: Scene) -> Listing:
    return Listing(scene.standings[:LEADERS] if scene.party.rounds[1:] and not scene.is_over else ())
