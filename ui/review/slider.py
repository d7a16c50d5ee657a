"""The slider that scrubs through a game's moves."""

from collections.abc import Callable
from itertools import count

from nicegui.events import GenericEventArguments

from ui.shell import browser
from ui.shell.state import View
from ui.shell.widgets import named

# NiceGUI sends the first and the last event of each period. Together these stay under `MESSAGES_PER_SECOND`.
MOVE_SECONDS = 0.06
REST_SECONDS = 0.25
REPORT = browser.handler('reportSlider')


class MoveSlider(View[int]):
    """Bind it to the number of the move on show.

    The browser owns the thumb. The server moves it only for a change that came from elsewhere, such as a button, so a
    late answer cannot pull it back. It has no `value` prop, which Vue would write again at every update.
    """

    def __init__(self, last: int, on_move: Callable[[int], None], on_rest: Callable[[], None] | None = None) -> None:
        super().__init__('input')
        self._last, self._on_move = last, on_move
        self._thumb: int | None = None
        self._jumps = 0
        self._writes = count(1)
        named(self.classes('slider'), self.t('Moves')).props(f'type=range min=0 max={last} data-testid=scrub')
        self.on('input', self._follow, js_handler=REPORT, throttle=MOVE_SECONDS)
        if on_rest:

            def rest(event: GenericEventArguments) -> None:
                self._follow(event)  # the last `input` may still be held back
                on_rest()

            self.on('change', rest, js_handler=REPORT, throttle=REST_SECONDS)

    def draw(self, shown: int) -> None:
        self.props['aria-valuetext'] = self.t('Move {number} of {total}', number=shown, total=self._last)
        if shown != self._thumb:
            self._jumps += 1
            self.props['data-jumps'] = self._jumps
            self._put_thumb(shown)

    def _put_thumb(self, number: int) -> None:
        """Vue writes only a prop that changed, so each write adds another fraction, which the browser rounds off."""
        self._thumb = number
        self.props['valueAsNumber'] = number + 0.25 / next(self._writes)

    def _follow(self, event: GenericEventArguments) -> None:
        match event.args:
            case [int(number), int(jumps)] if 0 <= number <= self._last:
                if jumps != self._jumps:  # a jump crossed this event on the way, and has moved the thumb since
                    self._put_thumb(number)
                self._thumb = number
                if number != self.shown:
                    self._on_move(number)
