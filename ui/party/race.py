"""A round on a phone: the shared playfield, under the time, the score and the place."""

from functools import partial
from typing import NamedTuple

from nicegui import html

from engine.blocks import Game, Turn
from engine.party.lives import Lives
from engine.party.mode import COUNTDOWN_SECONDS, WAIT_SECONDS
from engine.party.rules import Phase
from engine.party.scene import Chase, Scene
from engine.party.service import Parties
from ui.blocks.playfield import Playfield, Position
from ui.blocks.scores import Combo, Points
from ui.language import Translator, later
from ui.party.clock import Clock, TimeLeft, time_in_round
from ui.party.host import HostControls
from ui.party.names import name_of
from ui.play.session import Session
from ui.shell.frame import PageFrame
from ui.shell.names import shown_name
from ui.shell.state import Text, View
from ui.shell.widgets import icon_button

NO_PIECES = Game.from_rows(['........'] * 8, [])
HOW_TO_PLAY = later('Drag pieces onto the board. Fill a row or a column to clear it.')
AGAINST_COMPUTER = later('Race against the computer')
FRESH_START = later('You keep your points and get a new board.')


def position_of(lives: Lives) -> Position:
    if lives.run is None or lives.is_over:
        return Position('', NO_PIECES, open=False)
    return Position(lives.run.id, lives.run.game, open=not lives.run.ended)


def gap_words(t: Translator, chase: Chase) -> str:
    if chase.neighbour is None:
        return t('Nobody else is playing')
    name = t.name(name_of(t, chase.neighbour))
    if chase.lead == 0:
        return t('Tied with {name}', name=name)
    if chase.lead > 0:
        # Translators: {count} is a number of points, here and in "{count} behind {name}". Keep both short.
        return t.plural('{count} ahead of {name}', '{count} ahead of {name}', chase.lead, name=name)
    return t.plural('{count} behind {name}', '{count} behind {name}', -chase.lead, name=name)


def players_words(t: Translator, count: int) -> str:
    return t.plural('{count} player', '{count} players', count)


def round_words(t: Translator, scene: Scene) -> str:
    if scene.party.against_computer:
        return t(AGAINST_COMPUTER)
    number, planned = len(scene.party.rounds), scene.party.planned_rounds
    if planned >= number:
        return t('Round {number} of {total}', number=number, total=planned)
    return t('Round {number}', number=number)


class Wait(NamedTuple):
    """Some seconds that a player has to wait, and why."""

    heading: str
    time: TimeLeft
    note: str


class Countdown(View[Wait | None]):
    """Lies over the board before a round, and between two lives. It changes in place, so that its clock runs on."""

    def __init__(self) -> None:
        super().__init__()
        with self.classes('party-countdown').props('data-testid=count'):
            self._heading = Text(tag='strong')
            self._clock = Clock(str).classes('party-count')
            self._note = Text()

    def draw(self, shown: Wait | None) -> None:
        self.visible = shown is not None
        self._clock.shown = shown.time if shown else None
        if shown:
            self._heading.text, self._note.text = shown.heading, shown.note


class Race:
    """The header, board and countdown of a round. It is built once for a page, and hidden between rounds."""

    def __init__(self, frame: PageFrame, parties: Parties, session: Session[Lives], host: HostControls) -> None:
        self._frame = frame
        self._t = t = frame.t
        self._session = session
        self._standing: tuple[int, int] | None = None
        with html.div().classes('play blocks party-race') as self.root:
            html.h1(t('Party')).classes('unseen')
            with html.div().classes('hud'):
                self._add_scores()
                with html.div().classes('tools'):
                    self.controls_button = icon_button('players', t('Host controls'), host.open_controls)
                    self.end_button = icon_button('close', t('End the race'), host.ask_to_end_race)
                    with html.div().classes('best party-place'):
                        self._place = Text(tag='b').props('data-testid=place translate=no')
                        self._among = Text(tag='span').classes('best-label')
                with html.div().classes('caption party-gap'):
                    self._name = Text(tag='bdi').props('data-testid=own-name translate=no')
                    self._gap = Text(tag='span').props('data-testid=gap')
            self.playfield = Playfield(frame, session, position_of, partial(parties.play, frame.player))
            with self.playfield.board_box:
                self._countdown = Countdown()
        self._clock.shown = self._countdown.shown = None
        self.playfield.moved.subscribe(self._after_move)

    def show(self, scene: Scene, now: float) -> None:
        """Call it whenever the header should catch up. Only what differs is sent."""
        lives, seat = self._session.saved, scene.party.seat_of(self._frame.player)
        if seat:
            chase = Chase.of(seat.number, lives.score if lives.round == scene.party.round else 0, scene.entrants)
            self._show_chase(chase)
            self._name.text = shown_name(self._t, seat.name)
            self._clock.shown, self._countdown.shown = time_in_round(scene, now), self._wait(scene, now)

    def _show_chase(self, chase: Chase) -> None:
        t = self._t
        self._gap.text = gap_words(t, chase)
        if self._standing != (chase.place, chase.entrants):
            self._standing = chase.place, chase.entrants
            self._place.text = t.ordinal(chase.place)
            # Translators: It stands under a place, as in "1st" and then "of 4".
            self._among.text = t('of {total}', total=chase.entrants)

    def _wait(self, scene: Scene, now: float) -> Wait | None:
        t = self._t
        if scene.phase is Phase.COUNTDOWN:
            return Wait(round_words(t, scene), TimeLeft(scene.seconds, COUNTDOWN_SECONDS), t(HOW_TO_PLAY))
        seconds = self._session.saved.seconds_to_wait(now)
        return Wait(t('No piece fits'), TimeLeft(seconds, WAIT_SECONDS), t(FRESH_START)) if seconds else None

    def _add_scores(self) -> None:
        t, state = self._t, self._session.state
        with html.div().classes('scores'):
            with html.div().classes('best party-time'):
                html.span(t('Time')).classes('best-label')
                self._clock = Clock()
                self._clock.time.props('data-testid=time')
            with html.div().classes('score'):
                html.span(t('Score')).classes('unseen')
                Points('score').bind_from(state, lambda lives: lives.score)
                Combo().bind_from(state, lambda lives: position_of(lives).game)

    def _after_move(self, turn: Turn) -> None:
        if turn.game.over:
            t = self._t
            wait = t.plural('Wait {count} second.', 'Wait {count} seconds.', WAIT_SECONDS)
            self._frame.play('over', buzz=90)
            self._frame.announce(t.sentences(t('No piece fits.'), t(FRESH_START), wait))
