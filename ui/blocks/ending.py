"""The end of a run. It sits beside the last board, never over it, and leads with what was achieved."""

from nicegui import html, ui

from engine.runs import Run
from ui import paths
from ui.blocks.scores import Best
from ui.language import Translator, translator_of
from ui.shell.actions import Action
from ui.shell.state import State, Text
from ui.shell.widgets import button


class ResultCard(ui.element):
    """What a run came to. A page can add to its `facts`, its `middle` and its `actions`."""

    def __init__(self, run: Run, best: State[Best], play_again: Action, headline: str = '', again: str = '') -> None:
        """`again` is the label of the first button, if it is not "Play again"."""
        super().__init__()
        t = translator_of(self.client)

        def achievement(best: Best) -> str:
            if best.is_this_run and run.counts_for_best:
                return t('{medal} and a new best score!', medal=headline) if headline else t('New best score!')
            return headline

        with self.classes('card result').props('data-testid=game-over'):
            with html.div().classes('result-top'):
                self.heading = Text(tag='h2').bind_from(best, lambda best: achievement(best) or t('Game over'))
                html.p(summary(t, run)).classes('quiet')
            with html.ul().classes('result-facts') as self.facts:
                fact(t.plural('{count} line', '{count} lines', run.lines))
                if run.longest_chain >= 2:
                    fact(t('Longest combo: {number}', number=run.longest_chain))
            self.middle = html.div().classes('result-middle')
            with html.div().classes('actions') as self.actions:
                button(again or t('Play again'), play_again).classes('primary').props('data-testid=play-again')
                # Translators: A link to the replay of a finished game, with the coach's comments.
                ui.link(t('Review'), paths.review(run.id)).classes('button').props('data-testid=review')


def fact(words: str = '') -> Text:
    return Text(words, 'li').classes('badge')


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
