"""Calling a service from a page. Services block on the store, and one event loop serves every player."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from engine.errors import StoreError
from ui.server.runtime import monitoring
from ui.server.runtime.queue import FairQueue

DEADLINE_SECONDS = 4  # a little more than the store's own waits, whose errors say more
THREADS = 8  # as many as the store has connections
FAILING_SECONDS = 5

long_calls = FairQueue(seconds=14, capacity=2000, at_once=THREADS - 2)
"""Replays, downloads and pages that read again after news wait here, which leaves two threads for moves."""

Arguments = ParamSpec('Arguments')
Answer = TypeVar('Answer')

log = logging.getLogger(__name__)

# Not `run.io_bound`: its pool is sized by the number of cores, and it returns None when it is cancelled.
_threads = ThreadPoolExecutor(THREADS, 'store')
_failed_at = -math.inf


async def in_thread(call: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
    """The call's answer, or a `StoreError` once the deadline has passed.

    A call that waits its turn holds no thread, and is never started late. One that has started cannot be stopped, so it
    may still commit after its caller was told that it failed.
    """
    work = _threads.submit(call, *args, **kwargs)
    try:
        async with asyncio.timeout(DEADLINE_SECONDS):
            return await asyncio.wrap_future(work)
    except TimeoutError:
        if work.done() and not work.cancelled():  # it was the event loop that was late
            return work.result()
        error = StoreError(f'no answer in {DEADLINE_SECONDS} s')
        _note_failure(error)
        raise error from None
    except StoreError as error:
        if error.is_outage:
            _note_failure(error)
        raise


def store_is_failing() -> bool:
    """Whether the store has failed any call in the last few seconds."""
    return time.monotonic() - _failed_at < FAILING_SECONDS


def _note_failure(error: StoreError) -> None:
    global _failed_at
    monitoring.STORE_FAILURES.inc()
    if not store_is_failing():  # a line an outage, not a line a call
        log.error('The store is failing: %s', error)
    _failed_at = time.monotonic()
