"""Keeping a player on HTTPS. Over plain HTTP a browser neither sends its Secure cookie nor accepts another."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.server.cookie import LIFETIME, forwarded, is_https


class StayOnHttps:
    """Middleware that sends plain HTTP to HTTPS where the site is known to have it, and has browsers remember."""

    def __init__(self, app: ASGIApp, public_url: str | None, *, host_has_https: bool) -> None:
        self._app = app
        self._public_url = public_url
        self._has_https = public_url.startswith('https:') if public_url else host_has_https

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] != 'http' or scope['path'] == '/healthz':
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        # Only what a proxy passed on as plain HTTP: with no such header, a redirect could lead back here for ever.
        if self._has_https and forwarded(request, 'proto') == 'http':
            origin = self._public_url or f'https://{forwarded(request, "host") or request.url.netloc}'
            query = b'?' + scope['query_string'] if scope['query_string'] else b''
            await RedirectResponse(origin + (scope['raw_path'] + query).decode('latin-1'), 308)(scope, receive, send)
            return

        async def send_with_reminder(message: Message) -> None:
            if message['type'] == 'http.response.start':
                MutableHeaders(scope=message)['strict-transport-security'] = f'max-age={LIFETIME}'
            await send(message)

        # On localhost it would bind every other program that a developer serves there.
        remind = is_https(request) and (forwarded(request, 'host') or request.url.netloc).split(':')[0] != 'localhost'
        await self._app(scope, receive, send_with_reminder if remind else send)
