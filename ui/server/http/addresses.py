"""Where other people can reach this server, which may share its host name with another."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from ui.paths import Links
from ui.server.http.cookie import forwarded, is_https, prefix_of


@dataclass(frozen=True)
class Addresses:
    """The public and the LAN address, where the server has them."""

    public_url: str | None = None
    lan_link: str | None = None

    def links(self, request: Request) -> Links:
        prefix = prefix_of(request)
        return Links(self._origin(request, prefix), prefix)

    def _origin(self, request: Request, prefix: str) -> str:
        if self.public_url:
            return self.public_url.removesuffix(prefix)  # it may be given with the prefix or without
        host = forwarded(request, 'host') or request.url.netloc
        is_local = urlsplit(str(request.url)).hostname in {'localhost', '127.0.0.1', '::1', '0.0.0.0'}
        if self.lan_link and is_local and not prefix:  # the LAN's link does not pass through the proxy
            return self.lan_link
        return f'{"https" if is_https(request) else "http"}://{host}'


class OwnCookies:
    """Middleware that keeps the first cookie of each name, which is the one with the longest path.

    A site under a path is also sent the cookies of a site at the root, and Starlette would believe the last.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] == 'http':
            first: dict[bytes, bytes] = {}
            for cookie in b';'.join(value for name, value in scope['headers'] if name == b'cookie').split(b';'):
                first.setdefault(cookie.partition(b'=')[0].strip(), cookie.strip())
            others = [header for header in scope['headers'] if header[0] != b'cookie']
            scope['headers'] = [*others, (b'cookie', b'; '.join(first.values()))]
        await self._app(scope, receive, send)
