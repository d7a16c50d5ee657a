"""Limits on request bodies: their size, how long they may take, and how many are in memory at once."""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui import paths
from ui.language import translator_of
from ui.server import limits
from ui.server.http.cookie import visitor_of
from ui.server.runtime.queue import BusyError, FairQueue


class UploadLimits:
    """Middleware that queues each POST and each request with a body. It keeps its place until it is answered."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._limited = RequestBodyLimitMiddleware(self._receive_whole, limits.MAX_UPLOAD_BYTES)
        self._queue = FairQueue(
            seconds=limits.UPLOAD_WAIT_SECONDS,
            capacity=limits.WAITING_UPLOADS,
            per_visitor=limits.UPLOADS_PER_PLAYER,
            at_once=limits.UPLOADS + 1,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _is_upload(scope):
            await self._app(scope, receive, send)
        elif (size := _body_size(scope)) > limits.MAX_UPLOAD_BYTES:
            await _drop_buffered(receive)
            await self._limited(scope, receive, send)  # which refuses it
        else:
            is_large = size > limits.LARGE_UPLOAD_BYTES
            try:
                # While it waits, the server reads only the start of its body.
                async with self._queue.place((visitor_of(scope), is_large), heavy=is_large):
                    await self._limited(scope, receive, send)
            except BusyError:
                await _drop_buffered(receive)
                t = translator_of(Request(scope))
                words = t('Too many uploads are waiting. Try again in a moment.')
                await PlainTextResponse(words, 429)(scope, receive, send)

    async def _receive_whole(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The route starts once its body is in. An error raised while a route reads would be answered with a 500."""
        messages: deque[Message] = deque()
        try:
            async with asyncio.timeout(limits.UPLOAD_SECONDS):
                while not messages or messages[-1].get('more_body'):
                    messages.append(await receive())
        except TimeoutError:
            t = translator_of(Request(scope))
            words = t.plural(
                'The upload took more than {count} second. Try again.',
                'The upload took more than {count} seconds. Try again.',
                limits.UPLOAD_SECONDS,
            )
            await PlainTextResponse(words, 408)(scope, receive, send)
            return

        async def receive_again() -> Message:
            return messages.popleft() if messages else await receive()

        if messages[-1]['type'] != 'http.disconnect':
            await self._app(scope, receive_again, send)


async def _drop_buffered(receive: Receive) -> None:
    """uvicorn would keep the start of a refused body, up to 300 KB, for as long as its connection stays open."""
    with suppress(TimeoutError):
        async with asyncio.timeout(0):
            await receive()


def _is_upload(scope: Scope) -> bool:
    if scope['type'] != 'http' or scope['path'].startswith(paths.SOCKET):  # the socket has a smaller limit of its own
        return False
    return _body_size(scope) > 0 or scope['method'] == 'POST'


def _body_size(scope: Scope) -> int:
    """A body that does not give its length may be as large as any."""
    headers = Headers(scope=scope)
    return limits.MAX_UPLOAD_BYTES if 'transfer-encoding' in headers else int(headers.get('content-length', 0))
