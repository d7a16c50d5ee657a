"""A party on a player's phone: the board during a round, and the waiting room at any other time."""

import time
from functools import partial
from math import ceil

from engine.party.hosting import closed_refusal
from engine.party.lives import Lives
from engine.party.rules import Phase
from engine.party.scene import Scene
from engine.services import Services
from ui.language.refusals import refusal_words
from ui.party.clock import HURRY_SECONDS
from ui.party.host import HostControls
from ui.party.race import Race
from ui.party.waiting_room import WaitingRoom
from ui.party.watch import Step, WatchedParty
from ui.play.session import Session
from ui.server.runtime.page_tasks import start_task
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sheets import current_sheet
from ui.shell.state import State

PHONES_PER_SECOND = 10  # how many idle phones of one party are sent their place each second
LONGEST_SILENCE = 3  # seconds between two messages to a phone in a round


class PartyPage:
    """Follows the watched party. Other players' moves send it no message of their own."""

    def __init__(self, frame: PageFrame, services: Services, watched: WatchedParty, lives: Lives, name: str) -> None:
        """`name` is the player's own, for the form."""
        self._frame = frame
        self._watched = watched
        self._calendar = services.calendar
        self._showing = State(watched.scene)
        self._shown_at = 0.0
        self._is_moving_on = False
        self._session = Session(frame, services, lives, services.parties.refresh)
        self._host = host = HostControls(frame, services.parties.hosting, self._showing)
        self._race = Race(frame, services.parties, self._session, host)
        self._waiting_room = WaitingRoom(frame, services.parties, host, watched.scene, self._session.state, name)
        self._show(watched.scene)
        watched.follow(frame, self._next_step)
        self._session.followed.subscribe(self._catch_up)
        self._race.playfield.moved.subscribe(self._after_move)

    def _after_move(self) -> None:
        self._watched.pass_on(self._session.saved)
        self._catch_up()  # so one message has the move, time and place

    def _next_step(self) -> Step | None:
        if self._must_move_on():
            return self._start_moving_on
        return self._catch_up if self._is_out_of_date() else None

    def _must_move_on(self) -> bool:
        watched, lives = self._watched, self._session.saved
        is_behind = lives.round != watched.scene.party.round_for(lives.player) and not watched.is_stale
        return (is_behind or lives.at(watched.now) is not lives) and not self._is_moving_on

    def _is_out_of_date(self) -> bool:
        scene, shown = self._watched.scene, self._showing.value
        if self._session.saved.seconds_to_wait(self._watched.now):  # the wait has its own countdown
            return True
        if scene is shown:
            return False
        if {scene.phase, shown.phase} != {Phase.PLAYING} or scene.party.version != shown.party.version:
            return True
        is_playing = self._session.saved.round is not None  # anybody else is watching the scores
        silence = min(ceil(len(scene.entrants) / PHONES_PER_SECOND), LONGEST_SILENCE) if is_playing else 1
        return (
            abs(shown.seconds - scene.seconds) >= silence
            or scene.seconds <= HURRY_SECONDS < shown.seconds
            or time.monotonic() - self._shown_at > silence + 0.5
        )

    def _catch_up(self) -> None:
        scene, before = self._watched.scene, self._showing.value
        self._show(scene)
        self._announce_changes(scene, before)

    def _start_moving_on(self) -> None:
        self._is_moving_on = True
        change = self._frame.actions.run(partial(self._session.change, self._move_on))
        start_task(self._frame.client, change).add_done_callback(self._end_moving_on)
        self._catch_up()

    def _end_moving_on(self, _: object) -> None:
        self._is_moving_on = False

    async def _move_on(self) -> None:
        """A new round is read from the store. A new life follows from the clock alone."""
        lives = self._session.saved
        if lives.round != self._watched.scene.party.round_for(lives.player):
            await self._session.catch_up()
        else:
            self._session.show(lives.at(self._watched.now))
        if len(self._session.saved.runs) > len(lives.runs) > 0:
            self._frame.announce(self._frame.t('Here is your new board.'))
        self._show(self._showing.value)

    def _show(self, scene: Scene) -> None:
        self._showing.value, self._shown_at = scene, time.monotonic()
        has_board = scene.phase.is_racing and scene.party.round_for(self._frame.player) is not None
        if has_board:
            self._race.show(scene, self._calendar.now())
            self._race.controls_button.visible = self._host.has_controls(scene)
            self._race.end_button.visible = self._host.is_alone(scene)
        else:
            self._waiting_room.show(scene, self._calendar.now())
        if has_board == self._waiting_room.root.visible and self._frame.client.has_socket_connection:
            browser.focus(self._race.playfield.board if has_board else self._waiting_room.root)
            with self._frame.client:
                if has_board and (sheet := current_sheet()):  # a dialog would cover the board
                    sheet.close()
        self._race.root.visible, self._waiting_room.root.visible = has_board, not has_board

    def _announce_changes(self, scene: Scene, before: Scene) -> None:
        """Sounds, and words for a screen reader, as the clock moves a player's round on."""
        frame, t = self._frame, self._frame.t
        if scene.party.host != before.party.host:
            self._tell_of_new_host(scene)
        is_same_second = (scene.phase, scene.seconds) == (before.phase, before.seconds)
        if is_same_second or scene.party.round_for(frame.player) is None:
            return
        if scene.phase is Phase.COUNTDOWN:
            frame.play('place')
            frame.announce(str(scene.seconds))
        elif scene.phase is Phase.PLAYING and before.phase is not Phase.PLAYING:
            frame.play('clear3', buzz=60)
            frame.announce(t('Go!'))
        elif scene.phase is Phase.PLAYING and scene.seconds <= HURRY_SECONDS < before.seconds:
            frame.announce(t.plural('{count} second left.', '{count} seconds left.', scene.seconds))
        elif before.phase.is_racing and not scene.phase.is_racing:
            frame.play('win', buzz=120)
            why = refusal_words(t, closed_refusal(scene.party)) if scene.phase is Phase.CLOSED else t('Time is up.')
            frame.announce(t.sentences(why, self._waiting_room.headline(scene)))

    def _tell_of_new_host(self, scene: Scene) -> None:
        if scene.party.closed_by_operator:
            self._frame.say(refusal_words(self._frame.t, closed_refusal(scene.party)))
        elif self._host.hosts(scene):
            self._frame.say(self._frame.t('You are the host.'))
        elif scene.party.is_founder(self._frame.player):
            self._frame.say(self._host.take_over_words(scene))
