"""Work that ends with its page, so that nothing need ask after a wait whether the page is still there."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from nicegui import Client, background_tasks

_running: dict[str, set[asyncio.Task[Any]]] = {}  # by the page's id


@contextmanager
def ending_with(page: Client) -> Iterator[None]:
    """Cancel the current task if the page is deleted during the block."""
    task = asyncio.current_task()
    assert task is not None
    if page.is_deleted:
        raise asyncio.CancelledError
    if page.id not in _running:
        _running[page.id] = set()
        page.on_delete(_cancel_all)
    tasks = _running[page.id]
    tasks.add(task)
    try:
        with page:  # not a pressed button's context: the work may delete that button
            yield
    finally:
        tasks.discard(task)


def start_task(page: Client, work: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
    """Run something in the background, for no longer than the page lives."""

    async def run() -> None:
        with ending_with(page):
            await work

    task = background_tasks.create(run(), name='work of a page')
    task.add_done_callback(lambda _: work.close())  # it may have been cancelled before it began
    return task


def _cancel_all(page: Client) -> None:
    for task in _running.pop(page.id):
        task.cancel()
