"""Keeping a page up to date: when a topic is announced, read the store again."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Hashable, Sequence
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from typing import Generic, Protocol, TypeVar

from nicegui import Client, background_tasks, ui

from engine.channel import Channel
from engine.errors import StoreError
from ui.server.runtime.queue import BusyError
from ui.server.runtime.threads import long_calls

RETRY_SECONDS = 1.5
CALM_SECONDS = 1.5
"""A gap for a page that only shows things, so that it is not read again for each move of another tab."""


class Follower:
    """Calls `read` after news: one read at a time, and again until one raises no `StoreError`."""

    def __init__(
        self,
        channel: Channel,
        topics: Sequence[str],
        read: Callable[[], Awaitable[object]],
        *,
        page: Client | None = None,
        gap: float = 0,
        check: float | None = None,
        stamp: Callable[[], str] | None = None,
    ) -> None:
        """It ends with its `page`, if it has one, and otherwise at `stop`.

        `gap` is the least time between two reads, and `check` the most, for changes that nobody announces.
        `stamp` names the state that is known already. An announcement of that state is ignored.
        """
        self._channel = channel
        self._read = read
        self._page = page
        self._gap = gap
        self._check = check
        self._stamp = stamp
        self._loop = asyncio.get_running_loop()
        self._lock = asyncio.Lock()
        # Pages with the same topics read one at a time, or one player's tabs would take every thread of the store.
        # A game, which has a stamp, does not queue: it must show another tab's move at once.
        self._place = partial(long_calls.place, tuple(topics)) if page and not stamp else nullcontext
        self._heard: set[str] = set()
        self._reading: asyncio.Task[None] | None = None
        self._next_check = self._loop.call_later(check, self.read_soon) if check else None
        self._listening = [channel.listen(topic, self._hear) for topic in topics]
        self._listening_also: dict[str, Callable[[], None]] = {}
        self._is_stopped = False
        if page:
            page.on_delete(self.stop)

    def read_soon(self) -> None:
        self._hear('')

    def also_follow(self, topics: Collection[str]) -> None:
        """Replace the extra topics. Each new one causes a read, since it may have been announced before this call."""
        for topic in self._listening_also.keys() - topics:
            self._listening_also.pop(topic)()
        for topic in topics:
            if topic not in self._listening_also and not self._is_stopped:
                self._listening_also[topic] = self._channel.listen(topic, self._hear)
                self.read_soon()

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """For a change or a read of the page's own, which a slow read must not overwrite. They keep their order."""
        try:
            async with self._lock:
                yield
        finally:
            self._wake()

    def stop(self) -> None:
        self._is_stopped = True
        self.also_follow(())
        for stop_listening in self._listening:
            stop_listening()
        for pending in (self._reading, self._next_check):
            if pending:
                pending.cancel()

    def _hear(self, stamp: str) -> None:
        """Runs on any thread. During a pause it only records the stamp, which is usually of the page's own change."""
        self._heard.add(stamp if self._stamp else '')
        if not self._lock.locked():
            self._loop.call_soon_threadsafe(self._wake)

    def _is_behind(self) -> bool:
        if self._stamp:
            self._heard.discard(self._stamp())
        return bool(self._heard) and not self._is_stopped

    def _wake(self) -> None:
        if self._reading is None and self._is_behind():
            self._reading = background_tasks.create(self._catch_up(), name='follow the store', context=self._page)

    async def _catch_up(self) -> None:
        try:
            while self._is_behind():
                await asyncio.sleep(self._gap if await self._read_once() else RETRY_SECONDS)
        finally:
            self._reading = None

    async def _read_once(self) -> bool:
        try:
            async with self._place(), self._lock:
                self._heard.clear()
                if self._check and self._next_check:
                    self._next_check.cancel()
                    self._next_check = self._loop.call_later(self._check, self.read_soon)
                await self._read()
        except (StoreError, BusyError):
            self._heard.add('')
            return False
        return True


def follow(channel: Channel, topics: Sequence[str], read: Callable[[], Awaitable[object]], gap: float = 0) -> Follower:
    """A follower for the page that is being built."""
    return Follower(channel, topics, read, page=ui.context.client, gap=gap)


class Stoppable(Protocol):
    def stop(self) -> None: ...


Key = TypeVar('Key', bound=Hashable)
Followed = TypeVar('Followed', bound=Stoppable)


class Shared(Generic[Key, Followed]):
    """Things that many pages show, such as a party. Each is followed once, for as long as any of its pages lives."""

    def __init__(self) -> None:
        self._followed: dict[Key, tuple[Followed, set[str]]] = {}

    def get(self, key: Key) -> Followed | None:
        return self._followed[key][0] if key in self._followed else None

    def join(self, page: Client, key: Key, start: Callable[[], Followed]) -> Followed:
        """`start` is called only for the first page."""
        if key not in self._followed:
            self._followed[key] = start(), set()
        followed, pages = self._followed[key]
        if page.id not in pages:
            pages.add(page.id)
            page.on_delete(lambda: self._leave(page, key))
        return followed

    def _leave(self, page: Client, key: Key) -> None:
        followed, pages = self._followed[key]
        pages.remove(page.id)
        if not pages:
            del self._followed[key]
            followed.stop()
