"""The addresses of a request: where others can reach this server, its HTTPS address, and the visitor's own."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from ui import paths
from ui.paths import Links
from ui.server.http.cookie import LIFETIME, forwarded, is_https, prefix_of
from ui.server.http.middleware import EditHeaders, set_header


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
        is_local = urlsplit(str(request.url)).hostname in {'localhost', '127.0.0.1', '::1', '0.0.0.0'}
        if self.lan_link and is_local and not prefix:  # the LAN's link does not pass through the proxy
            return self.lan_link
        return f'{"https" if is_https(request) else "http"}://{_host(request)}'


async def stay_on_https(
    public_url: str | None, platform_domain: str | None, request: Request
) -> Response | EditHeaders | None:
    """Redirect to HTTPS where the site is known to have it, and have browsers remember.

    Over plain HTTP a browser neither sends its Secure cookie nor accepts another.
    """
    scope = request.scope
    if scope['path'] == paths.HEALTH:
        return None
    # Only what a proxy passed on as plain HTTP: with no such header, a redirect could lead back here for ever.
    if forwarded(request, 'proto') == 'http' and (origin := _secure_origin(public_url, platform_domain, request)):
        query = b'?' + scope['query_string'] if scope['query_string'] else b''
        prefix = prefix_of(request)
        address = origin.removesuffix(prefix) + prefix + (scope['raw_path'] + query).decode('latin-1')
        return RedirectResponse(address, 308 if public_url else 307)  # browsers keep a 308, so a guess gets 307
    # On localhost the header would force HTTPS on every other program that a developer serves there.
    if is_https(request) and _host(request).split(':')[0] != 'localhost':
        return set_header('strict-transport-security', f'max-age={LIFETIME}')
    return None


async def read_visitor_address(header: str | None, request: Request) -> None:
    """For a platform whose proxy gives the visitor's address in a header of its own."""
    if header:
        with suppress(ValueError):  # a health check does not come through the proxy
            request.scope['client'] = (str(ip_address(request.headers.get(header, ''))), 0)


def _secure_origin(public_url: str | None, platform_domain: str | None, request: Request) -> str | None:
    if public_url:
        return public_url if public_url.startswith('https:') else None
    # Only the platform's own names are sure to have a certificate. Dokku looks like Heroku, and may have none.
    if platform_domain and _host(request).endswith(platform_domain):
        return f'https://{_host(request)}'
    return None


def _host(request: Request) -> str:
    return forwarded(request, 'host') or request.url.netloc
