"""Work that ends with its page, so that nothing need ask after a wait whether the page is still there.

A page may also move on to new content, which ends the work of the old in the same way.
"""

import asyncio
from collections.abc import Container, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from nicegui import Client, background_tasks

_running: dict[str, dict[asyncio.Task[Any], bool]] = {}  # by the page's id, each with whether it is lasting


@contextmanager
def ending_with(page: Client, *, is_lasting: bool = False) -> Iterator[None]:
    """Cancel the current task if the page is deleted during the block, or moves on and it is not lasting."""
    task = asyncio.current_task()
    assert task is not None
    if page.is_deleted:
        raise asyncio.CancelledError
    if page.id not in _running:
        _running[page.id] = {}
        page.on_delete(_cancel_all)
    tasks = _running[page.id]
    tasks.setdefault(task, is_lasting)
    try:
        with page:  # not a pressed button's context: the work may delete that button
            yield
    finally:
        tasks.pop(task, None)


def start_task(page: Client, work: Coroutine[Any, Any, object], *, is_lasting: bool = False) -> asyncio.Task[None]:
    """Run something in the background, for no longer than the page lives."""

    async def run() -> None:
        with ending_with(page, is_lasting=is_lasting):
            await work

    task = background_tasks.create(run(), name='work of a page')
    task.add_done_callback(lambda _: work.close())  # it may have been cancelled before it began
    return task


def end_content(page: Client, lasting: Container[object]) -> None:
    """Do what deleting the page would, but spare the current task, the lasting tasks and the `lasting` handlers.

    Followers and subscriptions end here too, since each has a handler for its page's deletion.
    """
    for task, is_lasting in _running.get(page.id, {}).items():
        if not is_lasting and task is not asyncio.current_task():
            task.cancel()
    for handler in list(page.delete_handlers):
        if handler not in lasting and handler is not _cancel_all:
            page.delete_handlers.remove(handler)
            page.safe_invoke(handler)
    page.connect_handlers[:] = [handler for handler in page.connect_handlers if handler in lasting]


def _cancel_all(page: Client) -> None:
    for task in _running.pop(page.id):
        task.cancel()
