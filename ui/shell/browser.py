"""The calls into `browser.js`, which reaches the browser APIs that Python cannot.

A call arrives only once the socket is connected. So a control is set up by a handler or by `data-` attributes.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Literal

from nicegui import Client, ui
from nicegui.awaitable_response import AwaitableResponse

from ui.server.http.cookie import terms


def handler(function: str, *arguments: object) -> str:
    """A `js_handler` that hands a function the event, NiceGUI's `emit`, and any more arguments."""
    return f'(event) => eightfold.{function}({", ".join(["event", "emit", *map(json.dumps, arguments)])})'


PRESS = handler('press')
SHARE = handler('share')
"""Offers the button's `data-story` to a phone's share sheet, and is a press if there is none."""
UNLOCK_SOUND = handler('unlockSound')
REPORT_SQUARE = handler('reportSquare')
STOP_FLING = handler('stopFling')
WHEN_IN_VIEW = handler('whenInView')
"""It emits at once, or in a hidden tab when that is next shown."""


def copy_handler(source: ui.element) -> str:
    """It emits whether it copied the element's text."""
    return handler('copy', source.id)


def keep_highest_handler(key: str) -> str:
    """For Vue's `vnodeUpdated`. It stores the element's `data-count`, unless a higher one is kept."""
    return handler('keepHighest', key)


def open_at(element: ui.element, selector: str) -> None:
    """Before the first paint, scroll to the part that the address's fragment names, or else to `selector`.

    Links to a fragment inside the element then add no step to the history.
    """
    element.on('vnodeMounted', js_handler=handler('openAt', selector))


def note_connected(client: Client) -> None:
    _call(client, 'connected')


def end_wait(client: Client, control_id: int) -> None:
    _call(client, 'endWait', control_id)


def push_address(client: Client, address: str) -> None:
    """Add a step to the history. Back then loads the earlier address."""
    _call(client, 'pushAddress', address)


async def read_count(client: Client, key: str) -> int:
    """One of this site's counts in `localStorage`. Blocked or garbled storage counts as 0."""
    with suppress(TimeoutError):
        stored = await _call(client, 'readCount', key)
        if isinstance(stored, int) and 0 <= stored < 10**15:
            return stored
    return 0


async def forget(client: Client, keys: list[str]) -> None:
    """Remove keys from `localStorage`. Raises `TimeoutError` unless the browser confirms it."""
    await _call(client, 'forget', keys)


def mark(client: Client, marks: Mapping[str, str]) -> None:
    """Set `data-` attributes on `<html>`, which is no NiceGUI element."""
    _call(client, 'mark', marks)


def set_cookie(client: Client, cookie: str) -> None:
    _call(client, 'setCookie', f'{cookie}; {terms(client.request)}')


def play(client: Client, sound: str) -> None:
    _call(client, 'play', sound)


def vibrate(client: Client, milliseconds: int) -> None:
    _call(client, 'vibrate', milliseconds)


def keep_awake(client: Client) -> None:
    """Keep the screen on while this page is in view, where the browser allows it."""
    _call(client, 'keepAwake')


def take_files(field: ui.element, address: str, max_bytes: int, seconds: int) -> None:
    """Post each file that is chosen in this field, or pasted or dropped anywhere. A new one cancels the last.

    The field emits `sending`, and then `answer`. That comes again, even to the next page, until `forget_upload`.
    """
    field.props.update({'data-upload': address, 'data-max-bytes': max_bytes, 'data-seconds': seconds})


def note_upload(client: Client, number: int) -> None:
    """Acknowledge the `sending` event with this number. `cancel_upload` cancels only an acknowledged upload."""
    _call(client, 'noteUpload', number)


def forget_upload(client: Client, time: int) -> None:
    _call(client, 'forgetUpload', time)


def cancel_upload(client: Client) -> None:
    _call(client, 'cancelUpload')


def focus(element: ui.element) -> None:
    _call(element.client, 'focus', element.id)


def reveal(element: ui.element, where: Literal['center', 'nearest', 'start', 'end'] = 'center') -> None:
    """Scroll to an element. With 'nearest', one that is in view stays still."""
    _call(element.client, 'reveal', element.id, {'block': where, 'inline': 'center'})


async def utc_offset(client: Client, moment: float) -> timedelta | None:
    """How far the browser's clock is ahead of UTC at a moment, or None if it does not say."""
    with suppress(TimeoutError):
        await client.connected(timeout=10)
        minutes = await _call(client, 'utcOffset', moment * 1000)
        if isinstance(minutes, int) and abs(minutes) <= 24 * 60:
            return timedelta(minutes=minutes)
    return None


def _call(client: Client, function: str, *arguments: object) -> AwaitableResponse:
    return client.run_javascript(f'eightfold.{function}({", ".join(map(json.dumps, arguments))})', timeout=10)
