"""The end of a run. It sits beside the last board, never over it, and leads with what was achieved."""

from collections.abc import Callable
from typing import Any

from nicegui import html, ui

from engine.runs import Run
from ui import paths
from ui.blocks.scores import Best
from ui.shell.phrases import counted
from ui.shell.state import State, Text, bind_visibility
from ui.shell.widgets import button


class ResultCard(ui.element):
    """What a run came to. A page can add to its `facts`, its `middle` and its `actions`."""

    def __init__(
        self, run: Run, best: State[Best], play_again: Callable[[], Any], headline: str = '', again: str = 'Play again'
    ) -> None:
        super().__init__()
        with self.classes('card result').props('data-testid=game-over'):
            with html.div().classes('result-top'):
                self.heading = Text(tag='h2')
                self.heading.bind_from(best, lambda best: _achievement(run, headline, best) or _plain_headline(run))
                html.p(summary(run)).classes('quiet')
            with html.ul().classes('result-facts') as self.facts:
                lines = fact(counted(run.lines, 'line'))
                bind_visibility(lines, best, lambda best: bool(_achievement(run, headline, best)) or not run.lines)
                if run.longest_chain >= 2:
                    fact(f'Longest combo: {run.longest_chain:,}')
            self.middle = html.div().classes('result-middle')
            with html.div().classes('actions') as self.actions:
                self.again = button(again, play_again).classes('primary').props('data-testid=play-again')
                ui.link('Review', paths.review(run.id)).classes('button').props('data-testid=review')


def fact(words: str = '') -> Text:
    return Text(words, 'li').classes('badge')


def summary(run: Run) -> str:
    played = f'{counted(run.game.score, "point")} in {counted(run.game.played, "move")}'
    return f'{played}, with hints' if run.assisted else played


def _achievement(run: Run, achieved: str, best: Best) -> str:
    if best.is_this_run and run.counts_for_best:
        return f'{achieved}, and a new best' if achieved else 'A new best'
    return achieved


def _plain_headline(run: Run) -> str:
    if run.lines:
        return f'{counted(run.lines, "line")} cleared'
    return 'No room left' if run.game.over else 'Run ended'
