"""The one-line calls to browser APIs that Python has no other way to reach. They are all here."""

import json
from collections.abc import Mapping
from contextlib import suppress

from nicegui import Client, ui

from ui.server.cookie import terms

# A handler that emits the square under a pressed pointer. A touch's own target stays where the touch began.
SQUARE_PRESSED = '(e) => e.buttons === 1 && emit(document.elementFromPoint(e.clientX, e.clientY)?.dataset.square ?? "")'
# A click handler that offers its button's `data-story` to a phone's share sheet, and emits if there is none.
SHARE_STORY = (
    '(e) => navigator.share && matchMedia("(pointer: coarse)").matches'
    ' ? navigator.share({text: e.currentTarget.dataset.story})'
    '.catch((why) => why.name === "AbortError" || emit()) : emit()'
)


def sound_handler(folder: str) -> str:
    """A handler that plays the sound which the pointer script names."""
    return f'(e) => "sound" in e.currentTarget.dataset && new Audio("{folder}" + e.detail).play().catch(() => {{}})'


def push_address(client: Client, address: str) -> None:
    """Add a step to the history. Back then loads the earlier address, since a page is built from the store."""
    client.run_javascript(f'history.pushState(null, "", {json.dumps(address)}), onpopstate = () => location.reload()')


async def read_number(client: Client, key: str) -> int:
    """A count from `localStorage`. Blocked or garbled storage counts as 0."""
    with suppress(TimeoutError):
        stored = await client.run_javascript(f'try {{ localStorage.getItem("{key}") }} catch {{}}', timeout=10)
        if isinstance(stored, str) and stored.isascii() and stored.isdigit() and len(stored) <= 15:
            return int(stored)
    return 0


def raise_number(client: Client, key: str, value: int) -> None:
    """Store a count, unless another tab has stored a higher one."""
    kept = f'localStorage.{key}'
    client.run_javascript(
        f'try {{ /^\\d{{1,15}}$/.test({kept}) && {kept} > {value} || ({kept} = {value}) }} catch {{}}'
    )


def marking(marks: Mapping[str, str]) -> str:
    """A call that sets `data-` attributes on `<html>`, which is no NiceGUI element."""
    return f'void Object.assign(document.documentElement.dataset, {json.dumps(marks)})'


def set_cookie(client: Client, cookie: str) -> None:
    client.run_javascript(f'document.cookie = "{cookie}; {terms(client.request)}"')


def play(client: Client, url: str) -> None:
    client.run_javascript(f'new Audio("{url}").play().catch(() => {{}})')


def vibrate(client: Client, milliseconds: int) -> None:
    client.run_javascript(f'navigator.vibrate?.({milliseconds})')


def focus(element: ui.element) -> None:
    element.client.run_javascript(f'getHtmlElement({element.id})?.focus({{preventScroll: true}})')


def reveal(element: ui.element) -> None:
    element.client.run_javascript(
        f'getHtmlElement({element.id})?.scrollIntoView({{block: "center", inline: "center"}})'
    )


def copy_handler(content: str) -> str:
    """A click handler that emits whether it copied. Browsers copy only in a click, and never on plain HTTP."""
    return f'async () => emit(await navigator.clipboard?.writeText({json.dumps(content)}).then(() => 1, () => 0) ?? 0)'
