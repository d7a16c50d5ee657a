"""The route that reads a posted screenshot."""

import asyncio
from http import HTTPStatus
from io import BytesIO

from starlette.requests import Request
from starlette.responses import PlainTextResponse

from engine.errors import RefusedError
from engine.refusals import Refusal
from engine.screenshot import ScreenshotError, read_screenshot
from engine.screenshot.reading import check_file
from ui.language import Translator, translator_of
from ui.server.runtime.workers import OutOfMemoryError, Workers
from ui.solver.address import write_query
from ui.solver.draft import Draft, filled_squares
from ui.solver.errors import screenshot_words, status_words

WAIT_SECONDS = 30

PIECES = 'pieces'  # the part of an answer that says whether they are `sure` or `doubtful`
FAILURES = {
    Refusal.COACH_TOO_SLOW: HTTPStatus.GATEWAY_TIMEOUT,
    Refusal.COACH_STOPPED: HTTPStatus.INTERNAL_SERVER_ERROR,
}


class ScreenshotReader:
    """Answers a posted picture with its position, as the query of an address. It keeps nothing."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        # A small file can be a large picture. With one at a time at the worker, a hint waits behind one at most.
        # `UploadLimits` has queued the requests fairly, and lets only four come this far.
        self._reading = asyncio.Lock()

    async def answer(self, request: Request) -> PlainTextResponse:
        t = translator_of(request)
        try:
            async with asyncio.timeout(WAIT_SECONDS) as wait, self._reading:
                wait.reschedule(None)  # the worker has deadlines of its own
                # Closing the file frees it at once. `request.body()` would hold it twice, until the next collection.
                with BytesIO() as file:
                    async for chunk in request.stream():  # it has all arrived: `UploadLimits` waited for that
                        file.write(chunk)
                    return await self._read(t, request.state.player, file)
        except TimeoutError:
            return _failure(t, HTTPStatus.TOO_MANY_REQUESTS)

    async def _read(self, t: Translator, player: str, file: BytesIO) -> PlainTextResponse:
        try:
            check_file(file.getvalue())
            reading = await self._workers.run(player, read_screenshot, file)
        except ScreenshotError as error:
            return PlainTextResponse(screenshot_words(t, error.fault, error.limit), HTTPStatus.UNPROCESSABLE_ENTITY)
        except OutOfMemoryError:
            words = t('This site does not have enough memory to read that picture. Please use a smaller one.')
            return PlainTextResponse(words, HTTPStatus.UNPROCESSABLE_ENTITY)
        except RefusedError as error:
            return _failure(t, FAILURES.get(error.reason, HTTPStatus.SERVICE_UNAVAILABLE))
        query = write_query(Draft.of(filled_squares(reading.board), reading.tray, doubtful=reading.doubtful))
        return PlainTextResponse(f'{query}&{PIECES}={"doubtful" if reading.doubtful_tray else "sure"}'.lstrip('&'))


def _failure(t: Translator, status: HTTPStatus) -> PlainTextResponse:
    return PlainTextResponse(status_words(t, status), status)
