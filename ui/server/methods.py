"""What every route does with a HEAD request, and with a request's body."""

import asyncio

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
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
        self._limited = RequestBodyLimitMiddleware(app, limits.MAX_UPLOAD_BYTES)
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
        deadline: float | None = asyncio.get_running_loop().time() + limits.UPLOAD_SECONDS

        async def receive_in_time() -> Message:
            nonlocal deadline
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, f'The upload took more than {limits.UPLOAD_SECONDS} s.') from None
            if not message.get('more_body'):
                deadline = None  # from here on, the app only listens for the sender leaving
            return message

        self._uploading.append(player)
        try:
            await self._limited(scope, receive_in_time, send)
        finally:
            self._uploading.remove(player)


def _is_large(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    return 'transfer-encoding' in headers or int(headers.get('content-length', 0)) > limits.MAX_MESSAGE_BYTES
