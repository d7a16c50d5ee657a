"""What a page is bound to, and the ways to bind an element to a part of it.

NiceGUI's `bind_*_from` names a field in a string, which mypy cannot check. These take a `State` and a function of its
value, so it can.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, Self, TypeVar

from nicegui import Event, binding, ui

from ui.language import translator_of

Value = TypeVar('Value')
Shown = TypeVar('Shown')
Element = TypeVar('Element', bound=ui.element)


@binding.bindable_dataclass
class State(Generic[Value]):
    """Holds a frozen value. Assigning another pushes it to every bound element at once; nothing is polled."""

    value: Value


def whole(value: Value) -> Value:
    """The part to bind where an element shows all of a state."""
    return value


def write_props(element: ui.element, props: Mapping[str, object], without: Iterable[str] = ()) -> None:
    """Change several props as one update, for the path of a move. The values must not be changed afterwards.

    `element.props` would copy each value into an observed one, and queue the element again for each change.
    """
    held = element.props
    for name in without:
        dict.pop(held, name, None)
    dict.update(held, props)
    element.update()


class View(ui.element, Generic[Shown]):
    """An element that changes itself in place. NiceGUI compares the parts, so `draw` runs only on a real change."""

    shown = binding.BindableProperty(on_change=lambda view, value: view.draw(value))

    def __init__(self, tag: str | None = 'div') -> None:
        super().__init__(tag)
        self.t = translator_of(self.client)
        self.shown = ...  # unlike any value, None included, so that the first is drawn

    def bind_from(self, state: State[Value], part: Callable[[Value], Shown]) -> Self:
        binding.bind_from(self, 'shown', state, 'value', part)
        return self

    def draw(self, shown: Shown) -> None:
        raise NotImplementedError


class Section(View[Shown | None]):
    """A `ui.refreshable` that is built again when its part changes, and is hidden while that is None, False or empty.

    It suits what changes seldom. A rebuild sends every element again, and loses the keyboard's focus.
    """

    def __init__(self, build: Callable[[Shown], object], tag: str = 'div') -> None:
        super().__init__(tag)
        # One for each section: a refreshable that pages share looks through all of them at each refresh.
        self._content = ui.refreshable(lambda shown: build(shown) if shown else None)

    def draw(self, shown: Shown | None) -> None:
        self.visible = bool(shown)
        if self._content.targets:
            self._content.refresh(shown)
        elif shown:
            with self:
                self._content(shown)


class Text(ui.label):
    """A label that can still change after the browser has translated the page. Fixed text needs none of this."""

    def __init__(self, text: str = '', tag: str = 'p') -> None:
        super().__init__(text)
        self.tag = tag

    def bind_from(self, state: State[Value], part: Callable[[Value], str]) -> Self:
        return self.bind_text_from(state, 'value', part)

    def _handle_text_change(self, text: str) -> None:
        super()._handle_text_change(text)
        # A translator swaps the text node for its own, and Vue would go on updating the one that was taken out.
        is_shown = self.client.has_socket_connection or 'textContent' in self.props
        if is_shown and not self.default_slot.children:
            write_props(self, {'textContent': text})


class OnChange(View[object]):
    """Calls back each time the part that it is bound to changes. It is an element so that it ends with its page."""

    def __init__(self, callback: Callable[[], object]) -> None:
        super().__init__('span')
        self.visible = False
        self._changed: Event[[]] = Event()
        self._changed.subscribe(callback)
        self._has_first_value = False

    def draw(self, shown: object) -> None:
        if self._has_first_value:
            self._changed.emit()
        self._has_first_value = True


def bind_visibility(element: Element, state: State[Value], when: Callable[[Value], bool]) -> Element:
    return element.bind_visibility_from(state, 'value', when)


def bind_prop(element: Element, name: str, state: State[Value], part: Callable[[Value], object]) -> Element:
    """The attribute is left out while the part is None."""
    binding.bind_from(element, ('props', name), state, 'value', part, self_strict=False)
    return element


def bind_markup(element: ui.html, state: State[Value], build: Callable[[Value], str]) -> None:
    """Builds once for each value. NiceGUI runs every binding of a state again whenever it gets another."""
    built: list[tuple[Value, str]] = []

    def build_if_new(value: Value) -> str:
        if not built or built[0][0] is not value:
            built[:] = [(value, build(value))]
        return built[0][1]

    element.bind_content_from(state, 'value', build_if_new)
