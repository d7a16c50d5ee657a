"""Deleting a player's data, and sending it to them without holding it in memory. Both act on all their devices."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from nicegui import html, ui
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from engine.errors import StaleError, StoreError
from engine.players.identity import Notice
from engine.players.service import Players
from ui import paths
from ui.language import Translator, translator_of
from ui.players.parts import card
from ui.server.http.identity import device_of, leaving_for
from ui.server.http.plain_page import plain_page
from ui.server.runtime.chores import start_deleting
from ui.server.runtime.queue import BusyError
from ui.server.runtime.threads import in_thread, long_calls
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.widgets import button

MAX_DOWNLOADS = 20  # each holds a temporary file
DOWNLOAD_SECONDS = 300
CHUNK_BYTES = 64 * 1024
HEADERS = {'Content-Disposition': 'attachment; filename="eightfold-data.json"', 'Cache-Control': 'no-store'}


def data_card(frame: PageFrame, players: Players) -> None:
    def ask_to_delete() -> None:
        detail = t.sentences(
            t('All your games, scores, medals and stars will be gone for ever. Your name comes off the leaderboards.'),
            t('Your linked devices lose everything too.'),
        )
        ask(t('Delete all your data?'), detail, t('Delete'), delete)

    async def delete() -> None:
        with leaving_for(paths.me(done=Notice.DELETED)):
            await in_thread(players.erase, device_of(frame.client), frame.player)
            await start_deleting(players)

    t = frame.t
    with card(t('Your data'), 'data'):
        ui.label(t('We save your games, your name and your groups.'))
        with html.div().classes('actions'):
            # In a tab of its own: an app installed on iOS has no way back from a download's preview.
            ui.link(t('Download my data'), paths.MY_DATA, new_tab=True).classes('button').props('data-testid=download')
            button(t('Delete my data'), ask_to_delete).classes('danger').props('data-testid=delete')


class Downloads:
    """One for the server. A player has one download at a time, and all downloads share one thread, piece by piece."""

    def __init__(self, players: Players) -> None:
        self._players = players
        self._downloading: set[str] = set()

    async def send(self, player: str, scope: Scope, receive: Receive, send: Send) -> None:
        t = translator_of(Request(scope))
        try:
            with self._counted(player), ExitStack() as files:
                async with asyncio.timeout(DOWNLOAD_SECONDS):
                    response = await self._response(player, files)
                    await response(scope, receive, send)
            return
        except BusyError:
            failure = _failure(t, 429, t('Another download is under way. Please try again in a moment.'))
        except StaleError:
            failure = _failure(t, 409, t('Your devices or games changed during the download. Please try again.'))
        except StoreError:
            failure = _failure(t, 503, t('We can’t reach the saved games just now. Please try again in a moment.'))
        await failure(scope, receive, send)

    @contextmanager
    def _counted(self, player: str) -> Iterator[None]:
        if player in self._downloading or len(self._downloading) >= MAX_DOWNLOADS:
            raise BusyError
        self._downloading.add(player)
        try:
            yield
        finally:
            self._downloading.remove(player)

    async def _response(self, player: str, files: ExitStack) -> Response:
        """If the disk has room, all is read first: NiceGUI's middleware ends a failed stream as if it were whole."""
        try:
            with ExitStack() as opened:
                file = opened.enter_context(TemporaryFile())
                async for piece in self._pieces(player):
                    async with long_calls.place(self):
                        await in_thread(file.write, piece)
                response = _attachment(file)
                files.push(opened.pop_all())
                return response
        except OSError:  # a stream that fails leaves its JSON unclosed, so no program takes it for the whole
            return StreamingResponse(self._pieces(player), headers=HEADERS, media_type='application/json')

    async def _pieces(self, player: str) -> AsyncIterator[bytes]:
        pieces = self._players.download(player)
        while True:
            async with long_calls.place(self):  # one key for all downloads, so they hold one thread
                piece = await in_thread(lambda: next(pieces, '').encode())
            if not piece:
                return
            yield piece


class Download(Response):
    """A response that holds its player's place among the downloads for exactly as long as it is being sent."""

    def __init__(self, downloads: Downloads, player: str) -> None:
        super().__init__()
        self._downloads = downloads
        self._player = player

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._downloads.send(self._player, scope, receive, send)


def _attachment(file: IO[bytes]) -> Response:
    headers = HEADERS | {'Content-Length': str(file.tell())}
    file.seek(0)
    return StreamingResponse(iter(partial(file.read, CHUNK_BYTES), b''), headers=headers, media_type='application/json')


def _failure(t: Translator, status: int, message: str) -> Response:
    return plain_page(t, status, t('Nothing was downloaded'), message, retry_seconds=None)
