"""Searching happens in another process, so one player's review never stalls another's drop."""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar, TypeVarTuple

from engine.service.errors import RefusedError

MAX_WAITING = 50

Arguments = TypeVarTuple('Arguments')
Answer = TypeVar('Answer')


class Workers:
    """One worker, at low priority. `run.cpu_bound` takes a process for each core, and a PaaS reports many."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, player: str, job: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        """Jobs are short and take turns: a long review asks for one stretch at a time."""
        if self._waiting >= MAX_WAITING:
            raise RefusedError('The coach is busy. Try again in a moment.')
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._started().submit(job, *arguments))
        except BrokenProcessPool:
            self.stop()
            raise RefusedError('The coach stopped unexpectedly. Try again.') from None
        finally:
            self._waiting -= 1

    def warm_up(self) -> None:
        """Start a worker before it is needed, since that takes longer than a review."""
        if self._pool is None:
            self._started().submit(int)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context('spawn'), _settle_in)
        return self._pool


def _settle_in() -> None:
    signal(SIGINT, SIG_IGN)  # Ctrl+C is for the server
    if hasattr(os, 'nice'):
        os.nice(5)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    os.environ.setdefault('OPENBLAS_NUM_THREADS', '1')

    from engine.blocks import Game
    from engine.coach import plan

    plan(Game.new('classic', 'warm'))  # imports NumPy and builds the search's tables


def _leave_with_the_server() -> None:
    # A killed server cannot tell its workers to go.
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
