"""The route that reads a posted screenshot."""

import asyncio
from http import HTTPStatus
from io import BytesIO

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse

from engine.screenshot import MAX_BYTES, ScreenshotError, is_picture, read_screenshot
from engine.screenshot.reading import NOT_A_PICTURE
from engine.service.errors import RefusedError
from ui.server.workers import Workers
from ui.solver.address import write_query
from ui.solver.draft import Draft, filled_squares

MAX_WAITING = 3  # a small file can be a large picture, so the limit on uploads does not bound the worker's load
LARGE_BYTES = 5 * 2**20
BUSY = 'the server is busy with other pictures; try again in a moment'
NOT_SENT = 'it did not reach the server; check the connection and try again'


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
