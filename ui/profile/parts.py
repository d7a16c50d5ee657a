"""Small parts that several of the page's cards use."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from nicegui import html, ui

from ui.shell.state import Text, View
from ui.shell.widgets import button


@contextmanager
def card(title: str, test_id: str) -> Iterator[ui.element]:
    with html.section().classes('card').props(f'data-testid={test_id}') as section:
        html.h2(title)
        yield section


class Headlines(View[Mapping[str, str]]):
    """A row of large numbers, each with its label."""

    def __init__(self) -> None:
        super().__init__('dl')
        self.classes('me-figures')

    def draw(self, shown: Mapping[str, str]) -> None:
        with self.clear():
            for label, value in shown.items():
                with html.div():
                    html.dt(label)
                    html.dd(value).props('translate=no')


class PagerPosition(NamedTuple):
    """Where a stepper stands."""

    label: str
    has_previous: bool
    has_next: bool


class Pager(View[PagerPosition]):
    """A label between two buttons. The buttons stay even at either end, so that they keep the keyboard's focus."""

    def __init__(self, previous: str, following: str, step: Callable[[int], Any]) -> None:
        super().__init__()
        self._step = step
        with self.classes('me-stepper'):
            self._previous = button(previous, partial(self._press, -1))
            self._label = Text(tag='b').props('aria-live=polite')
            self._next = button(following, partial(self._press, 1))

    def draw(self, shown: PagerPosition) -> None:
        self._label.text = shown.label
        self._previous.props['aria-disabled'] = not shown.has_previous
        self._next.props['aria-disabled'] = not shown.has_next

    def _press(self, direction: int) -> Any:
        can_step = self.shown.has_next if direction > 0 else self.shown.has_previous
        return self._step(direction) if can_step else None
