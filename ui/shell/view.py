"""An element that is bound to part of a model, and redraws itself in place when that part changes."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, Self, TypeVar

from nicegui import background_tasks, binding, ui

Shown = TypeVar('Shown')


class View(ui.element, Generic[Shown]):
    """`bind_text_from` for more than text. NiceGUI compares the values, so `draw` runs only on a real change."""

    shown = binding.BindableProperty(on_change=lambda view, value: view.draw(value))

    def __init__(self, tag: str | None = 'div') -> None:
        super().__init__(tag)
        self.shown = ...  # unlike any value, None included, so that the first is drawn

    def bind_from(self, state: object, field: str, part: Callable[[Any], Shown]) -> Self:
        """`field` must be bindable, as in a `bindable_dataclass`; NiceGUI would poll any other."""
        binding.bind_from(self, 'shown', state, field, part)
        return self

    def draw(self, shown: Shown) -> None:
        raise NotImplementedError


class Watcher(View[object]):
    """Starts a task each time the part that it is bound to changes. It is an element so that it ends with its page."""

    def __init__(self, on_change: Callable[[], Awaitable[None]]) -> None:
        super().__init__('span')
        self.visible = False
        self._on_change = on_change
        self._has_first_value = False

    def draw(self, shown: object) -> None:
        if self._has_first_value:
            background_tasks.create(self._on_change(), name='watcher', context=self)
        self._has_first_value = True
