"""The queue for the event loop. A page costs milliseconds of it, and stays in memory afterwards.

No limit here is by IP address, since a school or a party has hundreds of players behind one.
"""

import asyncio
import time
from contextlib import suppress
from functools import partial

from nicegui import Client, app
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui import paths
from ui.language import Translator, later, translator_of
from ui.server import limits
from ui.server.http.cookie import NEWCOMERS, NOT_PAGES, visitor_of
from ui.server.http.plain_page import plain_page
from ui.server.internals import delete_page
from ui.server.runtime.memory import Budget
from ui.server.runtime.queue import BusyError, FairQueue

UNQUEUED = (paths.SOCKET, paths.HEALTH, paths.METRICS)
START_SECONDS = 0.05  # a page that waits for the store or the coach lets the next one start
REST_SECONDS = 0.01  # between requests. A move needs several passes of the event loop with no page being built.
MAX_DELETED = 3  # for one request, so that the pages of a crowd that has just left are not all deleted in one pause

BUSY = later('Lots of people are arriving at once. This page will keep trying.')
FULL = later('The game is full right now. This page will keep trying.')


class TurnedAwayError(Exception):
    """A request that cannot be served now, with the status and the words to answer it."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def request_queue() -> FairQueue:
    return FairQueue(seconds=limits.ADMISSION_SECONDS, capacity=limits.WAITING_REQUESTS)


class Admission:
    """Middleware that starts one request at a time, once there is memory for a page."""

    def __init__(self, app: ASGIApp, queue: FairQueue, memory: Budget, max_pages: int) -> None:
        self._app = app
        self._memory = memory
        self._max_pages = max_pages
        self._queue = queue
        self._one_per_pass = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope['type'] == 'http' and not scope['path'].startswith(UNQUEUED):
            await self._serve_queued(scope, receive, send)
            return
        # These skip the queue. Only one starts in each pass of the event loop, so that every pass stays short.
        async with self._one_per_pass:
            await asyncio.sleep(0)
        await self._app(scope, receive, send)

    async def _serve_queued(self, scope: Scope, receive: Receive, send: Send) -> None:
        state, answered = scope['state'], asyncio.Event()
        t = translator_of(Request(scope))

        async def send_and_note(message: Message) -> None:
            state.setdefault('answered_at', time.monotonic())
            answered.set()
            if message['type'] == 'http.response.start' and 'retry_seconds' in state:  # a NiceGUI page sets no headers
                MutableHeaders(scope=message)['refresh'] = str(state['retry_seconds'])
            await send(message)

        player = visitor_of(scope)
        is_page = scope['method'] == 'GET' and not scope['path'].startswith(NOT_PAGES)
        try:
            ready = partial(self._wait_for_space, t, player) if is_page else None
            async with self._queue.place(player, ready, rest=REST_SECONDS):
                serving = asyncio.ensure_future(self._app(scope, receive, send_and_note))
                with suppress(TimeoutError):
                    await asyncio.wait_for(answered.wait(), START_SECONDS)
        except BusyError:
            await _turn_away(t, 503, t(BUSY))(scope, receive, send)
        except TurnedAwayError as refusal:
            await _turn_away(t, refusal.status, str(refusal))(scope, receive, send)
        else:
            await serving

    async def _wait_for_space(self, t: Translator, player: str) -> None:
        while not self._make_space(t, player):
            await asyncio.sleep(START_SECONDS)

    def _make_space(self, t: Translator, player: str) -> bool:
        """Delete pages that no browser is connected to, oldest first. False if those that must go are too new."""
        pages = list(app.clients())
        unconnected = [page for page in pages if not page.has_socket_connection]
        own = [page for page in pages if page.request.scope['state'].get('device') == player]
        if len(own) >= limits.PAGES_PER_PLAYER:
            if all(page.has_socket_connection for page in own):
                words = t.plural(
                    'Eightfold is open in {count} other tab. Close it, and this page will open.',
                    'Eightfold is open in {count} other tabs. Close some, and this page will open.',
                    limits.PAGES_PER_PLAYER,
                )
                raise TurnedAwayError(429, words)
            return _delete_oldest(own, limits.OWN_CONNECT_SECONDS)
        if len(pages) - len(unconnected) >= self._max_pages:
            raise TurnedAwayError(503, t(FULL))
        # Returning players have a higher limit, so that they do not wait for a flood of newcomers.
        most = limits.UNCONNECTED_ELEMENTS * (1 if player == NEWCOMERS else 1.25)
        for deleted in range(MAX_DELETED):
            if sum(map(_counted_elements, unconnected)) < most:
                break
            if not _delete_oldest(unconnected, limits.CONNECT_SECONDS):
                if not deleted:
                    return False
                break
        is_playing = any(page.has_socket_connection for page in own)
        if not self._memory.has_space(len(pages), is_playing=is_playing):
            raise TurnedAwayError(503, t(FULL))
        return True


def _turn_away(t: Translator, status: int, message: str) -> ASGIApp:
    """The answer carries a cookie, so a newcomer's next try is queued under their own id."""
    return plain_page(t, status, t('One moment'), message, retry_seconds=3)


def _counted_elements(page: Client) -> int:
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
