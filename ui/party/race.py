"""A round on a phone: the shared playfield, under the time, the score and the place."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nicegui import html

from engine.blocks import Game, Turn
from engine.party.lives import Lives
from engine.party.party import Phase
from engine.party.round import WAIT_SECONDS
from engine.party.scene import Chase, Scene
from engine.service.parties import Parties
from ui.blocks.playfield import Playfield, Position
from ui.blocks.scores import Combo
from ui.party.clock import Clock, TimeLeft
from ui.party.ranking import gap_words, ordinal
from ui.play.session import Session
from ui.shell.frame import PageFrame
from ui.shell.state import State, Text, View
from ui.shell.widgets import icon_button, replay_animation

NO_PIECES = Game.from_rows(['........'] * 8, [])
HOW_TO_PLAY = 'Drag pieces onto the board. Fill a row or a column to clear it.'


def position_of(lives: Lives) -> Position:
    if lives.run is None or lives.is_over:
        return Position('', NO_PIECES, open=False)
    return Position(lives.run.id, lives.run.game, open=not lives.run.ended)


class Count(NamedTuple):
    """Some seconds that a player has to wait, and why."""

    heading: str
    seconds: int
    note: str


class Countdown(View[Count | None]):
    """Lies over the board during the countdown, and between two lives."""

    def __init__(self) -> None:
        super().__init__()
        with self.classes('party-countdown').props('data-testid=count'):
            self._heading = Text(tag='strong')
            self._seconds = Text().classes('party-count').props('translate=no')
            self._note = Text()

    def draw(self, shown: Count | None) -> None:
        self.visible = shown is not None
        if shown:
            self._heading.text, self._seconds.text, self._note.text = shown.heading, str(shown.seconds), shown.note
            replay_animation(self._seconds)


class Header(NamedTuple):
    """What the header shows besides the player's own score."""

    time: TimeLeft = TimeLeft(0, is_running=False)
    chase: Chase = Chase(1, 1, None, 0)
    wait: Count | None = None


class Race:
    """It is built once for a page, and hidden between rounds."""

    def __init__(
        self, frame: PageFrame, parties: Parties, session: Session[Lives], on_players: Callable[[], None]
    ) -> None:
        self._frame = frame
        self._session = session
        self._header = header = State(Header())
        with html.div().classes('play blocks party-race') as self.root:
            html.h1('A party round').classes('unseen')
            with html.div().classes('hud'):
                self._add_scores()
                with html.div().classes('tools'):
                    self.players_button = icon_button('players', 'Players', on_players)
                    with html.div().classes('best party-place'):
                        Text(tag='span').bind_from(header, lambda header: f'Of {header.chase.entrants}')
                        place = Text(tag='b').props('data-testid=place translate=no')
                        place.bind_from(header, lambda header: ordinal(header.chase.place))
                Text().classes('caption party-gap').props('data-testid=gap').bind_from(
                    header, lambda header: gap_words(header.chase)
                )
            self.playfield = Playfield(frame, session, position_of, partial(parties.play, frame.player))
            with self.playfield.board_box:
                Countdown().bind_from(header, lambda header: header.wait)
        self.playfield.moved.subscribe(self._after_move)

    def show(self, scene: Scene, now: float) -> None:
        """Call it whenever the header should catch up. Only what differs is sent."""
        lives, seat = self._session.saved, scene.party.seat_of(self._frame.player)
        round_ = scene.party.round
        if seat is None or round_ is None:
            return
        if scene.phase is Phase.COUNTDOWN:
            time = TimeLeft(round(round_.closes - round_.opens), is_running=False)
            count: Count | None = Count(f'Round {len(scene.party.rounds)}', scene.seconds, HOW_TO_PLAY)
        else:
            time = TimeLeft(max(round_.closes - now, 0), is_running=True)
            wait = min(lives.seconds_to_wait(now), WAIT_SECONDS)
            count = Count('No room left', wait, 'You keep your points, and start afresh.') if wait else None
        chase = Chase.of(seat.number, lives.score if lives.round == round_ else 0, scene.entrants)
        self._header.value = Header(time, chase, count)

    def _add_scores(self) -> None:
        state = self._session.state
        with html.div().classes('scores'):
            Clock().bind_from(self._header, lambda header: header.time)
            with html.div().classes('score'):
                html.span('Score').classes('unseen')
                score = Text('0', 'b').props('data-testid=score translate=no')
                score.bind_from(state, lambda lives: str(lives.score))
                Combo().bind_from(state, lambda lives: position_of(lives).game)

    def _after_move(self, turn: Turn) -> None:
        if turn.game.over:
            self._frame.play('over', buzz=90)
            self._frame.announce(f'No room left. You keep your points. A fresh board in {WAIT_SECONDS} seconds.')
