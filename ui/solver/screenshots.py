"""A screenshot's way to the board. The browser posts the file, and passes the answer on to its page.

`ui.upload` would spool the file to disk, and the socket's messages are too small for it.
"""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from io import BytesIO
from urllib.parse import parse_qsl

from nicegui.events import GenericEventArguments
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse

from engine.screenshot import MAX_BYTES, ScreenshotError, is_picture, read_screenshot
from engine.screenshot.reading import NOT_A_PICTURE, TOO_MANY_BYTES
from engine.service.errors import RefusedError
from ui.server.workers import Workers
from ui.shell.phrases import counted
from ui.shell.widgets import box, text
from ui.solver import browser
from ui.solver.address import read_draft, write_query
from ui.solver.draft import Draft, filled_squares
from ui.solver.solver import Solver

PATH = '/solve/screenshot'
MAX_WAITING = 3  # a small file can be a large picture, so the limit on uploads does not bound the worker's load
LARGE_BYTES = 5 * 2**20
ANSWER_SECONDS = 100

BUSY = 'the server is busy with other pictures; try again in a moment'
NOT_SENT = 'it did not reach the server; check the connection and try again'
# For the answers that come from the server's general limits, or from a proxy.
CAUSES: dict[int, str] = {
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: TOO_MANY_BYTES,
    HTTPStatus.TOO_MANY_REQUESTS: BUSY,
    HTTPStatus.SERVICE_UNAVAILABLE: BUSY,
}


class ScreenshotReader:
    """Answers a posted picture with its position, as the query of an address. It keeps nothing."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._waiting = 0
        self._large_file = asyncio.Lock()

    async def answer(self, request: Request) -> PlainTextResponse:
        """Large files are received one at a time. The others wait on the network, where they take no memory."""
        if int(request.headers.get('content-length', MAX_BYTES)) <= LARGE_BYTES:
            return await self._receive(request)
        async with self._large_file:  # its holder has deadlines, for the upload and for the worker
            return await self._receive(request)

    async def _receive(self, request: Request) -> PlainTextResponse:
        # Closing the file frees it at once. `request.body()` would hold it twice, and until the next collection.
        with BytesIO() as file:
            try:
                async for chunk in request.stream():  # the server's limits on uploads bound its size and time
                    file.write(chunk)
            except ClientDisconnect:
                return PlainTextResponse(NOT_SENT, HTTPStatus.BAD_REQUEST)
            return await self._read(request.state.player, file)

    async def _read(self, player: str, file: BytesIO) -> PlainTextResponse:
        if not is_picture(file.getvalue()):
            return PlainTextResponse(NOT_A_PICTURE, HTTPStatus.UNPROCESSABLE_ENTITY)
        if self._waiting >= MAX_WAITING:
            return PlainTextResponse(BUSY, HTTPStatus.TOO_MANY_REQUESTS)
        self._waiting += 1
        try:
            reading = await self._workers.run(player, read_screenshot, file)
        except ScreenshotError as error:
            return PlainTextResponse(str(error), HTTPStatus.UNPROCESSABLE_ENTITY)
        except RefusedError:
            return PlainTextResponse(BUSY, HTTPStatus.SERVICE_UNAVAILABLE)
        finally:
            self._waiting -= 1
        draft = Draft.of(filled_squares(reading.board), reading.tray, doubtful=reading.doubtful)
        return PlainTextResponse(write_query(draft))


class ScreenshotButton:
    """Takes a picture by upload, paste or drop, and puts what it shows on the board."""

    def __init__(self, solver: Solver, show_board: Callable[[], None]) -> None:
        self._solver = solver
        self._show_board = show_board
        with box('button upload', 'label'):
            text('Read a screenshot', tag='span')
            field = box('unseen', 'input').props('type=file accept=image/png,image/jpeg,image/webp')
        field.props('data-testid=screenshot')
        field.on('click', js_handler=browser.FORGET_FILE)
        field.on('change', self._chosen, js_handler=browser.FILE_SIZE)
        field.on('change', self._answered, js_handler=browser.post_file_handler(PATH, MAX_BYTES, ANSWER_SECONDS))
        browser.take_pasted_and_dropped_files(field)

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
