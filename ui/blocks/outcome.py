"""What a try at an exercise came to, and the three ways on: try again, show me, next."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from nicegui import html, ui

from engine.blocks import Bitboard
from engine.review.reasons import Reason
from ui.shell.state import Text, View
from ui.shell.widgets import button, named


class OutcomeWords(NamedTuple):
    """The words of an outcome."""

    kind: str
    """Its `data-testid`."""
    heading: str
    detail: str = ''
    reasons: tuple[Reason, ...] = ()
    go_on: bool = False
    """Whether the next exercise is the natural step, and not another try."""


class OutcomeCard(View[OutcomeWords | None]):
    """Hidden during a try. Its buttons are built once, so that pressing one never loses the keyboard's focus."""

    def __init__(
        self,
        mark: Callable[[Bitboard], None],
        try_again: Callable[[], Any],
        show_me: Callable[[], Any],
        onward: tuple[str, str],
    ) -> None:
        """`onward` is the label and the address of the link to what comes next."""
        super().__init__('section')
        self._mark = mark
        with named(self.classes('outcome card').props('tabindex=-1'), 'The result'):
            self._words = html.div().classes('outcome-words')
            with html.div().classes('actions'):
                self._try_again = button('Try again', try_again).props('data-testid=try-again')
                button('Show me', show_me)
                self._onward = ui.link(*onward).classes('button').props('data-testid=next')

    def draw(self, shown: OutcomeWords | None) -> None:
        self.set_visibility(shown is not None)
        self._words.clear()
        if shown is None:
            return
        with self._words:
            with html.div().classes('outcome-top').props(f'data-testid={shown.kind}'):
                html.h2(shown.heading)
                ui.label(shown.detail).classes('quiet')
            if shown.reasons:
                list_reasons(shown.reasons, self._mark)
        first, second = (self._onward, self._try_again) if shown.go_on else (self._try_again, self._onward)
        first.classes('primary')
        second.classes(remove='primary')


def list_reasons(reasons: Sequence[Reason], mark: Callable[[Bitboard], None]) -> None:
    """Sentences about the board. The caller marks the first; where there are more, pressing one marks it."""

    def choose(chosen: Reason, *, pressed: bool = True) -> None:
        for control, reason in controls:
            control.props['aria-pressed'] = reason == chosen
        legend.text = f'Marked: {chosen.legend}.'
        if pressed:
            mark(chosen.squares)

    with html.div().classes('reasons').props('data-testid=reasons'):
        if len(reasons) == 1:
            controls = []
            ui.label(reasons[0].text)
        else:
            controls = [(button(reason.text, partial(choose, reason)).classes('reason'), reason) for reason in reasons]
        legend = Text().classes('quiet marked')
    choose(reasons[0], pressed=False)
