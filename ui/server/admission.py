"""Who is served a page, and when. A page costs milliseconds of the one event loop, and stays in memory afterwards.

Nothing here goes by address, since a school or a party has hundreds of players behind one.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from nicegui import Client, app
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.server import limits
from ui.server.cookie import NOT_PAGES
from ui.server.internals import delete_page
from ui.server.plain_page import plain_page

URGENT = ('/_nicegui_ws/', '/healthz')
NEWCOMERS = ''  # the one line that all visitors without a cookie share
TURN_SECONDS = 0.05  # a page that waits for the store or the coach lets the next one start
REST_SECONDS = 0.01  # between turns. A drop passes through the event loop several times, and needs a clear run.
MAX_DELETED = 3  # for one request, so that the pages of a crowd that has just left are not all deleted in one pause

BUSY = 'Many people are arriving at once. This page keeps trying by itself.'
FULL = 'This server has as many players as it can hold. This page keeps trying by itself.'
TOO_MANY_TABS = f'Eightfold is open in {limits.PAGES_PER_PLAYER} of your tabs. Close some, and this one will open.'


class TurnedAwayError(Exception):
    """A request that cannot be served now, with the status and the words to answer it."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Admission:
    """Middleware that starts one request at a time, once there is memory for a page.

    Each player has a line, and the lines take turns. So whoever asks for a thousand pages waits behind themselves.
    """

    def __init__(self, app: ASGIApp, max_pages: int) -> None:
        self._app = app
        self._max_pages = max_pages
        self._lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._turn = asyncio.Lock()
        self._pass = asyncio.Lock()
        self._waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] == 'http' and not scope['path'].startswith(URGENT):
            await self._serve_in_turn(scope, receive, send)
            return
        # These wait for no page. But only one starts in each pass of the event loop, so that every pass stays short.
        async with self._pass:
            await asyncio.sleep(0)
        await self._app(scope, receive, send)

    async def _serve_in_turn(self, scope: Scope, receive: Receive, send: Send) -> None:
        state, answered = scope['state'], asyncio.Event()

        async def send_and_note(message: Message) -> None:
            state.setdefault('answered_at', time.monotonic())
            answered.set()
            await send(message)

        player = state['player'] if state['returning'] else NEWCOMERS
        is_page = scope['method'] == 'GET' and not scope['path'].startswith(NOT_PAGES)
        try:
            async with self._admitted(player, is_page=is_page):
                serving = asyncio.ensure_future(self._app(scope, receive, send_and_note))
                with suppress(TimeoutError):
                    await asyncio.wait_for(answered.wait(), TURN_SECONDS)
                if self._waiting > 1:
                    await asyncio.sleep(REST_SECONDS)
        except TurnedAwayError as refusal:
            # The answer carries a cookie, so a newcomer's next try is in a line of their own.
            await plain_page(refusal.status, 'One moment', str(refusal), retry_seconds=3)(scope, receive, send)
        else:
            await serving

    @asynccontextmanager
    async def _admitted(self, player: str, *, is_page: bool) -> AsyncIterator[None]:
        line = self._lines.setdefault(player, asyncio.Lock())
        if line.locked() and self._waiting >= limits.WAITING_REQUESTS:
            raise TurnedAwayError(503, BUSY)
        self._waiting += 1
        try:
            async with asyncio.timeout(limits.ADMISSION_SECONDS) as deadline, line:
                while is_page and not self._make_space(player):
                    await asyncio.sleep(TURN_SECONDS)
                async with self._turn:
                    deadline.reschedule(None)
                    yield
        except TimeoutError:
            raise TurnedAwayError(503, BUSY) from None
        finally:
            self._waiting -= 1

    def _make_space(self, player: str) -> bool:
        """Delete pages that no browser is connected to, oldest first. False if those that must go are too new."""
        pages = list(app.clients())
        unconnected = [page for page in pages if not page.has_socket_connection]
        own = [page for page in pages if page.request.scope['state'].get('device') == player]
        if len(own) >= limits.PAGES_PER_PLAYER:
            if all(page.has_socket_connection for page in own):
                raise TurnedAwayError(429, TOO_MANY_TABS)
            return _delete_oldest(own, limits.OWN_CONNECT_SECONDS)
        if len(pages) - len(unconnected) >= self._max_pages:
            raise TurnedAwayError(503, FULL)
        # Returning players have some to spare, so that they do not wait for a flood of newcomers.
        most = limits.UNCONNECTED_ELEMENTS * (1 if player == NEWCOMERS else 1.25)
        for deleted in range(MAX_DELETED):
            if sum(map(_weight, unconnected)) < most:
                break
            if not _delete_oldest(unconnected, limits.CONNECT_SECONDS):
                return deleted > 0
        return True


def _weight(page: Client) -> int:
    return 0 if page.is_deleted else max(len(page.elements), limits.LEAST_ELEMENTS)


def _delete_oldest(pages: list[Client], seconds: float) -> bool:
    """Delete the first page that has had so many seconds to connect and has no connection, if there is one."""
    now = time.monotonic()
    for page in pages:
        answered_at = page.request.scope['state'].get('answered_at', now)
        if not page.has_socket_connection and not page.is_deleted and now - answered_at > seconds:
            delete_page(page)
            return True
    return False
