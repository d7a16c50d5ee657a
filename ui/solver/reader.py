"""The route that reads a posted screenshot."""

from http import HTTPStatus
from io import BytesIO

from starlette.requests import Request
from starlette.responses import PlainTextResponse

from engine.screenshot import ScreenshotError, is_picture, read_screenshot
from engine.screenshot.reading import NOT_A_PICTURE
from engine.service.errors import RefusedError
from ui.server.cookie import visitor_of
from ui.server.queue import BusyError, FairQueue
from ui.server.workers import Workers
from ui.solver.address import write_query
from ui.solver.draft import Draft, filled_squares

MAX_PICTURES = 30
PICTURES_PER_PLAYER = 3
WAIT_SECONDS = 30

BUSY = 'the server is busy with other pictures; try again in a moment'
NOT_SENT = 'it did not reach the server; check the connection and try again'


class ScreenshotReader:
    """Answers a posted picture with its position, as the query of an address. It keeps nothing."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        # A small file can be a large picture. With one at a time at the worker, a hint waits behind one at most.
        self._queue = FairQueue(seconds=WAIT_SECONDS, capacity=MAX_PICTURES, per_visitor=PICTURES_PER_PLAYER)

    async def answer(self, request: Request) -> PlainTextResponse:
        try:
            async with self._queue.place(visitor_of(request.scope)):
                # Closing the file frees it at once. `request.body()` would hold it twice, until the next collection.
                with BytesIO() as file:
                    async for chunk in request.stream():  # it has all arrived: `UploadLimits` waited for that
                        file.write(chunk)
                    return await self._read(request.state.player, file)
        except BusyError:
            return PlainTextResponse(BUSY, HTTPStatus.TOO_MANY_REQUESTS)

    async def _read(self, player: str, file: BytesIO) -> PlainTextResponse:
        if not is_picture(file.getvalue()):
            return PlainTextResponse(NOT_A_PICTURE, HTTPStatus.UNPROCESSABLE_ENTITY)
        try:
            reading = await self._workers.run(player, read_screenshot, file)
        except ScreenshotError as error:
            return PlainTextResponse(str(error), HTTPStatus.UNPROCESSABLE_ENTITY)
        except RefusedError:
            return PlainTextResponse(BUSY, HTTPStatus.SERVICE_UNAVAILABLE)
        draft = Draft.of(filled_squares(reading.board), reading.tray, doubtful=reading.doubtful)
        return PlainTextResponse(write_query(draft))
