"""The result of a run of the block game. A mode's page adds its own buttons, and says which is the main one."""

from nicegui import ui

from engine.runs.run import Run
from ui import paths
from ui.blocks.scores import Best
from ui.language import Translator
from ui.shell.actions import Action
from ui.shell.result import ResultCard
from ui.shell.state import State
from ui.shell.widgets import button


def run_card(t: Translator, run: Run, best: State[Best], *, title: str = '', near: str = '') -> ResultCard:
    """With no `title` the heading is a new best or the score. With no `near` it gives the gap to the best."""

    def news(best: Best) -> str:
        return t('New best score!') if best.is_this_run and run.counts_for_best else ''

    def near_words(best: Best) -> str:
        hints = t('With hints') if run.assisted else ''
        return ' · '.join(filter(None, [near or _way_to_best(t, run, best), news(best) if title else '', hints]))

    card = ResultCard(score=run.game.score).props('data-testid=game-over')
    card.title.bind_from(best, lambda best: title or news(best))
    card.near.bind_from(best, near_words)
    return card


def _way_to_best(t: Translator, run: Run, best: Best) -> str:
    if not run.counts_for_best or best.score <= run.game.score:
        return ''
    # Translators: How many more points would have matched the player's best score. Keep it short.
    return t('{points} short of your best', points=best.score - run.game.score)


def again_button(label: str, play_again: Action) -> ui.element:
    return button(label, play_again).props('data-testid=play-again')


def review_link(t: Translator, run: Run) -> None:
    # Translators: A link to the replay of a finished game, with the coach's comments.
    ui.link(t('Review'), paths.review(run.id)).classes('button').props('data-testid=review')


def summary(t: Translator, run: Run) -> str:
    score, moves = run.game.score, run.game.played
    if run.assisted:
        return t.plural(
            'Score {score} in {count} move, with hints',
            'Score {score} in {count} moves, with hints',
            moves,
            score=score,
        )
    return t.plural('Score {score} in {count} move', 'Score {score} in {count} moves', moves, score=score)
