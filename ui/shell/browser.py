"""The one-line calls to browser APIs that Python has no other way to reach. The solver has a few of its own."""

import json
from collections.abc import Mapping
from contextlib import suppress

from nicegui import Client, ui

from ui.server.cookie import terms

# A click handler that offers its button's `data-story` to a phone's share sheet, and emits if there is none.
SHARE_STORY = (
    '(e) => navigator.share && matchMedia("(pointer: coarse)").matches'
    ' ? navigator.share({text: e.currentTarget.dataset.story})'
    '.catch((why) => why.name === "AbortError" || emit()) : emit()'
)
# Web Audio. WebKit lets a context play only once a tap or a key has resumed it, so a page has one, and keeps it.
SPEAKER = '(window.speaker ??= new AudioContext())'
SOUND_IS_ON = 'document.documentElement.dataset.sound === "on"'
UNLOCK_SOUND = f'() => {SOUND_IS_ON} && {SPEAKER}.resume()'
UNLOCK_SOUND_ANYWAY = f'() => {SPEAKER}.resume()'
BUZZ = '({detail}) => document.documentElement.dataset.vibration === "on" && navigator.vibrate?.(detail)'
# A handler that emits if the speaker is still locked a second after a sound.
SOUND_WAS_LOCKED = f'() => {SOUND_IS_ON} && setTimeout(() => {SPEAKER}.state === "running" || emit(), 1000)'

# Where a browser blocks cookies, it throws on `sessionStorage` too.
STORAGE_TRIAL = 'try { sessionStorage.length } catch { document.documentElement.dataset.storage = "blocked" }'


def _decoded(url: str) -> str:
    """A promise of a sound's samples. It is fetched once, or again if that failed."""
    decoding = f'fetch({url}).then((answer) => answer.arrayBuffer()).then((wav) => {SPEAKER}.decodeAudioData(wav))'
    return f'((window.tunes ??= {{}})[{url}] ??= {decoding}.catch(() => void delete tunes[{url}]))'


def _playing(url: str) -> str:
    """A locked speaker would save every sound for later, so each is withdrawn once it should have ended."""
    start = '(tune.connect(speaker.destination), tune.start(), setTimeout(() => tune.stop(), 1500))'
    source = f'{_decoded(url)}.then((buffer) => buffer && new AudioBufferSourceNode(speaker, {{buffer}}))'
    return f'void ({SPEAKER}.resume(), {source}.then((tune) => tune && {start}))'


def sound_handler(folder: str) -> str:
    """A handler that plays the sound which the pointer script names."""
    return f'({{detail}}, url = "{folder}" + detail) => {SOUND_IS_ON} && {_playing("url")}'


def sound_soon_handler(folder: str) -> str:
    """A handler that fetches a sound which the pointer script may soon name."""
    return f'({{detail}}, url = "{folder}" + detail) => {SOUND_IS_ON} && {_decoded("url")}'


def preload(client: Client, url: str) -> None:
    client.run_javascript(f'void {_decoded(json.dumps(url))}')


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


def forget(client: Client, key: str) -> None:
    client.run_javascript(f'try {{ localStorage.removeItem("{key}") }} catch {{}}')


def keep_number_handler(key: str) -> str:
    """A handler for Vue's `vnodeUpdated`. It stores the count in its element's last child, unless a higher is kept."""
    kept = f'localStorage.{key}'
    keep = f'/^\\d{{1,15}}$/.test({kept}) && {kept} >= shown || ({kept} = shown)'
    count = 'Number(el.lastElementChild.textContent)'
    return f'({{el}}, _, shown = {count}) => {{ try {{ shown && ({keep}) }} catch {{}} }}'


def marking(marks: Mapping[str, str]) -> str:
    """A call that sets `data-` attributes on `<html>`, which is no NiceGUI element."""
    return f'void Object.assign(document.documentElement.dataset, {json.dumps(marks)})'


def set_cookie(client: Client, cookie: str) -> None:
    client.run_javascript(f'document.cookie = "{cookie}; {terms(client.request)}"')


def play(client: Client, url: str) -> None:
    client.run_javascript(_playing(json.dumps(url)))


def vibrate(client: Client, milliseconds: int) -> None:
    client.run_javascript(f'navigator.vibrate?.({milliseconds})')


def remove(client: Client, html_id: str) -> None:
    client.run_javascript(f'document.getElementById("{html_id}")?.remove()')


def focus(element: ui.element) -> None:
    element.client.run_javascript(f'getHtmlElement({element.id})?.focus({{preventScroll: true}})')


def reveal(element: ui.element) -> None:
    element.client.run_javascript(
        f'getHtmlElement({element.id})?.scrollIntoView({{block: "center", inline: "center"}})'
    )


def reveal_current(within: ui.element) -> None:
    """Scroll no further than it takes to show the element's `aria-current` child."""
    current = f'getHtmlElement({within.id})?.querySelector("[aria-current]")'
    within.client.run_javascript(f'{current}?.scrollIntoView({{block: "nearest"}})')


def copy_handler(content: str) -> str:
    """A click handler that emits whether it copied. Browsers copy only in a click, and never on plain HTTP."""
    return f'async () => emit(await navigator.clipboard?.writeText({json.dumps(content)}).then(() => 1, () => 0) ?? 0)'
