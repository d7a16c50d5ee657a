"""What a full grid earned, and what to do next."""

from nicegui import html, ui

from engine.service.word_game import WordGame
from engine.words import LEVEL_COUNT
from engine.words.puzzle import MOST_STARS
from ui import paths
from ui.language import Translator
from ui.shell.actions import Action
from ui.shell.frame import PageFrame
from ui.shell.result import ResultCard
from ui.shell.share import ShareButton
from ui.shell.widgets import button, named
from ui.words.reading import words_in


def show_result(frame: PageFrame, play_again: Action, game: WordGame) -> None:
    """A card for a win. Any other full grid gets only a note, so that the grid keeps its size."""
    t = frame.t
    if not game.solved:
        with html.div().classes('note not-won'):
            _show_stars(t, game.stars)
            html.h2(headline(t, game))
            html.p(t('Wrong words have a red ring. Move some blocks to fix them.'))
        return
    card = ResultCard(headline(t, game), near=_near_words(t, game)).classes('won')
    with card.emblem:
        _show_stars(t, game.stars)
    if game.day:
        _daily_ending(t, card, game, frame.links.public(paths.words_daily(game.day)))
    else:
        _level_ending(t, card, game.puzzle.level.number, play_again)


def _show_stars(t: Translator, count: int) -> None:
    named(ui.html(stars_markup(count)).classes('stars').props(f'role=img data-stars={count}'), stars_words(t, count))


def _near_words(t: Translator, game: WordGame) -> str:
    if game.day:
        return moves_and_hints(t, game)
    return t('Solve it without hints to get three stars.') if game.best_stars < MOST_STARS else ''


def _level_ending(t: Translator, card: ResultCard, number: int, play_again: Action) -> None:
    with card.actions:
        if number < LEVEL_COUNT:
            ui.link(t('Next level'), paths.level(number + 1)).classes('button primary')
        else:
            ui.link(t('All levels'), paths.WORDS).classes('button primary')
        button(t('Play again'), play_again).props('data-testid=play-again')


def _daily_ending(t: Translator, card: ResultCard, game: WordGame, address: str) -> None:
    with card.actions:
        ShareButton(t('Share your result'), share_text(t, game, address)).classes('primary')
        ui.link(t('All levels'), paths.WORDS).classes('button')
    with card.below:
        html.p(streak_words(t, game.streak)).props('data-testid=streak')


def headline(t: Translator, game: WordGame) -> str:
    if game.solved:
        return t('Solved with hints!') if game.puzzle.hints else t('Solved!')
    return t.plural('{count} word is wrong.', '{count} words are wrong.', len(words_in(game.puzzle).failed))


def moves_and_hints(t: Translator, game: WordGame) -> str:
    moves = t.plural('{count} move', '{count} moves', game.moves)
    hints = t.plural('{count} hint', '{count} hints', game.puzzle.hints)
    return f'{moves} · {hints}'


def stars_words(t: Translator, stars: int) -> str:
    return t.plural('{count} star', '{count} stars', stars)


def streak_words(t: Translator, streak: int) -> str:
    return t.plural('Streak: {count} day', 'Streak: {count} days', streak)


def share_text(t: Translator, game: WordGame, address: str) -> str:
    """A solved daily as a few lines. They hold no letter and no shape of it."""
    assert game.day is not None
    if game.is_practice:
        title = t('Eightfold daily word puzzle, {day} (practice)', day=game.day)
    else:
        title = t('Eightfold daily word puzzle, {day}', day=game.day)
    stars = '★' * game.stars + '☆' * (MOST_STARS - game.stars)
    lines = [title, f'{stars} {moves_and_hints(t, game)}']
    if game.streak_that_day:
        lines.append('🔥 ' + t.plural('{count}-day streak', '{count}-day streak', game.streak_that_day))
    return '\n'.join([*lines, address])


def stars_markup(stars: int) -> str:
    return '<i data-won></i>' * stars + '<i></i>' * (MOST_STARS - stars)
