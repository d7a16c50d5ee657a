"""The Python side of `pointer.js`. It sends the choices, and turns each input into a new hand or a drop."""

import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import Event, ui
from nicegui.events import GenericEventArguments
from pydantic import ValidationError

from engine.runs.drop import Drop
from ui.play.grid import Grid
from ui.play.hand import ARROWS, Effect, Hand, MarkedMove, pick_by_key, press, tap_slot, tap_square
from ui.play.piece import Playable, Square
from ui.play.pointer import Choices, Input, choices_of
from ui.play.session import Session
from ui.server.runtime import monitoring
from ui.server.runtime.threads import store_is_failing
from ui.shell.frame import PageFrame
from ui.shell.sound_switch import add_sound_switch
from ui.shell.state import State, View, write_props

MAX_UNANSWERED = 100  # inputs that may queue behind a slow store


class Controls(View[Playable], component='pointer.js'):
    """Goes inside a `.play` element that holds one grid and some `data-slot`s, each with a `.piece`.

    It adds the switch for sound to that element's tools, so that no game is without one.
    Bind it to what can be played. `on_drop` is given each drop, and whether the script has already shown it landing.
    """

    def __init__(
        self,
        frame: PageFrame,
        session: Session[Any],
        grid: Grid[Any],
        slots: Sequence[ui.element],
        on_drop: Callable[[Drop, bool], Awaitable[None]],
        *,
        grab: bool = False,
    ) -> None:
        """With `grab`, a piece is held where it was grabbed; otherwise by its middle, or above the finger."""
        super().__init__(None)
        self.aim = State(Hand(((grid.size[0] - 1) // 2, (grid.size[1] - 1) // 2)))
        self.playable = Playable('', 0, ())
        self.drawn: Event[[]] = Event()
        """There is a new position to play."""
        self._frame = frame
        self._session = session
        self._grid = grid
        self._slots = slots
        self._on_drop = on_drop
        self._answered = 0
        self._unanswered = 0
        self.props.set_bool('grab', grab)
        self.props['notice'] = self.t('Waiting for the server…')
        self.on('input', self._receive)
        frame.preferences_changed.subscribe(self._send)
        add_sound_switch(frame, self)

    def draw(self, shown: Playable) -> None:
        self.playable = shown
        self._grid.mark_squares('hint')
        marked = MarkedMove('only', *shown.only_move) if shown.only_move else None
        self.hold(Hand(self.aim.value.cursor, marked=marked))
        self.drawn.emit()

    def hold(self, hand: Hand) -> None:
        before, self.aim.value = self.aim.value, hand
        if hand.hint != before.hint:
            self._show_hint(hand.hint)
        if not self._unanswered:  # otherwise the hand is sent with the answer to the pending input
            self._send()

    def point_out(self, slot: int, place: Square) -> None:
        """Mark a hint, select its piece, and show its ghost there."""
        if piece := self.playable.pieces[slot]:
            self.hold(replace(self.aim.value, marked=MarkedMove('hint', slot, place)).aimed_at(slot, piece, place))

    def fly_gems(self, squares: int) -> None:
        """Send gems to their counter from these squares, a bit for each, where the script has not."""
        self.run_method('fly', f'{squares:x}')

    def _show_hint(self, hint: MarkedMove | None) -> None:
        if hint and (piece := self.playable.pieces[hint.slot]):
            self._grid.mark_squares(hint.kind, piece.squares_at(hint.place))
        else:
            self._grid.mark_squares('hint')

    async def drop(self, slot: int, place: Square | None) -> None:
        """Play a tap, a key or a button as the drop that it stands for. Call it inside a change."""
        row, col = place or (None, None)
        await self._commit(Drop(run=self.playable.run, move=self.playable.move, slot=slot, row=row, col=col), False)
        self.hold(self.aim.value.emptied())

    async def _receive(self, event: GenericEventArguments) -> None:
        try:
            given = Input.model_validate(event.args)
        except ValidationError:
            return  # the script sends nothing malformed, so there is nobody to tell
        if self._unanswered >= MAX_UNANSWERED:
            self._answered = max(self._answered, given.number)
            return
        self._unanswered += 1
        try:
            await self._frame.actions.run(lambda: self._session.change(partial(self._act, given)), report=self._refuse)
        finally:
            self._unanswered -= 1
            self._answered = max(self._answered, given.number)
            self._send()

    async def _commit(self, drop: Drop, has_landed: bool) -> None:
        started = time.perf_counter()
        await self._on_drop(drop, has_landed)
        monitoring.MOVES.inc()
        monitoring.MOVE_SECONDS.observe(time.perf_counter() - started)

    def _refuse(self, reason: str) -> None:
        self._frame.say(reason, stays=store_is_failing())
        self._frame.play('refuse')

    async def _act(self, given: Input) -> None:
        if given.resent:
            await self._resume(given.drop)
        elif given.drop:
            await self._commit(given.drop, True)
            self.hold(self.aim.value.emptied())
        elif effect := self._effect(given):
            self.hold(effect.hand)
            if effect.speech:
                self._frame.announce(effect.speech)
            elif given.key in ARROWS:
                self._frame.announce(self._grid.describe(effect.hand.cursor))
            if effect.drop:
                await self.drop(*effect.drop)
        else:
            await self._session.catch_up()

    def _effect(self, given: Input) -> Effect | None:
        hand, pieces, size = self.aim.value, self.playable.pieces, self._grid.size
        if given.slot is not None:
            if given.keyboard:
                return pick_by_key(self.t, hand, given.slot, pieces, size)
            return tap_slot(self.t, hand, given.slot, pieces)
        if given.square in self._grid.squares and given.square:
            return tap_square(hand, given.square, pieces)
        return press(self.t, hand, given.key, pieces, size) if given.key else None

    async def _resume(self, drop: Drop | None) -> None:
        """After a lost connection: play the drop if it never arrived, and say so if that cannot be done."""
        await self._session.catch_up()
        if drop is None:
            self._frame.say(self.t('You are connected again.'))
        elif drop.run != self.playable.run:
            self._frame.say(self.t('The connection was lost, and so was your last move. Please make it again.'))
        elif drop.move == self.playable.move:
            await self._commit(drop, True)

    def _send(self) -> None:
        hand, cols = self.aim.value, self._grid.size[1]
        for number, slot in enumerate(self._slots):
            if slot.props.get('aria-pressed') != (number == hand.slot):
                slot.props['aria-pressed'] = number == hand.slot
        choices: Choices = {
            'run': self.playable.run,
            'move': self.playable.move,
            'answered': self._answered,
            'pieces': tuple([choices_of(piece, cols) if piece else None for piece in self.playable.pieces]),
            'shortcuts': self._frame.preferences.shortcuts,
        }
        if hand.aiming:
            choices['cursor'] = hand.cursor
        if hand.slot is not None:
            choices['selected'] = hand.slot
            if hand.hint:
                choices['hint'] = hand.hint.place
        write_props(self, {'choices': choices})
