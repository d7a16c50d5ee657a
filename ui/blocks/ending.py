"""The end of a run. It sits beside the last board, never over it, and leads with what was achieved."""

from collections.abc import Callable
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from engine.runs import Run
from ui.blocks.scores import Best
from ui.shell.phrases import counted
from ui.shell.view import View
from ui.shell.widgets import box, button, link, named, text


class Ending(View[Run | None]):
    """Empty during a run. Once it has ended, whatever the mode's page draws."""

    def __init__(self, draw_ending: Callable[[Run], None]) -> None:
        super().__init__('section')
        named(self.classes('ending').props('tabindex=-1'), 'The end of the run')
        self._draw_ending = draw_ending

    def draw(self, shown: Run | None) -> None:
        self.clear().set_visibility(shown is not None)
        if shown:
            with self:
                self._draw_ending(shown)


class ResultCard(ui.element):
    """What a run came to. A page can add to its `facts`, its `middle` and its `actions`."""

    def __init__(
        self, run: Run, best: Best, play_again: Callable[[], Any], headline: str = '', again: str = 'Play again'
    ) -> None:
        super().__init__()
        with self.classes('card result').props('data-testid=game-over'):
            with box('result-top'):
                self.heading = text('', tag='h2')
                self.heading.bind_text_from(best, 'is_this_run', lambda is_best: _headline(run, headline, is_best))
                text(summary(run), 'quiet')
            with box('result-facts', 'ul') as self.facts:
                lines = counted(run.lines, 'line')
                fact(lines).bind_visibility_from(self.heading, 'text', lambda heading: not heading.startswith(lines))
                if run.longest_chain >= 2:
                    fact(f'Longest combo: {run.longest_chain:,}')
            self.middle = box('result-middle')
            with box('actions') as self.actions:
                self.again = button(again, play_again, 'primary').props('data-testid=play-again')
                link('Review', f'/replay/{run.id}', 'button').props('data-testid=review')


def fact(words: str = '') -> TextElement:
    return text(words, 'badge', 'li')


def summary(run: Run) -> str:
    played = f'{counted(run.game.score, "point")} in {counted(run.game.played, "move")}'
    return f'{played}, with hints' if run.assisted else played


def _headline(run: Run, achieved: str, is_best: bool) -> str:
    if is_best and run.counts_for_best:
        return f'{achieved}, and a new best' if achieved else 'A new best'
    if achieved:
        return achieved
    if run.lines:
        return f'{counted(run.lines, "line")} cleared'
    return 'No room left' if run.game.over else 'Run ended'
