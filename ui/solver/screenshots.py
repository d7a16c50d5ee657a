"""A screenshot's way to the board. The browser posts the file, and passes the answer on to its page.

`ui.upload` would spool the file to disk, and the socket's messages are too small for it.
"""

from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import parse_qsl

from nicegui import html
from nicegui.events import GenericEventArguments

from engine.screenshot import MAX_BYTES
from engine.screenshot.reading import TOO_MANY_BYTES
from engine.service.errors import RefusedError
from ui import paths
from ui.paths import Links
from ui.shell import browser
from ui.shell.phrases import counted
from ui.solver.address import read_draft
from ui.solver.draft import Draft
from ui.solver.reader import BUSY, NOT_SENT
from ui.solver.solver import Solver

ANSWER_SECONDS = 100

# For the answers that come from the server's general limits, or from a proxy.
CAUSES: dict[int, str] = {
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: TOO_MANY_BYTES,
    HTTPStatus.TOO_MANY_REQUESTS: BUSY,
    HTTPStatus.SERVICE_UNAVAILABLE: BUSY,
}


class ScreenshotButton:
    """Takes a picture by upload, paste or drop, and puts what it shows on the board."""

    def __init__(self, links: Links, solver: Solver, show_board: Callable[[], None]) -> None:
        self._solver = solver
        self._show_board = show_board
        with html.label().classes('button upload'):
            html.span('Read a screenshot')
            field = html.input_().classes('unseen').props('type=file accept=image/png,image/jpeg,image/webp')
        field.props('data-testid=screenshot')
        field.on('change', self._chosen, js_handler=browser.REPORT_FILE_SIZE)
        post = browser.post_file_handler(links.local(paths.SCREENSHOT), MAX_BYTES, ANSWER_SECONDS)
        field.on('change', self._answered, js_handler=post)
        browser.take_files(field)

    def _chosen(self, event: GenericEventArguments) -> None:
        if isinstance(event.args, int) and event.args > MAX_BYTES:
            self._fail(TOO_MANY_BYTES)
        else:
            self._say(self._solver.draft, 'Reading the picture…')

    def _answered(self, event: GenericEventArguments) -> None:
        match event.args:
            case [HTTPStatus.OK, str(query)]:
                self._place(query)
            case [HTTPStatus.UNPROCESSABLE_ENTITY, str(cause)]:
                self._fail(cause)
            case [int(status), _]:
                self._fail(CAUSES.get(status, NOT_SENT))

    def _place(self, query: str) -> None:
        try:
            seen = read_draft(dict(parse_qsl(query)))
        except RefusedError:
            self._fail(NOT_SENT)
            return
        self._solver.edit(self._solver.draft.with_position(seen.filled, seen.tray, seen.doubtful))
        self._say(self._solver.draft, _describe(seen))

    def _fail(self, cause: str) -> None:
        self._say(self._solver.draft, f'Could not read that. {cause[:1].upper()}{cause[1:]}.')

    def _say(self, draft: Draft, note: str) -> None:
        self._solver.show(draft.noting(screenshot=note))
        self._show_board()


def _describe(seen: Draft) -> str:
    pieces = sum(shape_id is not None for shape_id in seen.tray)
    found = f'Read the board and {counted(pieces, "piece")}.' if pieces else 'Read the board, but found no pieces.'
    if seen.doubtful:
        return f'{found} Check the {counted(len(seen.doubtful), "square")} marked “?”.'
    return f'{found} Tap a square to correct it.'
