"""The time left in a round, on a phone."""

from math import ceil
from typing import NamedTuple

from nicegui import html

from ui.party.ranking import clock_words
from ui.shell.state import Text, View
from ui.shell.widgets import replay_animation, set_flag

HURRY_SECONDS = 10
LONGEST_SILENCE = 3  # seconds between two messages to a phone in a round
SECONDS_AHEAD = 4  # as in the styles


class TimeLeft(NamedTuple):
    """The clock stands still until the round opens."""

    seconds: float
    is_running: bool


class Clock(View[TimeLeft]):
    """With the time it sends the next few seconds, and the styles turn to each when it is due.

    A message a second to every phone would cost the server as much as all of their moves.
    """

    def __init__(self) -> None:
        super().__init__()
        self._drawn: tuple[int, bool] | None = None
        with self.classes('best party-time'):
            html.span('Time')
            with html.div().classes('party-dial'):
                self._time = Text(tag='b').props('data-testid=time role=timer translate=no')

    def draw(self, shown: TimeLeft) -> None:
        seconds = ceil(shown.seconds)
        if self._drawn == (seconds, shown.is_running):
            return
        self._drawn = (seconds, shown.is_running)
        ahead = ''.join(f'\n{clock_words(max(seconds - later, 0))}' for later in range(1, SECONDS_AHEAD + 1))
        self._time.text = clock_words(seconds)
        self._time.props.set_optional('data-ahead', ahead if shown.is_running else None)
        self._time.style['animation-delay'] = f'{shown.seconds - seconds:.2f}s'
        replay_animation(self._time)
        set_flag(self, 'data-hurry', seconds <= HURRY_SECONDS)
