"""What a full grid earned, and what to do next."""

from collections.abc import Callable
from typing import Any

from engine.service.word_game import WordGame
from engine.words import LEVEL_COUNT
from engine.words.puzzle import MOST_STARS
from ui.shell.phrases import counted
from ui.shell.share import ShareButton
from ui.shell.view import View
from ui.shell.widgets import box, button, drawing, link, named, text
from ui.words.reading import read


class GridVerdict(View[WordGame | None]):
    """Shown for a full grid. For one that does not win it is a note, so that the grid keeps its size."""

    def __init__(self, origin: str, restart: Callable[[], Any]) -> None:
        super().__init__('section')
        named(self.props('tabindex=-1 data-testid=verdict'), 'Result')
        self._origin = origin
        self._restart = restart

    def draw(self, shown: WordGame | None) -> None:
        look = 'card verdict' if shown and shown.solved else 'note short'
        self.clear().classes(look, remove='card verdict note short')
        self.set_visibility(shown is not None)
        if shown is None:
            return
        with self:
            stars = drawing(stars_markup(shown.stars), 'stars').props(f'role=img data-stars={shown.stars}')
            named(stars, f'{counted(shown.stars, "star")} of 3')
            text(headline(shown), tag='h2')
            if not shown.solved:
                text('See the red rings, and move some blocks for another go.')
            elif shown.day:
                self._daily_ending(shown)
            else:
                self._level_ending(shown.puzzle.level.number)

    def _level_ending(self, number: int) -> None:
        with box('actions'):
            if number < LEVEL_COUNT:
                link('Next level', f'/words/{number + 1}', 'button primary')
            else:
                link('All levels', '/words', 'button primary')
            button('Play again', self._restart).props('data-testid=play-again')

    def _daily_ending(self, attempt: WordGame) -> None:
        with box('quiet', 'p'):
            text(f'{moves_and_hints(attempt)} · ', tag='span')
            text(streak_words(attempt.streak), tag='span').props('data-testid=streak')
        with box('actions'):
            ShareButton('Share this daily', story(attempt, self._origin)).classes('primary')
            link('Levels', '/words', 'button')


def headline(attempt: WordGame) -> str:
    if attempt.solved:
        return 'Solved, with hints' if attempt.puzzle.hints else 'Solved, unaided'
    return f'Full, but {counted(len(read(attempt).failed), "word")} wrong'


def moves_and_hints(attempt: WordGame) -> str:
    return f'{counted(attempt.moves, "move")} · {counted(attempt.puzzle.hints, "hint")}'


def streak_words(streak: int) -> str:
    return f'{streak:,}-day streak' if streak else 'No streak'


def story(attempt: WordGame, origin: str) -> str:
    """A solved daily as a few lines to share. They hold no letter and no shape of it."""
    stars = '★' * attempt.stars + '☆' * (MOST_STARS - attempt.stars)
    streak = [f'🔥 {streak_words(attempt.streak)}'] if attempt.streak else []
    return '\n'.join(
        [f'Eightfold words, {attempt.day}', f'{stars} {moves_and_hints(attempt)}', *streak, f'{origin}/words/daily']
    )


def stars_markup(stars: int) -> str:
    return '<i data-won></i>' * stars + '<i></i>' * (MOST_STARS - stars)
