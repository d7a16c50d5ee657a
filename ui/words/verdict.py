"""What a full grid earned, and what to do next."""

from collections.abc import Callable
from typing import Any

from nicegui import html, ui

from engine.service.word_game import WordGame
from engine.words import LEVEL_COUNT
from engine.words.puzzle import MOST_STARS
from ui import paths
from ui.paths import Links
from ui.shell.phrases import counted
from ui.shell.share import ShareButton
from ui.shell.state import View
from ui.shell.widgets import button, named
from ui.words.reading import read


class GridVerdict(View[WordGame | None]):
    """Shown for a full grid. For one that does not win it is a note, so that the grid keeps its size."""

    def __init__(self, links: Links, restart: Callable[[], Any]) -> None:
        super().__init__('section')
        named(self.props('tabindex=-1 data-testid=verdict'), 'Result')
        self._links = links
        self._restart = restart

    def draw(self, shown: WordGame | None) -> None:
        look = 'card verdict' if shown and shown.solved else 'note short'
        self.clear().classes(look, remove='card verdict note short')
        self.set_visibility(shown is not None)
        if shown is None:
            return
        with self:
            stars = ui.html(stars_markup(shown.stars)).classes('stars').props(f'role=img data-stars={shown.stars}')
            named(stars, f'{counted(shown.stars, "star")} of 3')
            html.h2(headline(shown))
            if not shown.solved:
                html.p('See the red rings, and move some blocks for another go.')
            elif shown.day:
                self._daily_ending(shown)
            else:
                self._level_ending(shown.puzzle.level.number)

    def _level_ending(self, number: int) -> None:
        with html.div().classes('actions'):
            if number < LEVEL_COUNT:
                ui.link('Next level', paths.level(number + 1)).classes('button primary')
            else:
                ui.link('All levels', paths.WORDS).classes('button primary')
            button('Play again', self._restart).props('data-testid=play-again')

    def _daily_ending(self, attempt: WordGame) -> None:
        with html.p().classes('quiet'):
            html.span(f'{moves_and_hints(attempt)} · ')
            html.span(streak_words(attempt.streak)).props('data-testid=streak')
        with html.div().classes('actions'):
            ShareButton('Share this daily', story(attempt, self._links)).classes('primary')
            ui.link('Levels', paths.WORDS).classes('button')


def headline(attempt: WordGame) -> str:
    if attempt.solved:
        return 'Solved, with hints' if attempt.puzzle.hints else 'Solved, unaided'
    return f'Full, but {counted(len(read(attempt).failed), "word")} wrong'


def moves_and_hints(attempt: WordGame) -> str:
    return f'{counted(attempt.moves, "move")} · {counted(attempt.puzzle.hints, "hint")}'


def streak_words(streak: int) -> str:
    return f'{streak:,}-day streak' if streak else 'No streak'


def story(attempt: WordGame, links: Links) -> str:
    """A solved daily as a few lines to share. They hold no letter and no shape of it."""
    stars = '★' * attempt.stars + '☆' * (MOST_STARS - attempt.stars)
    streak = [f'🔥 {streak_words(attempt.streak)}'] if attempt.streak else []
    return '\n'.join(
        [
            f'Eightfold words, {attempt.day}',
            f'{stars} {moves_and_hints(attempt)}',
            *streak,
            links.public(paths.WORDS_DAILY),
        ]
    )


def stars_markup(stars: int) -> str:
    return '<i data-won></i>' * stars + '<i></i>' * (MOST_STARS - stars)
