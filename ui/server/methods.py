"""What every route does with a HEAD request, and with a request's body."""

import asyncio
from collections import deque

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.server import limits


class HeadAsGet:
    """Middleware for link checkers and uptime monitors, since FastAPI refuses HEAD. uvicorn leaves the body out."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app({**scope, 'method': 'GET'} if scope.get('method') == 'HEAD' else scope, receive, send)


class UploadLimits:
    """Middleware that bounds the size of a request's body, how long it may take, and how many are held at once."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._limited = RequestBodyLimitMiddleware(self._receive_whole, limits.MAX_UPLOAD_BYTES)
        self._uploading: list[str] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The socket's own messages have a smaller limit.
        if scope['type'] != 'http' or scope['path'].startswith('/_nicegui_ws/') or not _is_large(scope):
            await self._app(scope, receive, send)
            return
        player = scope['state']['player'] if scope['state']['returning'] else ''
        if len(self._uploading) >= limits.UPLOADS or player in self._uploading:
            await PlainTextResponse('Another upload is under way. Try again in a moment.', 429)(scope, receive, send)
            return
        self._uploading.append(player)
        try:
            await self._limited(scope, receive, send)
        finally:
            self._uploading.remove(player)

    async def _receive_whole(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The route starts once its body is in. An error raised while a route reads would be answered with a 500."""
        messages: deque[Message] = deque()
        try:
            async with asyncio.timeout(limits.UPLOAD_SECONDS):
                while not messages or messages[-1].get('more_body'):
                    messages.append(await receive())
        except TimeoutError:
            await PlainTextResponse(f'The upload took more than {limits.UPLOAD_SECONDS} s.', 408)(scope, receive, send)
            return

        async def receive_again() -> Message:
            return messages.popleft() if messages else await receive()

        if messages[-1]['type'] != 'http.disconnect':
            await self._app(scope, receive_again, send)


def _is_large(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    return 'transfer-encoding' in headers or int(headers.get('content-length', 0)) > limits.MAX_MESSAGE_BYTES
