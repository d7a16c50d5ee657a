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
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.errors import StoreError
from ui import paths
from ui.server.runtime.threads import in_thread

LIFETIME = 400 * 24 * 3600  # the most that browsers allow
# How the addresses start that are the same for everybody, and so set no cookie.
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


class PlayerCookie:
    """Middleware that puts the browser's id in `request.state.device` and `.player`. It stores nothing.

    `LinkedPlayer` replaces the second for a linked browser.
    `request.state.returning` says whether the browser sent that id, or is being given it.
    """

    def __init__(
        self,
        app: ASGIApp,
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
        self._app = app
        self._signers = {_name(secret): Signer(secret, digest_method=sha256) for secret in secrets}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] != 'http':
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        is_sure = scope['path'].startswith(NOT_PAGES) or await self._drop_retired(request.cookies)
        known = self._player(request.cookies)
        request.state.device = request.state.player = player = known or token_urlsafe(16)
        request.state.returning = known is not None
        if scope['path'].startswith(NOT_PAGES) or not is_sure:
            await self._app(scope, receive, send)
            return
        name, signer = next(iter(self._signers.items()))
        cookies = [f'{name}={signer.sign(player).decode()}; HttpOnly; {terms(request)}']
        cookies += [f'{cookie}; {terms(request)}' for cookie in self._renewed(request.cookies)]
        cookies += [f'{operator_cookie(key)}; HttpOnly; {terms(request)}' for key in operator_keys(request.cookies)]

        async def send_with_cookies(message: Message) -> None:
            # Not on a 404: browsers ask for icons without their cookies, and must not be handed a new player.
            if message['type'] == 'http.response.start' and message['status'] != 404:
                for cookie in cookies:
                    MutableHeaders(scope=message).append('set-cookie', cookie)
            await send(message)

        await self._app(scope, receive, send_with_cookies)

    async def _drop_retired(self, cookies: dict[str, str]) -> bool:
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
    """Whose line a request joins in a queue."""
    return str(scope['state']['player']) if scope['state']['returning'] else NEWCOMERS


def terms(request: HTTPConnection) -> str:
    path = prefix_of(request).replace(';', '%3B') or paths.HOME
    return f'Max-Age={LIFETIME}; Path={path}; SameSite=Lax{"; Secure" if is_https(request) else ""}'


def prefix_of(request: HTTPConnection) -> str:
    """The path under which a proxy serves the site, such as `/games`. It is read as NiceGUI reads it for its links."""
    prefix = quote(request.headers.get('x-forwarded-prefix', ''), safe="/:@!$'()*+,;=%").rstrip('/')
    return prefix if prefix.startswith('/') and not prefix.startswith('//') else ''


def forwarded(request: HTTPConnection, header: str) -> str:
    """What the outermost proxy said. Believing it is safe: it shapes only the sender's own cookie and links."""
    return request.headers.get(f'x-forwarded-{header}', '').partition(',')[0].strip()


def is_https(request: HTTPConnection) -> bool:
    return (forwarded(request, 'proto') or request.url.scheme) == 'https'
