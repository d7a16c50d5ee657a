"""A clock that keeps counting down while no message arrives."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from nicegui import html

from engine.party.scene import Scene
from ui.shell.state import Text, View
from ui.shell.widgets import replay_animation, set_flag

HURRY_SECONDS = 10


class TimeLeft(NamedTuple):
    """While `seconds` is more than `length`, the clock shows `length` and waits to start."""

    seconds: float
    length: int


def time_in_round(scene: Scene, now: float) -> TimeLeft | None:
    round_ = scene.party.round
    if round_ is None or not scene.phase.is_racing:
        return None
    return TimeLeft(max(round_.closes - now, 0), round(round_.closes - round_.opens))


def minutes_and_seconds(seconds: int) -> str:
    return f'{seconds // 60}:{seconds % 60:02}'


class Clock(View[TimeLeft | None]):
    """It holds a strip of every time down to zero, and the styles slide that on by a line each second.

    So it runs through a stalled connection, and a message only has to set it right.
    """

    def __init__(self, write: Callable[[int], str] = minutes_and_seconds) -> None:
        super().__init__()
        self._write = write
        self._drawn: tuple[int, int] | None = None
        with self.classes('party-clock').props('translate=no'):
            self.time = Text(tag='b').props('role=timer')
            with self.time:
                self._strip = html.span().props('aria-hidden=true')

    def draw(self, shown: TimeLeft | None) -> None:
        self.visible = shown is not None
        before, self._drawn = self._drawn, (ceil(shown.seconds), shown.length) if shown else None
        if shown is None or before == self._drawn:
            return
        if before is None or before[1] != shown.length:
            self._strip.props['data-times'] = '\n'.join(map(self._write, range(shown.length, -1, -1)))
            self._strip.style['--length'] = str(shown.length)
        self.time.text = self._write(min(ceil(shown.seconds), shown.length))
        self.time.style['--left'] = f'{shown.seconds:.2f}'
        replay_animation(self.time)
        set_flag(self.time, 'data-hurry', shown.seconds <= HURRY_SECONDS < shown.length)
