"""Sending a player their data, however much there is, without holding it in memory or holding up a drop."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack

from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from engine.service.errors import StoreError
from engine.service.players import Players
from ui.server.queue import BusyError, FairQueue
from ui.server.threads import in_thread

AT_ONCE = 20
MAX_DOWNLOADS = 100  # with those that wait
WAIT_SECONDS = 25
DOWNLOAD_SECONDS = 300
HEADERS = {'Content-Disposition': 'attachment; filename="eightfold-data.json"', 'Cache-Control': 'no-store'}


class Downloads:
    """One for the server. A player has one download at a time, and all downloads share one thread, piece by piece."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self._downloads = FairQueue(seconds=WAIT_SECONDS, capacity=MAX_DOWNLOADS, per_visitor=1, at_once=AT_ONCE)
        self._reads = FairQueue(seconds=DOWNLOAD_SECONDS, capacity=AT_ONCE)

    async def send(self, player: str, scope: Scope, receive: Receive, send: Send) -> None:
        async with AsyncExitStack() as held:
            try:
                await held.enter_async_context(self._downloads.place(player))
            except BusyError:
                await PlainTextResponse('Another download is under way. Try again in a moment.', 429)(
                    scope, receive, send
                )
                return
            async with asyncio.timeout(DOWNLOAD_SECONDS):
                response = await self._response(self._players.download(player))
                await response(scope, receive, send)

    async def _response(self, pieces: Iterator[str]) -> Response:
        async def body(piece: str) -> AsyncIterator[str]:
            while piece:
                yield piece
                piece = await self._next(pieces)

        try:
            first = await self._next(pieces)  # before the status is sent, so that a failure can still be told
        except StoreError:
            return PlainTextResponse('The saved games cannot be reached just now.', 503)
        return StreamingResponse(body(first), headers=HEADERS, media_type='application/json')

    async def _next(self, pieces: Iterator[str]) -> str:
        async with self._reads.place(id(pieces)):
            return await in_thread(lambda: next(pieces, ''))


class Download(Response):
    """A response that holds its player's place among the downloads for exactly as long as it is being sent."""

    def __init__(self, downloads: Downloads, player: str) -> None:
        super().__init__()
        self._downloads = downloads
        self._player = player

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._downloads.send(self._player, scope, receive, send)
