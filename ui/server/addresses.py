"""Where other people can reach this server."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import Request

from ui.paths import Links
from ui.server.cookie import forwarded, is_https, prefix_of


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
