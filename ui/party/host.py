"""The host's controls. They are shown only to the host, and the service checks that again."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import binding, ui

from engine.party.party import Party, Seat
from engine.party.rivals import RIVALS
from engine.party.round import LENGTHS
from engine.party.scene import Scene
from engine.service.errors import RefusedError, StoreError
from engine.service.hosting import Hosting
from ui.language.refusals import refusal_words
from ui.party.ranking import isolated
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.view import View
from ui.shell.widgets import ask, box, button, named, sheet, text


@binding.bindable_dataclass
class ShownScene:
    """The scene that some elements are bound to."""

    scene: Scene


class Conditional(View[bool]):
    """Elements that exist only while a condition holds, so that a guest's page holds none of the host's."""

    def __init__(self, build: Callable[[], object], showing: ShownScene, when: Callable[[Scene], bool]) -> None:
        super().__init__()
        self._build = build
        self.classes('party-part').bind_from(showing, 'scene', when)

    def draw(self, shown: bool) -> None:
        with self.clear():
            if shown:
                self._build()


class Option(View[bool]):
    """A button in a switch. It shows as pressed only once that has been stored, so all the host's pages agree."""

    def __init__(self, label: str, on_click: Callable[[bool], Any]) -> None:
        """`on_click` is told whether the button was pressed already."""
        super().__init__('button')
        self.classes('button').props('type=button').on('click', lambda: on_click(self.shown), args=[])
        self.props['textContent'] = label

    def draw(self, shown: bool) -> None:
        self.props['aria-pressed'] = shown


class Guests(View[tuple[Seat, ...]]):
    """Each guest, with a button that removes them. A row stays where it is while others arrive."""

    def __init__(self, remove: Callable[[Seat], None]) -> None:
        super().__init__('ul')
        self.classes('party-guests')
        self._remove = remove
        self._rows: dict[Seat, ui.element] = {}

    def draw(self, shown: tuple[Seat, ...]) -> None:
        for seat in self._rows.keys() - set(shown):
            self._rows.pop(seat).delete()
        for seat in shown:
            if seat not in self._rows:
                with self, box('party-row', 'li') as self._rows[seat]:
                    text(seat.name, tag='span').props('translate=no dir=auto')
                    named(button('Remove', partial(self._remove, seat)), f'Remove {seat.name}')


class HostControls:
    """Builds the host's buttons wherever a page wants them."""

    def __init__(self, frame: PageFrame, hosting: Hosting, showing: ShownScene) -> None:
        self._frame = frame
        self._hosting = hosting
        self._showing = showing

    def start_button(self) -> ui.element:
        start = button('', partial(self._do, self._hosting.start_round), 'primary party-start')
        start.bind_text_from(self._showing, 'scene', lambda scene: 'Next round' if scene.party.round else 'Start')
        return start.props('data-testid=start')

    def take_over_button(self) -> ui.element:
        return button('Take over', partial(self._do, self._hosting.take_over), 'primary').props('data-testid=take-over')

    def settings(self) -> None:
        hosting, player = self._hosting, self._frame.player
        lengths = {f'{minutes} min': minutes for minutes in LENGTHS}
        self._switch('Round', lengths, hosting.set_minutes, lambda party: party.minutes)
        roles = {'Play too': True, 'Only run the screen': False}
        self._switch('You', roles, hosting.set_playing, lambda party: party.seat_of(player) in party.players)
        with _setting('Simulated rivals'):
            for strength in RIVALS:
                self._rival(strength)

    def open_players(self) -> None:
        def guests(scene: Scene) -> tuple[Seat, ...]:
            return tuple(seat for seat in scene.party.players if seat.number != scene.party.host)

        with sheet('Players'):
            door = {'Open': False, 'Locked': True}
            self._switch('To new players', door, self._hosting.set_locked, lambda party: party.locked)
            Guests(self._ask_to_remove).bind_from(self._showing, 'scene', guests)
            text('No guest has joined yet.', 'quiet').bind_visibility_from(
                self._showing, 'scene', lambda scene: not guests(scene)
            )

    def ask_to_end(self) -> None:
        detail = 'Nobody can join or play in it again. Those who are in it keep the standings.'
        ask('Close this party?', detail, 'Close the party', partial(self._do, self._hosting.end), no='Cancel')

    def _ask_to_remove(self, seat: Seat) -> None:
        remove = partial(self._do, self._hosting.remove, seat.number)
        detail = 'They lose their points, and that browser cannot join again.'
        ask(f'Remove {isolated(seat.name)}?', detail, 'Remove', remove, no='Cancel')

    def _switch(
        self, label: str, options: dict[str, Any], action: Callable[..., Party], current: Callable[[Party], object]
    ) -> None:
        def add(name: str, value: object) -> None:
            option = Option(name, lambda _: self._do(action, value))
            option.bind_from(self._showing, 'scene', lambda scene: current(scene.party) == value)

        with _setting(label):
            for name, value in options.items():
                add(name, value)

    def _rival(self, strength: str) -> None:
        option = Option(strength.title(), lambda plays: self._do(self._hosting.set_rival, strength, not plays))
        option.bind_from(self._showing, 'scene', lambda scene: strength in scene.party.rivals)

    async def _do(self, action: Callable[..., Party], *arguments: object) -> None:
        """The change comes back to this page as it does to all the others, at the next tick."""
        try:
            await in_thread(action, self._frame.player, self._showing.scene.party.code, *arguments)
        except RefusedError as error:
            self._frame.say(refusal_words(self._frame.t, error))
        except StoreError:
            self._frame.say('That could not be saved. Try again in a moment.')


def _setting(label: str) -> ui.element:
    with box('setting'):
        text(label, tag='span')
        return named(box('switch').props('role=group'), label)
