"""A party on a player's phone: the board during a round, and the waiting room at any other time."""

import time
from functools import partial
from math import ceil

from engine.party.lives import Lives
from engine.party.party import Phase
from engine.party.scene import Scene
from engine.service.services import Services
from ui.party.clock import HURRY_SECONDS, LONGEST_SILENCE
from ui.party.host import HostControls
from ui.party.race import Race
from ui.party.waiting_room import WaitingRoom
from ui.party.watch import WatchedParty
from ui.play.session import Session
from ui.server.page_tasks import start_task
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sheets import current_sheet
from ui.shell.state import State

PHONES_PER_SECOND = 10  # of one party, that are told their place without having moved


class PartyPage:
    """Follows the watched party. Other players' moves send it no message of their own."""

    def __init__(self, frame: PageFrame, services: Services, watched: WatchedParty, lives: Lives) -> None:
        self._frame = frame
        self._watched = watched
        self._calendar = services.calendar
        self._showing = State(watched.scene)
        self._shown_at = 0.0
        self._is_moving_on = False
        self._session = Session(frame, services, lives, services.parties.refresh)
        host = HostControls(frame, services.parties.hosting, self._showing)
        self._race = Race(frame, services.parties, self._session, host.open_players)
        self._waiting_room = WaitingRoom(frame, services.parties, host, watched.scene, self._session.state)
        self._show(watched.scene)
        watched.follow(frame, self._is_due, self._tick)
        self._session.followed.subscribe(self._catch_up)
        self._race.playfield.moved.subscribe(self._catch_up)  # so the time and the place go out with the answer

    def _is_due(self) -> bool:
        return self._must_move_on() or self._is_out_of_date()

    def _tick(self) -> None:
        if self._must_move_on():
            self._is_moving_on = True
            start_task(self._frame.client, self._frame.actions.run(partial(self._session.change, self._move_on)))
        if self._is_out_of_date():
            self._catch_up()

    def _must_move_on(self) -> bool:
        watched, lives = self._watched, self._session.saved
        is_behind = lives.round != watched.scene.party.round_for(lives.player) and not watched.is_stale
        return (is_behind or lives.at(watched.now) is not lives) and not self._is_moving_on

    def _is_out_of_date(self) -> bool:
        scene, shown = self._watched.scene, self._showing.value
        if self._session.saved.seconds_to_wait(self._watched.now):  # the wait has seconds of its own
            return True
        if scene is shown:
            return False
        if {scene.phase, shown.phase} != {Phase.PLAYING} or scene.party.version != shown.party.version:
            return True
        has_own_clock = self._session.saved.round is not None  # the waiting room has none
        silence = min(ceil(len(scene.entrants) / PHONES_PER_SECOND), LONGEST_SILENCE) if has_own_clock else 1
        return (
            abs(shown.seconds - scene.seconds) >= silence
            or scene.seconds <= HURRY_SECONDS < shown.seconds
            or time.monotonic() - self._shown_at > silence + 0.5
        )

    def _catch_up(self) -> None:
        scene, before = self._watched.scene, self._showing.value
        self._show(scene)
        self._react(scene, before)

    async def _move_on(self) -> None:
        """A new round is read from the store. A new life follows from the clock alone."""
        try:
            lives = self._session.saved
            if lives.round != self._watched.scene.party.round_for(lives.player):
                await self._session.catch_up()
            else:
                self._session.show(lives.at(self._watched.now))
            if len(self._session.saved.runs) > len(lives.runs) > 0:
                self._frame.announce('A fresh board.')
            self._show(self._showing.value)
        finally:
            self._is_moving_on = False

    def _show(self, scene: Scene) -> None:
        self._showing.value, self._shown_at = scene, time.monotonic()
        has_board = scene.phase.is_racing and scene.party.round_for(self._frame.player) is not None
        if has_board:
            self._race.show(scene, self._calendar.now())
            self._race.players_button.visible = scene.party.is_host(self._frame.player)
        else:
            self._waiting_room.show(scene)
        if has_board == self._waiting_room.root.visible and self._frame.client.has_socket_connection:
            browser.focus(self._race.playfield.board if has_board else self._waiting_room.root)
            with self._frame.client:
                if has_board and (sheet := current_sheet()):  # or the round would begin behind it
                    sheet.close()
        self._race.root.visible, self._waiting_room.root.visible = has_board, not has_board

    def _react(self, scene: Scene, before: Scene) -> None:
        """Sounds, and words for a screen reader, as the clock moves a player's round on."""
        frame = self._frame
        is_same_second = (scene.phase, scene.seconds) == (before.phase, before.seconds)
        if is_same_second or scene.party.round_for(frame.player) is None:
            return
        if scene.phase is Phase.COUNTDOWN:
            frame.play('place')
            frame.announce(str(scene.seconds))
        elif scene.phase is Phase.PLAYING and before.phase is not Phase.PLAYING:
            frame.play('clear3', buzz=60)
            frame.announce('Go!')
        elif scene.phase is Phase.PLAYING and scene.seconds <= HURRY_SECONDS < before.seconds:
            frame.announce(f'{scene.seconds} seconds left.')
        elif scene.phase is Phase.RESULTS:
            frame.play('win', buzz=120)
            frame.announce(f'Time is up. {self._waiting_room.headline(scene)}.')
