"""What a full grid earned."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.service.progress import SOLVED
from engine.words import LEVEL_COUNT
from ui.shell.phrases import counted
from ui.shell.view import View
from ui.shell.widgets import box, button, drawing, link, named, text


class Result(NamedTuple):
    stars: int
    short: int
    """How many words are missing from the target."""

    def __str__(self) -> str:
        if self.stars >= SOLVED:
            return 'Solved, unaided' if self.stars == 3 else 'Solved, with hints'
        return f'Full, but {counted(self.short, "word")} short'


class Verdict(View[Result | None]):
    def __init__(self, number: int, restart: Callable[[], Any]) -> None:
        super().__init__('section')
        named(self.classes('card verdict').props('tabindex=-1 data-testid=verdict'), 'Result')
        self._number = number
        self._restart = restart

    def draw(self, shown: Result | None) -> None:
        self.clear().set_visibility(shown is not None)
        if shown is None:
            return
        solved = shown.stars >= SOLVED
        with self:
            stars = drawing(stars_markup(shown.stars), 'stars').props(f'role=img data-stars={shown.stars}')
            named(stars, f'{counted(shown.stars, "star")} of 3')
            text(str(shown), tag='h2')
            if not solved:
                text('Move some blocks to find the rest.', 'quiet')
            with box('actions'):
                if self._number < LEVEL_COUNT:
                    link('Next level', f'/words/{self._number + 1}', 'button' + ' primary' * solved)
                else:
                    link('All levels', '/words', 'button primary')
                if solved:
                    button('Play again', self._restart).props('data-testid=play-again')


def stars_markup(stars: int) -> str:
    return '<i data-won></i>' * stars + '<i></i>' * (3 - stars)
