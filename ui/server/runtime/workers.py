"""Searching happens in another process, so one player's review never stalls another's drop."""

import asyncio
import logging
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from pathlib import Path
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar, TypeVarTuple

import psutil

from engine.errors import RefusedError
from engine.refusals import Refusal
from ui.server.runtime.queue import AlreadyQueuedError, BusyError, FairQueue

MAX_JOBS = 50
JOBS_PER_PLAYER = 3  # one under way, and two behind it: a hint in one tab need not fail for a review in another
JOB_SECONDS = 10
START_SECONDS = 30
WAIT_SECONDS = 30
# SIGKILL from the kernel, and SIGABRT or SIGTRAP from a C library that was refused memory
OUT_OF_MEMORY_EXITS = frozenset({-9, -6, -5})


Arguments = TypeVarTuple('Arguments')
Answer = TypeVar('Answer')

log = logging.getLogger(__name__)


class OutOfMemoryError(RefusedError):
    """The job needed more memory than the worker may have."""

    def __init__(self) -> None:
        super().__init__(Refusal.COACH_STOPPED)


class Worker:
    """One process, at low priority. `run.cpu_bound` takes one for each core, and a PaaS reports many cores."""

    def __init__(self, memory_limit: int | None) -> None:
        others = set(multiprocessing.active_children())
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context('spawn'), _prepare_process, (memory_limit,))
        self.ready = self.pool.submit(int)
        self._processes = set(multiprocessing.active_children()) - others  # a pool has no way to kill its own

    @property
    def is_alive(self) -> bool:
        return any(process.is_alive() for process in self._processes)

    def ran_out_of_memory(self) -> bool:
        """For a worker that has died."""
        for process in self._processes:
            process.join(0.1)  # its pipes close just before it has an exit code
        return any(process.exitcode in OUT_OF_MEMORY_EXITS for process in self._processes)

    def kill(self) -> None:
        for process in self._processes:
            process.kill()
        self.pool.shutdown(wait=False)


class Workers:
    """Gives the worker one job at a time, with players taking turns, and replaces it when it hangs or dies."""

    def __init__(self) -> None:
        self.memory_limit: int | None = None  # in bytes, for each worker that starts from now on
        self._worker: Worker | None = None
        self._queue = FairQueue(seconds=WAIT_SECONDS, capacity=MAX_JOBS, per_visitor=JOBS_PER_PLAYER)

    @property
    def jobs(self) -> int:
        return self._queue.length

    async def run(self, player: str, job: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        """The job's answer, or a `RefusedError` that says why not. Keep jobs short: a review asks for one stretch."""
        # A caller may be cancelled, but a job under way cannot. It keeps its place and its time-out until it ends.
        return await _shielded(asyncio.create_task(self._queued(player, job, *arguments)))

    def warm_up(self) -> None:
        """Start a worker before it is needed, since that takes longer than a review."""
        self._started()

    def stop(self) -> None:
        if self._worker:
            self._worker.kill()
            self._worker = None

    async def _queued(self, player: str, job: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        try:
            async with self._queue.place(player):
                return await self._work(job, *arguments)
        except AlreadyQueuedError:
            raise RefusedError(Refusal.COACH_STILL_WORKING) from None
        except BusyError:
            raise RefusedError(Refusal.COACH_BUSY) from None

    async def _work(self, job: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        worker = self._started()
        try:
            await asyncio.wait_for(_shielded(asyncio.wrap_future(worker.ready)), START_SECONDS)
            return await asyncio.wait_for(asyncio.wrap_future(worker.pool.submit(job, *arguments)), JOB_SECONDS)
        except TimeoutError:
            log.warning('The worker gave no answer in time, so another takes its place')
            worker.kill()
            self._worker = Worker(self.memory_limit)
            raise RefusedError(Refusal.COACH_TOO_SLOW) from None
        except (MemoryError, BrokenProcessPool) as error:
            if worker is not self._worker:  # the server is stopping, and killed it
                raise RefusedError(Refusal.COACH_STOPPED) from None
            ran_out = isinstance(error, MemoryError) or worker.ran_out_of_memory()
            log.warning('The worker %s, so another takes its place', 'ran out of memory' if ran_out else 'died')
            self.stop()
            raise (OutOfMemoryError() if ran_out else RefusedError(Refusal.COACH_STOPPED)) from None

    def _started(self) -> Worker:
        if self._worker is None or not self._worker.is_alive:
            self.stop()
            self._worker = Worker(self.memory_limit)
        return self._worker


def _shielded(work: asyncio.Future[Answer]) -> asyncio.Future[Answer]:
    """The work goes on if whoever waits is cancelled. Its failure is then read here, or asyncio would log it."""
    work.add_done_callback(lambda done: done.cancelled() or done.exception())
    return asyncio.shield(work)


def _prepare_process(memory_limit: int | None) -> None:
    signal(SIGINT, SIG_IGN)  # Ctrl+C is for the server
    if hasattr(os, 'nice'):
        os.nice(5)
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    os.environ.setdefault('OPENBLAS_NUM_THREADS', '1')

    from engine.blocks import Game
    from engine.coach import plan

    plan(Game.new('classic', 'warm'))  # imports NumPy and builds the search's tables
    if memory_limit:
        _limit_memory(memory_limit)


def _limit_memory(limit: int) -> None:
    """Linux counts only writable memory as data. A limit on addresses would count libraries and empty heaps too."""
    if sys.platform == 'linux':
        with suppress(OSError):  # a sandbox may have no such file
            Path('/proc/self/oom_score_adj').write_text('1000')  # the kernel's first choice, should memory run out
        process = psutil.Process()
        size = process.memory_info()
        untouched = size.data - (size.rss - size.shared)  # stacks, and OpenBLAS's buffer
        soft, hard = process.rlimit(psutil.RLIMIT_DATA)
        if soft == psutil.RLIM_INFINITY or soft > limit + untouched:
            process.rlimit(psutil.RLIMIT_DATA, (limit + untouched, hard))


def _exit_with_the_server() -> None:
    # A killed server cannot tell its workers to go.
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
