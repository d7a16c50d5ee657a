"""What a try at an exercise came to, and the three ways on: try again, show me, next."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nicegui import html, ui

from engine.blocks import Bitboard, Game, Move
from engine.review.reasons import Reason
from ui.blocks.pictures import steps
from ui.blocks.reasons import list_reasons
from ui.shell.actions import Action
from ui.shell.state import Section, View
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
    answer: tuple[Game, Sequence[Move]] | None = None
    """Pictured move by move, so that it can be followed after the board has played it."""


class OutcomeCard(View[OutcomeWords | None]):
    """Hidden during a try. Its buttons are built once, so that pressing one never loses the keyboard's focus."""

    def __init__(
        self, mark: Callable[[Bitboard], None], try_again: Action, show_me: Action, onward: tuple[str, str]
    ) -> None:
        """`onward` is the label and the address of the link to what comes next."""
        super().__init__('section')
        t, self._mark = self.t, mark
        with named(self.classes('outcome card').props('tabindex=-1'), t('Result')):
            self._words = Section(self._show_words).classes('outcome-words')
            with html.div().classes('actions'):
                self._try_again = button(t('Try again'), try_again).props('data-testid=try-again')
                # Translators: A button that plays the answer on the board.
                button(t('Show me'), show_me)
                self._onward = ui.link(*onward).classes('button').props('data-testid=next')
            self._answer = Section[tuple[Game, Sequence[Move]]](lambda answer: steps(t, *answer))

    def draw(self, shown: OutcomeWords | None) -> None:
        self.visible, self._words.shown = shown is not None, shown
        self._answer.shown = shown.answer if shown else None
        if shown:
            first, second = (self._onward, self._try_again) if shown.go_on else (self._try_again, self._onward)
            first.classes('primary')
            second.classes(remove='primary')

    def _show_words(self, words: OutcomeWords) -> None:
        with html.div().classes('outcome-top').props(f'data-testid={words.kind}'):
            html.h2(words.heading)
            ui.label(words.detail).classes('quiet')
        if words.reasons:
            list_reasons(self.t, words.reasons, self._mark)
