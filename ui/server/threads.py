"""Calling a service from a page. Services block on the store, and one event loop serves every player."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from nicegui import run

Arguments = ParamSpec('Arguments')
Answer = TypeVar('Answer')


async def in_thread(call: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
    return await run.io_bound(call, *args, **kwargs)
