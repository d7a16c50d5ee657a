"""Small parts that several of the page's cards use."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from nicegui import html, ui

from ui.shell.state import Section, Text, View
from ui.shell.widgets import button


def card(title: str, test_id: str) -> ui.element:
    section: ui.element = html.section().classes('card').props(f'data-testid={test_id}')
    with section:
        html.h2(title)
    return section


def figures() -> Section[Mapping[str, str]]:
    """A row of large numbers. Bind it to each one's label and text."""

    def build(shown: Mapping[str, str]) -> None:
        for label, value in shown.items():
            with html.div():
                html.dt(label)
                html.dd(value)

    return Section(build, 'dl').classes('me-figures')


class PagerPosition(NamedTuple):
    """Where a pager stands."""

    label: str
    has_previous: bool
    has_next: bool


class Pager(View[PagerPosition]):
    """A label between two buttons. The buttons stay even at either end, so that they keep the keyboard's focus."""

    def __init__(self, previous: str, following: str, step: Callable[[int], object]) -> None:
        super().__init__()
        self._step = step
        with self.classes('me-pager'):
            self._previous = button(previous, partial(self._press, -1))
            self._label = Text(tag='b').props('aria-live=polite')
            self._next = button(following, partial(self._press, 1))

    def draw(self, shown: PagerPosition) -> None:
        self._label.text = shown.label
        self._previous.props['aria-disabled'] = not shown.has_previous
        self._next.props['aria-disabled'] = not shown.has_next

    def _press(self, direction: int) -> object:
        can_step = self.shown.has_next if direction > 0 else self.shown.has_previous
        return self._step(direction) if can_step else None
