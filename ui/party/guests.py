"""The host's list of guests, and what the host can do about each."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from nicegui import html, ui

from engine.party.hosting import Hosting
from engine.party.rules import FOUNDER, Party, Seat
from engine.party.scene import Scene
from ui.party.names import away_note
from ui.shell import browser
from ui.shell.form import NAME, Form
from ui.shell.names import shown_name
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
    """A row stays where it is while others arrive or change.

    A question is asked in its guest's row, since a dialog would take the place of the one that holds this list.
    """

    def __init__(self, hosting: Hosting, do: Do) -> None:
        super().__init__('ul')
        self.classes('people')
        self._hosting = hosting
        self._do = do
        self._rows: dict[int, ui.element] = {}
        self._guests: dict[int, Guest] = {}
        self._asking_about: int | None = None

    def draw(self, shown: tuple[Guest, ...]) -> None:
        before, self._guests = self._guests, {guest.seat.number: guest for guest in shown}
        for number in self._rows.keys() - self._guests.keys():
            self._rows.pop(number).delete()
        for position, (number, guest) in enumerate(self._guests.items()):
            if number not in self._rows:
                with self:
                    self._rows[number] = html.li().props('tabindex=-1')
                self._rows[number].move(target_index=position)
            if guest != before.get(number) and (number != self._asking_about or number not in before):
                self._fill_row(guest)

    def _fill_row(self, guest: Guest) -> None:
        t, seat = self.t, guest.seat
        with self._rows[seat.number].clear():
            with html.span():
                html.bdi(shown_name(t, seat.name)).props('translate=no')
                if guest.is_away and not seat.removed:
                    away_note(t).classes('badge')
            with html.div().classes('actions'):
                self._add_buttons(seat)

    def _add_buttons(self, seat: Seat) -> None:
        t, name = self.t, self._name(seat)
        if seat.removed:
            let_in = button(t('Let back in'), partial(self._do, self._hosting.let_back_in, seat.number))
            named(let_in, t('Let {name} back in', name=name))
            return
        if seat.number != FOUNDER:
            named(button(t('Rename'), partial(self._open_renaming, seat)), t('Rename {name}', name=name))
        if not seat.has_left:
            named(button(t('Make host'), partial(self._ask_to_hand_over, seat)), t('Make {name} the host?', name=name))
        if seat.number != FOUNDER:
            named(button(t('Remove'), partial(self._ask_to_remove, seat)), t('Remove {name}', name=name))

    def _open_renaming(self, seat: Seat) -> None:
        t, rename = self.t, partial(self._answer, self._hosting.rename, seat.number)
        with self._begin_question(seat):
            form = Form(t('Rename {name}', name=self._name(seat)), NAME, t('Save'), 'rename', rename, seat.name)
            form.field.props('autofocus')
            button(t('Cancel'), self._end_question)

    def _ask_to_hand_over(self, seat: Seat) -> None:
        t, question = self.t, self.t('Make {name} the host?', name=self._name(seat))
        detail = t('They will start the rounds and choose the settings.')
        self._ask(seat, question, detail, t('Make host'), self._hosting.hand_over)

    def _ask_to_remove(self, seat: Seat) -> None:
        t, question = self.t, self.t('Remove {name}?', name=self._name(seat))
        detail = t('They can’t join again from that device unless you let them back in.')
        self._ask(seat, question, detail, t('Remove'), self._hosting.remove)

    def _ask(self, seat: Seat, question: str, detail: str, yes: str, action: Callable[..., Party]) -> None:
        with self._begin_question(seat):
            html.strong(question)
            html.small(detail)
            with html.div().classes('actions'):
                browser.focus(button(self.t('Cancel'), self._end_question))
                button(yes, partial(self._answer, action, seat.number)).classes('primary').props('data-testid=confirm')

    def _begin_question(self, seat: Seat) -> ui.element:
        self._restore_row()
        self._asking_about = seat.number
        with self._rows[seat.number].clear():
            box: ui.element = html.div().classes('party-question')
        return box

    async def _answer(self, action: Callable[..., Party], *arguments: object) -> None:
        await self._do(action, *arguments)
        self._end_question()

    def _end_question(self) -> None:
        if row := self._restore_row():
            browser.focus(row)

    def _restore_row(self) -> ui.element | None:
        number, self._asking_about = self._asking_about, None
        if number is None or number not in self._guests or self.is_deleted:
            return None
        self._fill_row(self._guests[number])
        return self._rows[number]

    def _name(self, seat: Seat) -> str:
        return self.t.name(shown_name(self.t, seat.name))
