"""Keeping a player on HTTPS. Over plain HTTP a browser neither sends its Secure cookie nor accepts another."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui import paths
from ui.server.http.cookie import LIFETIME, forwarded, is_https, prefix_of


class StayOnHttps:
    """Middleware that sends plain HTTP to HTTPS where the site is known to have it, and has browsers remember."""

    def __init__(self, app: ASGIApp, public_url: str | None, platform_domain: str | None) -> None:
        self._app = app
        self._public_url = public_url
        self._platform_domain = platform_domain

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] != 'http' or scope['path'] == paths.HEALTH:
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        # Only what a proxy passed on as plain HTTP: with no such header, a redirect could lead back here for ever.
        if forwarded(request, 'proto') == 'http' and (origin := self._secure_origin(request)):
            query = b'?' + scope['query_string'] if scope['query_string'] else b''
            status = 308 if self._public_url else 307  # browsers keep the first for good, so it is not for a guess
            prefix = prefix_of(request)
            address = origin.removesuffix(prefix) + prefix + (scope['raw_path'] + query).decode('latin-1')
            await RedirectResponse(address, status)(scope, receive, send)
            return

        async def send_with_reminder(message: Message) -> None:
            if message['type'] == 'http.response.start':
                MutableHeaders(scope=message)['strict-transport-security'] = f'max-age={LIFETIME}'
            await send(message)

        # On localhost it would bind every other program that a developer serves there.
        remind = is_https(request) and _host(request).split(':')[0] != 'localhost'
        await self._app(scope, receive, send_with_reminder if remind else send)

    def _secure_origin(self, request: HTTPConnection) -> str | None:
        if self._public_url:
            return self._public_url if self._public_url.startswith('https:') else None
        # Only the platform's own names are sure to have a certificate. Dokku looks like Heroku, and may have none.
        if self._platform_domain and _host(request).endswith(self._platform_domain):
            return f'https://{_host(request)}'
        return None


def _host(request: HTTPConnection) -> str:
    return forwarded(request, 'host') or request.url.netloc
