"""Native HTML elements, styled by the game's CSS. They are lighter than Quasar's, and carry none of its look."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement


def box(classes: str = '', tag: str = 'div') -> ui.element:
    return ui.element(tag).classes(classes)


class Text(TextElement):
    """Text that can still change after the browser has translated the page."""

    def _handle_text_change(self, text: str) -> None:
        super()._handle_text_change(text)
        # A translator swaps the text node for its own, and Vue would go on updating the one that was taken out.
        is_shown = self.client.has_socket_connection or 'textContent' in self.props
        if is_shown and not self.default_slot.children:
            self.props['textContent'] = text


def text(content: str = '', classes: str = '', tag: str = 'p') -> TextElement:
    """Text stays text: it reaches the browser as data, never as markup."""
    return Text(tag=tag, text=content).classes(classes)


def drawing(markup: str, classes: str = '', tag: str = 'div') -> ui.element:
    """A picture that never changes piecemeal, as one element in place of dozens. Never give it a player's text."""
    element = box(classes, tag)
    element.props['innerHTML'] = markup
    return element


def link(label: str, target: str, classes: str = '') -> TextElement:
    anchor = text(label, classes, 'a')
    anchor.props['href'] = target
    return anchor


def button(label: str, on_click: Callable[[], Any] | None, classes: str = '') -> TextElement:
    control = text(label, f'button {classes}', 'button').props('type=button')
    return control.on('click', on_click, args=[]) if on_click else control  # args=[]: send no mouse event


def icon_button(icon: str, label: str, on_click: Callable[[], Any]) -> ui.element:
    control = box(f'tool icon-{icon}', 'button').props('type=button').on('click', on_click, args=[])
    return named(control, label, tooltip=True)


def switch(
    label: str, options: Mapping[str, object], current: object, on_change: Callable[[object], None]
) -> dict[str, TextElement]:
    """A row of buttons, of which one is pressed. Returns them by name."""

    def show(chosen: object) -> None:
        for control, value in zip(controls, options.values(), strict=True):
            control.props['aria-pressed'] = value == chosen

    def choose(value: object) -> None:
        show(value)
        on_change(value)

    with box('setting'):
        text(label, tag='span')
        with named(box('switch').props('role=group'), label):
            controls = [button(name, partial(choose, value)) for name, value in options.items()]
    show(current)
    return dict(zip(options, controls, strict=True))


def named(element: ui.element, label: str, *, tooltip: bool = False) -> ui.element:
    """Give an element the name that a screen reader says."""
    element.props['aria-label'] = label
    if tooltip:
        element.props['title'] = label
    return element


def set_flag(element: ui.element, name: str, on: bool) -> None:
    """`props.set_bool`, but only on a change: writing a prop sends the element again."""
    if on != (name in element.props):
        element.props.set_bool(name, on)


def replay_animation(element: ui.element) -> None:
    """CSS restarts an animation only when its name changes, so the styles hold two, and this swaps them."""
    element.classes(toggle='again')


class Sheet(ui.dialog):
    """A dialog that is built when wanted, opens at once, and is deleted when it has closed."""

    def __init__(self) -> None:
        # A NiceGUI dialog leaves a hidden element where it was made, so it is made in a box that goes with it.
        with ui.context.client, box('hidden') as self._birthplace:
            super().__init__(value=True)
        self.on('hide', self.discard, args=[])

    def discard(self) -> None:
        self.delete()
        self._birthplace.delete()


def current_sheet() -> Sheet | None:
    return next((child for child in ui.context.client.layout if isinstance(child, Sheet)), None)


@contextmanager
def sheet(title: str) -> Iterator[ui.dialog]:
    """Open a dialog. It replaces any other, so a page never holds more than one."""
    previous = current_sheet()
    with Sheet() as dialog, box('sheet'):
        if previous:
            previous.discard()
        named(dialog, title)
        with box('sheet-top'):
            text(title, tag='h2')
            icon_button('close', 'Close', dialog.close)
        yield dialog


def ask(question: str, detail: str, yes: str, then: Callable[[], Any], *, no: str = 'Keep playing') -> None:
    """Ask before something that cannot be undone."""

    def agree() -> Any:
        if dialog.value:  # a double click agrees once
            dialog.close()
            return then()
        return None

    with sheet(question) as dialog:
        text(detail)
        with box('actions'):
            button(no, dialog.close).props('data-autofocus')
            button(yes, agree, 'primary').props('data-testid=confirm')
