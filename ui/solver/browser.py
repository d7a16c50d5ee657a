"""The solver's one-line calls to browser APIs: which square a pointer is on, and sending a file."""

from nicegui import ui

_EMIT_SQUARE = 'emit(`${e.pointerId} ${e.target.dataset.square}`)'
# A touch is captured by the square where it began. Released, it reports each square that it enters.
SQUARE_PRESSED = f'(e) => e.button === 0 && (e.target.releasePointerCapture(e.pointerId), {_EMIT_SQUARE})'
SQUARE_ENTERED = f'(e) => e.buttons === 1 && {_EMIT_SQUARE}'
POINTER_LEFT = '(e) => emit(`${e.pointerId}`)'

FILE_SIZE = '(e) => e.target.files.length && emit(e.target.files[0].size)'
FORGET_FILE = '(e) => e.target.value = ""'  # or choosing the same file again is no change


def post_file_handler(address: str, max_bytes: int, seconds: int) -> str:
    """A handler that posts an input's file, and emits the answer's status and text. The status is 0 if none came."""
    request = f'{{method: "POST", body: e.target.files[0], signal: AbortSignal.timeout({seconds * 1000})}}'
    answer = 'async (answer) => emit(answer.status, (await answer.text()).slice(0, 500))'
    return (
        f'(e) => e.target.files[0]?.size <= {max_bytes}'
        f' && fetch("{address}", {request}).then({answer}).catch(() => emit(0, ""))'
    )


def take_pasted_and_dropped_files(field: ui.element) -> None:
    """A file pasted or dropped anywhere goes to a file input. Only the document hears a paste with nothing focused."""
    choose = f'Object.assign(getHtmlElement({field.id}), {{files}}).dispatchEvent(new Event("change"))'
    take = f'(e, {{files}} = e.clipboardData ?? e.dataTransfer) => files.length && (e.preventDefault(), {choose})'
    field.client.run_javascript(f'["paste", "drop"].forEach((kind) => document.addEventListener(kind, {take}))')
    field.client.run_javascript('document.addEventListener("dragover", (e) => e.preventDefault())')


def scroll_into_view(element: ui.element) -> None:
    """Scrolls no more than it must, so a board that is in view stays still."""
    element.client.run_javascript(f'getHtmlElement({element.id})?.scrollIntoView({{block: "nearest"}})')
