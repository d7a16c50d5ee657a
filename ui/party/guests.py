"""The host's list of guests, and what the host can do about each."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from nicegui import html, ui

from engine.party.party import FOUNDER, Seat
from engine.party.scene import Scene
from engine.service.hosting import Hosting
from ui.party.names import away_note
from ui.shell.form import NAME, Form
from ui.shell.sheets import ask, sheet
from ui.shell.state import View
from ui.shell.widgets import button, named

Do = Callable[..., Awaitable[None]]
"""Runs one of the host's actions, with its arguments."""


class Guest(NamedTuple):
    seat: Seat
    is_away: bool


def guests_of(scene: Scene) -> tuple[Guest, ...]:
    seats = (seat for seat in scene.party.seats if seat.number != scene.party.host)
    return tuple(Guest(seat, seat.number in scene.away) for seat in seats)


class Guests(View[tuple[Guest, ...]]):
    """A row stays where it is while others arrive or change."""

    def __init__(self, hosting: Hosting, do: Do) -> None:
        super().__init__('ul')
        self.classes('people')
        self._hosting = hosting
        self._do = do
        self._rows: dict[Guest, ui.element] = {}

    def draw(self, shown: tuple[Guest, ...]) -> None:
        for guest in self._rows.keys() - set(shown):
            self._rows.pop(guest).delete()
        for position, guest in enumerate(shown):
            if guest not in self._rows:
                with self, html.li() as row:
                    self._fill_row(guest)
                row.move(target_index=position)
                self._rows[guest] = row

    def _fill_row(self, guest: Guest) -> None:
        t, seat = self.t, guest.seat
        with html.span():
            html.bdi(seat.name).props('translate=no')
            if guest.is_away and not seat.removed:
                away_note(t).classes('badge')
        with html.div().classes('actions'):
            self._add_buttons(seat)

    def _add_buttons(self, seat: Seat) -> None:
        t, name = self.t, self.t.name(seat.name)
        if seat.removed:
            let_in = button(t('Let back in'), partial(self._do, self._hosting.let_back_in, seat.number))
            named(let_in, t('Let {name} back in', name=name))
            return
        named(button(t('Rename'), partial(self._open_renaming, seat)), t('Rename {name}', name=name))
        if not seat.has_left:
            named(button(t('Make host'), partial(self._ask_to_hand_over, seat)), t('Make {name} the host?', name=name))
        if seat.number != FOUNDER:
            named(button(t('Remove'), partial(self._ask_to_remove, seat)), t('Remove {name}', name=name))

    def _open_renaming(self, seat: Seat) -> None:
        async def rename(typed: str) -> None:
            await self._do(self._hosting.rename, seat.number, typed)
            dialog.close()

        t = self.t
        with sheet(t('Rename {name}', name=t.name(seat.name))) as dialog:
            Form(t('Name'), NAME, t('Save'), 'rename', rename, seat.name)

    def _ask_to_hand_over(self, seat: Seat) -> None:
        t, hand_over = self.t, partial(self._do, self._hosting.hand_over, seat.number)
        detail = t('They will start the rounds and choose the settings.')
        ask(t('Make {name} the host?', name=t.name(seat.name)), detail, t('Make host'), hand_over)

    def _ask_to_remove(self, seat: Seat) -> None:
        t, remove = self.t, partial(self._do, self._hosting.remove, seat.number)
        detail = t('They can’t join again from that device unless you let them back in.')
        ask(t('Remove {name}?', name=t.name(seat.name)), detail, t('Remove'), remove)
