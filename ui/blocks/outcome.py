"""The result of a try at an exercise, and its three buttons: try again, show me, next."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nicegui import ui

from engine.blocks import Bitboard, Game, Move
from engine.review.reasons import Reason
from ui.blocks.pictures import steps
from ui.blocks.reasons import list_reasons
from ui.shell.actions import Action
from ui.shell.result import ResultCard
from ui.shell.state import Section, Text, View
from ui.shell.widgets import button, moves_page, named


class OutcomeWords(NamedTuple):
    """The words of an outcome."""

    kind: str
    """Its `data-testid`."""
    heading: str
    detail: str = ''
    """One sentence, over the buttons."""
    reasons: tuple[Reason, ...] = ()
    go_on: bool = False
    """Whether the next exercise is the natural step, and not another try."""
    answer: tuple[Game, Sequence[Move]] | None = None
    """Pictured move by move, so that it can be followed after the board has played it."""
    note: str = ''
    """Anything more, under the buttons."""


class OutcomeCard(View[OutcomeWords | None]):
    """Hidden during a try. Its buttons are built once, so that pressing one never loses the keyboard's focus."""

    def __init__(
        self, mark: Callable[[Bitboard], None], try_again: Action, show_me: Action, onward: tuple[str, Action | str]
    ) -> None:
        """`onward` is a label, with the action that brings the next exercise, or an address if there is none."""
        super().__init__('section')
        t, (label, target) = self.t, onward
        with named(self.classes('ending outcome').props('tabindex=-1'), t('Result')):
            self._card = card = ResultCard()
        with card.actions:
            self._try_again = button(t('Try again'), try_again).props('data-testid=try-again')
            # Translators: A button that plays the answer on the board.
            button(t('Show me'), show_me)
            self._onward = ui.link(label, target) if isinstance(target, str) else moves_page(button(label, target))
            self._onward.classes('button').props('data-testid=next')
        with card.below:
            self._note = Text().classes('quiet')
            self._reasons = Section[tuple[Reason, ...]](lambda reasons: list_reasons(t, reasons, mark))
            self._answer = Section[tuple[Game, Sequence[Move]]](lambda answer: steps(t, *answer))

    def draw(self, shown: OutcomeWords | None) -> None:
        card, self.visible = self._card, shown is not None
        card.props.set_optional('data-testid', shown.kind if shown else None)
        self._reasons.shown = shown.reasons if shown else None
        self._answer.shown = shown.answer if shown else None
        if shown:
            card.title.text, card.near.text, self._note.text = shown.heading, shown.detail, shown.note
            card.show_tick(shown.kind not in {'failed', 'no-better'})
            first, second = (self._onward, self._try_again) if shown.go_on else (self._try_again, self._onward)
            first.classes('primary')
            second.classes(remove='primary')
