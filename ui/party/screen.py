"""The big screen: the invitation while people arrive, then the race, then the podium."""

from nicegui import html, ui

from engine.party.party import Phase
from engine.party.scene import Scene
from engine.service.hosting import Hosting
from ui import paths
from ui.party.boards import PlayerBoards
from ui.party.clock import HURRY_SECONDS
from ui.party.host import HostControls, part_while
from ui.party.invitation import ONLY_THIS_MACHINE, big_code, party_qr_code, where_to_type
from ui.party.race import HOW_TO_PLAY
from ui.party.ranking import Listed, Podium, Ranking, clock_words
from ui.party.watch import WatchedParty
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.state import State, Text
from ui.shell.widgets import replay_animation, set_flag

LEADERS = 8
STALE = 'The scores cannot be read just now, so these may be old.'


class BigScreen:
    """Anybody with the code may open it. On the host's own browser it also has the button that starts a round."""

    def __init__(self, frame: PageFrame, hosting: Hosting, watched: WatchedParty) -> None:
        self._frame = frame
        self._watched = watched
        self._showing = showing = State(watched.scene)
        self._host = HostControls(frame, hosting, showing)
        self._is_stale = False
        code = watched.scene.party.code
        with html.div().classes('big-screen') as self._root:
            self._add_invitation(code)
            Text(tag='h1').classes('screen-title').bind_from(showing, _title)
            self._clock = Text().classes('screen-clock').props('data-testid=time role=timer translate=no')
            self._clock.bind_from(showing, _clock)
            with html.div().classes('screen-results'):
                Podium().bind_from(showing, lambda scene: scene.entrants if scene.standings else ())
                Ranking('All rounds', 'standings').bind_from(showing, _leaders)
            self._boards = PlayerBoards()
            self._count = Text().classes('party-count screen-count').props('data-testid=count translate=no')
            with html.div().classes('screen-foot'):
                ui.label(HOW_TO_PLAY).classes('screen-rules')
                part_while(self._add_buttons, showing, self._may_start)
        self._show(watched.scene)
        watched.ticked.subscribe(self._tick)

    def _add_invitation(self, code: str) -> None:
        links = self._frame.links
        with html.div().classes('screen-invitation'):
            party_qr_code(links, self._showing.value.party)
            with html.div().classes('screen-address'):
                Text().classes('quiet').bind_from(self._showing, _door_words)
                html.strong(where_to_type(links)).props('translate=no')
            big_code(code)
            if links.is_loopback:
                ui.label(ONLY_THIS_MACHINE).classes('screen-warning')

    def _add_buttons(self) -> None:
        with html.div().classes('actions'):
            ui.link('Settings', paths.party(self._watched.scene.party.code)).classes('button')
            self._host.start_button()

    def _may_start(self, scene: Scene) -> bool:
        return scene.phase in {Phase.LOBBY, Phase.RESULTS} and scene.party.is_host(self._frame.player)

    def _tick(self) -> None:
        scene, before = self._watched.scene, self._showing.value
        self._show(scene)
        if scene.phase is not before.phase and scene.phase in {Phase.PLAYING, Phase.RESULTS}:
            self._frame.play('clear3' if scene.phase is Phase.PLAYING else 'win')
        if self._is_stale != self._watched.is_stale:
            self._is_stale = self._watched.is_stale
            self._frame.say(STALE if self._is_stale else '', stays=True)

    def _show(self, scene: Scene) -> None:
        self._showing.value = scene
        self._boards.show(scene)
        layout = 'race' if scene.phase.is_racing else 'results' if scene.party.round else 'lobby'
        if (self._root.props.get('data-layout'), self._root.props.get('data-phase')) != (layout, scene.phase):
            self._root.props.update({'data-layout': layout, 'data-phase': scene.phase})
        set_flag(self._clock, 'data-hurry', scene.phase is Phase.PLAYING and scene.seconds <= HURRY_SECONDS)
        count = str(scene.seconds) if scene.phase is Phase.COUNTDOWN else ''
        if count != self._count.text:
            self._count.text = count
            replay_animation(self._count)


def _title(scene: Scene) -> str:
    if scene.phase is Phase.CLOSED:
        return 'This party has closed'
    if scene.party.round:
        return f'Round {len(scene.party.rounds)}'
    return counted(len(scene.entrants), 'player') if scene.entrants else 'Waiting for players'


def _clock(scene: Scene) -> str:
    round_ = scene.party.round
    if round_ and scene.phase is Phase.COUNTDOWN:
        return clock_words(round(round_.closes - round_.opens))
    return clock_words(scene.seconds) if scene.phase is Phase.PLAYING else ''


def _door_words(scene: Scene) -> str:
    if scene.party.locked:
        return 'Locked to new players'
    return 'Join at' if scene.party.round else 'Scan it, or type the code at'


def _leaders(scene: Scene) -> tuple[tuple[Listed, ...], None]:
    return Listed.all(scene.standings[:LEADERS] if scene.party.rounds[1:] else ()), None
