"""The game's own controls. Each runs its action through `Actions`."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

import segno
from nicegui import html, ui

from ui.shell.actions import Action, on_click
from ui.shell.state import Element, Text, Value, View


def button(label: str, action: Action | None) -> Text:
    control = Text(label, 'button').classes('button').props('type=button')
    return on_click(control, action) if action else control


def icon_button(icon: str, label: str, action: Action) -> ui.element:
    control: ui.element = html.button(type='button').classes(f'tool icon-{icon}')
    return named(on_click(control, action), label, tooltip=True)


class Switch(View[Value | frozenset[Value]]):
    """A row of buttons. Bind it to the value whose button is pressed, or to a set of them.

    Unlike `ui.toggle` it never changes by itself, so it shows only what has been stored.
    """

    def __init__(self, label: str, options: Mapping[Value, str], choose: Callable[[Value], object]) -> None:
        super().__init__()
        with self.classes('setting'):
            html.span(label)
            with named(html.div(role='group').classes('switch'), label):
                self.buttons = {value: button(name, partial(choose, value)) for value, name in options.items()}

    def draw(self, shown: Value | frozenset[Value]) -> None:
        for value, control in self.buttons.items():
            control.props['aria-pressed'] = value in shown if isinstance(shown, frozenset) else value == shown


def qr_code(address: str, description: str) -> ui.element:
    picture: ui.element = html.img(src=_qr_source(address), alt=description)
    return picture


@lru_cache(maxsize=64)
def _qr_source(address: str) -> str:
    """Making one takes milliseconds, and every phone in a party shows the same."""
    return segno.make_qr(address[:500]).svg_data_uri(light='#fff', border=3, omitsize=True)


def named(element: Element, label: str, *, tooltip: bool = False) -> Element:
    """Give an element the name that a screen reader says."""
    element.props['aria-label'] = label
    if tooltip:
        element.props['title'] = label
    return element


def moves_page(control: Element) -> Element:
    """For a control whose press scrolls or rearranges the page. A second tap then misses what takes its place."""
    return control.props('data-moves-page')


def set_flag(element: ui.element, name: str, on: bool) -> None:
    """`props.set_bool`, but only on a change: writing a prop sends the element again."""
    if on != (name in element.props):
        element.props.set_bool(name, on)


def replay_animation(element: ui.element) -> None:
    """CSS restarts an animation only when its name changes, so the styles hold two, and this swaps them."""
    element.classes(toggle='again')
