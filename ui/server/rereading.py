"""Keeping a page that only reads in step with the store."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from nicegui import background_tasks, ui

from engine.service.channel import Channel
from engine.service.errors import StoreError
from ui.server.news import listen
from ui.server.queue import BusyError, FairQueue

GAP_SECONDS = 1.5

# Pages that hear the same news take turns. Reading all at once, one player's tabs would take every thread of the store.
_reads = FairQueue(seconds=30, capacity=2000, at_once=4)


class Rereader:
    """Reads again on news, though not for each of the moves that another tab makes, and until a read succeeds."""

    def __init__(self, channel: Channel, topics: Sequence[str], read: Callable[[], Awaitable[None]]) -> None:
        self._client = ui.context.client
        self._read = read
        self._topics = tuple(topics)
        self._is_due = False
        self._is_reading = False
        for topic in topics:
            listen(channel, topic, self._hear)

    def _hear(self) -> None:
        self._is_due = True
        if not self._is_reading and not self._client.is_deleted:
            self._is_reading = True
            background_tasks.create(self._catch_up(), name='read again', context=self._client)

    async def _catch_up(self) -> None:
        try:
            while self._is_due and not self._client.is_deleted:
                with suppress(BusyError):  # the read is still due
                    async with _reads.place(self._topics):
                        await self._read_once()
                await asyncio.sleep(GAP_SECONDS)
        finally:
            self._is_reading = False

    async def _read_once(self) -> None:
        self._is_due = False
        try:
            if not self._client.is_deleted:
                await self._read()
        except StoreError:
            self._is_due = True
