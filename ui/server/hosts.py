"""What differs with the machine or the platform that the server runs on."""

import sys
from contextlib import suppress
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

OPEN_FILES = (65_536, 10_240)  # macOS may refuse the first, though it reports no hard limit


def allow_many_connections() -> None:
    """Raise the soft limit on open files, often 256 or 1,024. A phone holds seven while its first page loads."""
    if sys.platform != 'win32':
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft == resource.RLIM_INFINITY or soft >= allowed:
                return
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                return


class VisitorAddress:
    """Middleware for a platform whose proxy gives the visitor's address in a header of its own."""

    def __init__(self, app: ASGIApp, header: str) -> None:
        self._app = app
        self._header = header

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] == 'http':
            with suppress(ValueError):  # a health check does not come through the proxy
                scope['client'] = (str(ip_address(Headers(scope=scope).get(self._header, ''))), 0)
        await self._app(scope, receive, send)
