"""What every route does with a HEAD request, with a request's body, and with a browser that has left."""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui import paths
from ui.language import translator_of
from ui.server import limits
from ui.server.http.cookie import visitor_of
from ui.server.runtime.queue import BusyError, FairQueue

CLIENT_CLOSED_REQUEST = 499  # nginx's status for it


class HeadAsGet:
    """Middleware for link checkers and uptime monitors, since FastAPI refuses HEAD. uvicorn leaves the body out."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app({**scope, 'method': 'GET'} if scope.get('method') == 'HEAD' else scope, receive, send)


class AnswerTheDeparted:
    """Middleware that gives a request an answer even when its browser has left, as at a reload.

    Starlette sends no file to such a browser, and NiceGUI's middleware, which must be outside this one, then raises
    "No response returned". The socket server fails too, with a `KeyError`.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] != 'http':
            await self._app(scope, receive, send)
            return
        unread = [await receive()]
        has_left, is_begun, is_whole = unread[0]['type'] == 'http.disconnect', False, False
        sending = asyncio.Lock()  # Starlette cancels a send when it hears of the leaving, which would lose the headers

        async def receive_and_note() -> Message:
            nonlocal has_left
            message = unread.pop() if unread else await receive()
            if message['type'] == 'http.disconnect':
                async with sending:
                    has_left = True
            return message

        async def send_and_note(message: Message) -> None:
            nonlocal is_begun, is_whole
            async with sending:
                if not has_left:
                    await send(message)
                    is_begun |= message['type'] == 'http.response.start'
                    is_whole |= message['type'] == 'http.response.body' and not message.get('more_body')

        if not has_left:
            await self._app(scope, receive_and_note, send_and_note)
        if has_left and not is_begun:
            await Response(status_code=CLIENT_CLOSED_REQUEST)(scope, receive, send)
        elif has_left and not is_whole:  # the compressor holds the headers back until a body comes
            await send({'type': 'http.response.body'})


class UploadLimits:
    """Middleware that bounds the size of a request's body, how long it may take, and how many are held at once."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._limited = RequestBodyLimitMiddleware(self._receive_whole, limits.MAX_UPLOAD_BYTES)
        self._usual, self._large = _upload_queue(limits.UPLOADS), _upload_queue(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The socket's own messages have a smaller limit.
        if scope['type'] != 'http' or scope['path'].startswith(paths.SOCKET) or not (size := _body_size(scope)):
            await self._app(scope, receive, send)
        elif size <= limits.MAX_MESSAGE_BYTES:
            await self._limited(scope, receive, send)
        elif size > limits.MAX_UPLOAD_BYTES:
            await _drop_buffered(receive)
            await self._limited(scope, receive, send)  # which refuses it
        else:
            queue = self._large if size > limits.LARGE_UPLOAD_BYTES else self._usual
            try:
                async with queue.place(visitor_of(scope)):  # until then all but its start waits on the network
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


def _upload_queue(at_once: int) -> FairQueue:
    return FairQueue(
        seconds=limits.UPLOAD_WAIT_SECONDS,
        capacity=limits.WAITING_UPLOADS,
        per_visitor=limits.UPLOADS_PER_PLAYER,
        at_once=at_once,
    )


def _body_size(scope: Scope) -> int:
    """A body that does not give its length may be as large as any."""
    headers = Headers(scope=scope)
    return limits.MAX_UPLOAD_BYTES if 'transfer-encoding' in headers else int(headers.get('content-length', 0))
