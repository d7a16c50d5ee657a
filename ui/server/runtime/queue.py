"""A fair queue. The server has four: for the event loop, the worker, uploads, and the store's long calls."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from anyio import Semaphore


class BusyError(Exception):
    """The queue is full, or the wait reached its deadline."""


class AlreadyQueuedError(BusyError):
    """This visitor has as many requests in the queue as one may."""


@dataclass
class _Line:
    """One visitor's requests. Only the one at the front competes with other visitors."""

    length: int = 0
    front: Semaphore = field(default_factory=lambda: Semaphore(1, fast_acquire=True))


class FairQueue:
    """Serves visitors in rotation, one request each. Asking for more makes only your own requests wait longer."""

    def __init__(self, *, seconds: float, capacity: int, per_visitor: int | None = None, at_once: int = 1) -> None:
        """A request waits `seconds` at most, and `at_once` visitors are served together.

        With `capacity` requests in the queue, it takes only visitors who have none there, up to as many visitors.
        """
        self._seconds = seconds
        self._capacity = capacity
        self._per_visitor = per_visitor or capacity
        self._places = Semaphore(at_once, fast_acquire=True)
        self._heavy = Semaphore(1, fast_acquire=True)
        self._lines: dict[Hashable, _Line] = {}
        self.length = 0

    @asynccontextmanager
    async def place(
        self,
        visitor: Hashable,
        ready: Callable[[], Awaitable[None]] | None = None,
        *,
        heavy: bool = False,
        rest: float = 0,
    ) -> AsyncIterator[None]:
        """Hold a place for the length of the block, or raise `BusyError`. The deadline is for the wait alone.

        `ready` is awaited before the place is taken, so it delays only this visitor's requests.
        One `heavy` request is served at a time, and other visitors' requests pass those that wait.
        A request that had to wait first pauses for `rest` seconds, so that a long queue leaves gaps for moves.
        """
        async with AsyncExitStack() as held:
            line = self._join(visitor)
            held.callback(self._leave, visitor)
            must_wait = line.length > 1 or self._places.value == 0 or (heavy and self._heavy.value == 0)
            try:
                async with asyncio.timeout(self._seconds):
                    await held.enter_async_context(line.front)
                    if ready:
                        await ready()
                    if heavy:
                        await held.enter_async_context(self._heavy)
                    await held.enter_async_context(self._places)
            except TimeoutError:
                raise BusyError from None
            if must_wait and rest:
                await asyncio.sleep(rest)
            yield

    def _join(self, visitor: Hashable) -> _Line:
        line = self._lines.get(visitor)
        if line and line.length >= self._per_visitor:
            raise AlreadyQueuedError
        if (self.length if line else len(self._lines)) >= self._capacity:
            raise BusyError
        line = self._lines[visitor] = line or _Line()
        line.length += 1
        self.length += 1
        return line

    def _leave(self, visitor: Hashable) -> None:
        self.length -= 1
        self._lines[visitor].length -= 1
        if not self._lines[visitor].length:
            del self._lines[visitor]
