"""The one card that every game ends with."""

from nicegui import html, ui

from ui.language import Translator, translator_of
from ui.shell.state import Text

COUNTING_STEPS = 16  # as in result.css


class ResultCard(ui.element):
    """One large thing, the score, what was near, and one row of buttons with one `primary` among them.

    The large thing goes in `emblem`. Without one, it is the score.
    Whatever loads or changes later goes in `below`, so that no button moves under a finger.
    """

    def __init__(self, title: str = '', *, score: int | None = None, near: str = '') -> None:
        super().__init__()
        with self.classes('card result'):
            with html.div().classes('result-top') as self.top:
                self.emblem = html.div().classes('emblem')
                with html.div().classes('result-words'):
                    with html.h2():
                        self.title = Text(title, 'span').classes('result-title')
                        if score is not None:
                            _counting_score(translator_of(self.client), score)
                    self.near = Text(near).classes('near').props('data-testid=near')
            self.actions = html.div().classes('actions result-actions')
            self.below = html.div().classes('result-below')

    def show_medal(self, name: str) -> None:
        with self.emblem:
            html.div().classes('medal-disc').props['data-medal'] = name

    def show_place(self, place: str) -> None:
        with self.emblem:
            html.b(place).classes('place-disc').props('aria-hidden=true translate=no')  # the title repeats it

    def show_tick(self, is_right: bool) -> None:
        """A tick or a cross. It can be changed."""
        self.emblem.props['data-tick'] = 'right' if is_right else 'wrong'


def _counting_score(t: Translator, score: int) -> None:
    """The text is the true score from the start. The styles slide a strip of smaller numbers over it."""
    before, number, after = t.plural('{count} point', '{count} points', score).partition(t.number(score))
    steps = (t.number(score * step // COUNTING_STEPS) for step in range(COUNTING_STEPS))
    with html.span(before).classes('result-score').props('data-testid=final-score'):
        with html.b(number).props('translate=no'):
            html.i().props('aria-hidden=true').props['data-steps'] = '\n'.join(steps)
        html.span(after)
