"""A party on a player's phone: the board during a round, and the lounge at any other time."""

import time

from nicegui import background_tasks

from engine.party.lives import Lives
from engine.party.party import Phase
from engine.party.scene import Scene
from engine.service.services import Services
from ui.party.host import HostControls, Showing
from ui.party.lounge import Lounge
from ui.party.race import HURRY_SECONDS, Race
from ui.party.watch import WatchedParty
from ui.play.session import Session
from ui.shell import browser
from ui.shell.frame import Frame
from ui.shell.widgets import current_sheet

CALM_SECONDS = 1.5  # the longest that a phone's place may lag. As a rule it goes out with the clock, once a second.


class PartyPage:
    """Follows the watched party. Other players' moves send it no message of their own."""

    def __init__(self, frame: Frame, services: Services, watched: WatchedParty, lives: Lives) -> None:
        self._frame = frame
        self._watched = watched
        self._showing = Showing(watched.scene)
        self._shown_at = 0.0
        self._is_moving_on = False
        self._session = Session(frame, services, lives, services.parties.refresh)
        host = HostControls(frame, services.parties.hosting, self._showing)
        self._race = Race(frame, services.parties, self._session, host.open_players)
        self._lounge = Lounge(frame, services.parties, host, watched.scene, self._session.state)
        self._show(watched.scene)
        watched.follow(frame, self._tick)
        self._session.followed.subscribe(lambda: self._show(watched.scene))

    def _tick(self) -> None:
        scene, shown, lives = self._watched.scene, self._showing.scene, self._session.saved
        is_behind = lives.round != scene.party.round_for(lives.player) and not self._watched.is_stale
        if (is_behind or lives.at(self._watched.now) is not lives) and not self._is_moving_on:
            self._is_moving_on = True
            background_tasks.create(self._session.change(self._move_on), name='party', context=self._frame.client)
        if scene is not shown and self._is_worth_sending(scene, shown):
            self._show(scene)
            self._react(scene, shown)
        elif lives.run and lives.run.ended and not lives.is_over:
            self._race.show(shown, self._watched.now)  # the wait has seconds of its own

    def _is_worth_sending(self, scene: Scene, shown: Scene) -> bool:
        return (
            scene.phase is not Phase.PLAYING
            or (scene.phase, scene.seconds, scene.party.version) != (shown.phase, shown.seconds, shown.party.version)
            or time.monotonic() - self._shown_at > CALM_SECONDS
        )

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
            self._show(self._showing.scene)
        finally:
            self._is_moving_on = False

    def _show(self, scene: Scene) -> None:
        if self._frame.client.is_deleted:
            return
        self._showing.scene, self._shown_at = scene, time.monotonic()
        has_board = scene.phase.is_racing and scene.party.round_for(self._frame.player) is not None
        if has_board:
            self._race.show(scene, self._watched.now)
            self._race.players_button.visible = scene.party.is_host(self._frame.player)
        else:
            self._lounge.show(scene)
        if has_board == self._lounge.root.visible and self._frame.client.has_socket_connection:
            browser.focus(self._race.playfield.board if has_board else self._lounge.root)
            with self._frame.client:
                if has_board and (sheet := current_sheet()):  # or the round would begin behind it
                    sheet.close()
        self._race.root.visible, self._lounge.root.visible = has_board, not has_board

    def _react(self, scene: Scene, before: Scene) -> None:
        """Sounds, and words for a screen reader, as the clock moves a player's round on."""
        frame = self._frame
        if scene.party.round_for(frame.player) is None or (scene.phase, scene.seconds) == (
            before.phase,
            before.seconds,
        ):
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
            frame.announce(f'Time is up. {self._lounge.headline(scene)}.')
