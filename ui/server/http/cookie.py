"""A player is a signed cookie, renewed on each visit. An operator has a second cookie, which holds their key."""

import math
import re
import time
from collections.abc import Callable, Mapping
from hashlib import sha256
from secrets import token_urlsafe
from urllib.parse import quote

from itsdangerous import BadSignature, Signer
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.types import Scope

from engine.errors import StoreError
from ui import paths
from ui.server.http.middleware import EditHeaders
from ui.server.runtime.threads import in_thread

LIFETIME = 400 * 24 * 3600  # the most that browsers allow
# Prefixes of the addresses that are the same for everybody, and so set no cookie.
NOT_PAGES = (
    paths.NICEGUI_FILES,
    paths.ASSETS,
    paths.HEALTH,
    paths.METRICS,
    paths.FAVICON,
    paths.MANIFEST,
    paths.ROBOTS,
)
OPERATOR_KEY = re.compile('[0-9a-f]{48}')
RETIRED_CHECK_SECONDS = 1
NEWCOMERS = ''  # all who send no cookie count as one visitor, or dropping it would jump every queue


async def drop_repeated_cookies(request: Request) -> None:
    """Keep the first cookie of each name, which is the one with the longest path.

    A site under a path is also sent the cookies of a site at the root, and Starlette would use the last.
    """
    headers = request.scope['headers']
    first: dict[bytes, bytes] = {}
    for cookie in b';'.join(value for name, value in headers if name == b'cookie').split(b';'):
        first.setdefault(cookie.partition(b'=')[0].strip(), cookie.strip())
    others = [header for header in headers if header[0] != b'cookie']
    request.scope['headers'] = [*others, (b'cookie', b'; '.join(first.values()))]


class PlayerCookie:
    """Puts the browser's id in `request.state.device` and `.player`. It stores nothing.

    `find_linked_player` replaces the second for a linked browser.
    `request.state.returning` says whether the browser sent that id, or is being given it.
    """

    def __init__(
        self,
        secrets: list[str],
        renewed: Callable[[Mapping[str, str]], list[str]],
        stored_secret: Callable[[], str | None] | None = None,
    ) -> None:
        """The first secret signs. A second is the store's, and is accepted for as long as `stored_secret` gives it.

        `renewed` picks the other cookies to set again, each as `name=value`.
        """
        self._stored_secret = stored_secret
        self._checked_at = -math.inf
        self._renewed = renewed
        self._signers = {_name(secret): Signer(secret, digest_method=sha256) for secret in secrets}

    async def read_and_renew(self, request: Request) -> EditHeaders | None:
        is_page = not request.scope['path'].startswith(NOT_PAGES)
        may_renew = is_page and await self._drop_retired_secret(request.cookies)
        known = self._player(request.cookies)
        request.state.device = request.state.player = player = known or token_urlsafe(16)
        request.state.returning = known is not None
        if not may_renew:
            return None
        name, signer = next(iter(self._signers.items()))
        cookies = [f'{name}={signer.sign(player).decode()}; HttpOnly; {terms(request)}']
        cookies += [f'{cookie}; {terms(request)}' for cookie in self._renewed(request.cookies)]
        cookies += [f'{operator_cookie(key)}; HttpOnly; {terms(request)}' for key in operator_keys(request.cookies)]

        def set_cookies(headers: MutableHeaders, status: int) -> None:
            if status != 404:  # browsers ask for icons without their cookies, and must not be handed a new player
                for cookie in cookies:
                    headers.append('set-cookie', cookie)

        return set_cookies

    async def _drop_retired_secret(self, cookies: dict[str, str]) -> bool:
        """Stop accepting a secret that has been retired. False if these cookies need one, and the store cannot say."""
        current, *earlier = self._signers
        is_due = time.monotonic() - self._checked_at >= RETIRED_CHECK_SECONDS
        if self._stored_secret and is_due and any(name in cookies for name in earlier):
            try:
                stored = await in_thread(self._stored_secret)
            except StoreError:
                return False
            self._checked_at = time.monotonic()
            kept = {current, stored and _name(stored)}
            self._signers = {name: signer for name, signer in self._signers.items() if name in kept}
        return True

    def _player(self, cookies: dict[str, str]) -> str | None:
        for name, signer in self._signers.items():
            try:
                return signer.unsign(cookies.get(name, '')).decode()
            except BadSignature:
                continue
        return None


def _name(secret: str) -> str:
    # Cookies ignore ports. With the secret in the name, a second server on this host cannot overwrite ours.
    return f'eightfold_{sha256(f"name/{secret}".encode()).hexdigest()[:6]}'


def operator_cookie(key: str) -> str:
    """As `name=value`. Each key has a name of its own, since a script cannot replace a cookie that is `HttpOnly`."""
    return f'{_name(key)}_operator={key}'


def operator_keys(cookies: Mapping[str, str]) -> list[str]:
    return [key for name, key in cookies.items() if OPERATOR_KEY.fullmatch(key) and name == f'{_name(key)}_operator']


def visitor_of(scope: Scope) -> str:
    """The key by which requests are queued: the player, or `NEWCOMERS` for a request with no cookie."""
    return str(scope['state']['player']) if scope['state']['returning'] else NEWCOMERS


def terms(request: HTTPConnection) -> str:
    """The attributes that every cookie of ours has."""
    path = prefix_of(request).replace(';', '%3B') or paths.HOME
    return f'Max-Age={LIFETIME}; Path={path}; SameSite=Lax{"; Secure" if is_https(request) else ""}'


def prefix_of(request: HTTPConnection) -> str:
    """The path under which a proxy serves the site, such as `/games`. It is read as NiceGUI reads it for its links."""
    prefix = quote(request.headers.get('x-forwarded-prefix', ''), safe="/:@!$'()*+,;=%").rstrip('/')
    return prefix if prefix.startswith('/') and not prefix.startswith('//') else ''


def forwarded(request: HTTPConnection, header: str) -> str:
    """The first value of an X-Forwarded header. It is safe to trust: it affects only the sender's cookie and links."""
    return request.headers.get(f'x-forwarded-{header}', '').partition(',')[0].strip()


def is_https(request: HTTPConnection) -> bool:
    return (forwarded(request, 'proto') or request.url.scheme) == 'https'
