"""What a full grid earned, and what to do next."""

from nicegui import html, ui

from engine.services import Services
from engine.word_play.game import WordGame
from engine.words import LEVEL_COUNT
from engine.words.puzzle import MOST_STARS
from ui import paths
from ui.language import Translator
from ui.shell.actions import Action
from ui.shell.frame import PageFrame
from ui.shell.result import ResultCard
from ui.shell.share import ShareButton
from ui.shell.widgets import button, moves_page, named
from ui.today.stories import moves_and_hints, words_story
from ui.today.strip import TodayStrip
from ui.word_play.reading import words_in


def show_result(frame: PageFrame, services: Services, play_again: Action, move_on: Action, game: WordGame) -> None:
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
        _daily_ending(frame, services, card, game, move_on)
    else:
        _level_ending(t, card, game.puzzle.level.number, play_again, move_on)


def _show_stars(t: Translator, count: int) -> None:
    named(ui.html(stars_markup(count)).classes('stars').props(f'role=img data-stars={count}'), stars_words(t, count))


def _near_words(t: Translator, game: WordGame) -> str:
    if game.day:
        # The strip below has the streak of Blocks, so this one is named.
        streak = t.plural('Words streak: {count} day', 'Words streak: {count} days', game.streak)
        return f'{moves_and_hints(t, game)} · {streak}' if game.streak else moves_and_hints(t, game)
    return t('Solve it without hints to get three stars.') if game.best_stars < MOST_STARS else ''


def _level_ending(t: Translator, card: ResultCard, number: int, play_again: Action, move_on: Action) -> None:
    with card.actions:
        if number < LEVEL_COUNT:
            moves_page(button(t('Next level'), move_on)).classes('primary').props('data-testid=next-level')
        else:
            ui.link(t('All levels'), paths.WORDS).classes('button primary')
        button(t('Play again'), play_again).props('data-testid=play-again')


def _daily_ending(frame: PageFrame, services: Services, card: ResultCard, game: WordGame, move_on: Action) -> None:
    t = frame.t
    with card.actions:
        ShareButton(t('Share your result'), words_story(t, frame.links, game)).classes('primary')
        # Translators: A button, after the daily word puzzle. It opens the level that the player has got to.
        moves_page(button(t('Play a level'), move_on)).props('data-testid=next-level')
    with card.below:
        TodayStrip(frame, services)


def headline(t: Translator, game: WordGame) -> str:
    if game.solved:
        return t('Solved with hints!') if game.puzzle.hints else t('Solved!')
    return t.plural('{count} word is wrong.', '{count} words are wrong.', len(words_in(game.puzzle).failed))


def stars_words(t: Translator, stars: int) -> str:
    return t.plural('{count} star', '{count} stars', stars)


def stars_markup(stars: int) -> str:
    return '<i data-won></i>' * stars + '<i></i>' * (MOST_STARS - stars)
