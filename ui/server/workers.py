"""Searching happens in another process, so one player's review never stalls another's drop."""

import asyncio
import logging
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar, TypeVarTuple

from engine.refusals import Refusal
from engine.service.errors import RefusedError
from ui.server.queue import AlreadyQueuedError, BusyError, FairQueue

MAX_JOBS = 50
JOBS_PER_PLAYER = 3  # one under way, and two behind it: a hint in one tab need not fail for a review in another
JOB_SECONDS = 10
START_SECONDS = 30
WAIT_SECONDS = 30


Arguments = TypeVarTuple('Arguments')
Answer = TypeVar('Answer')

log = logging.getLogger(__name__)


class Worker:
    """One process, at low priority. `run.cpu_bound` takes one for each core, and a PaaS reports many cores."""

    def __init__(self) -> None:
        others = set(multiprocessing.active_children())
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context('spawn'), _settle_in)
        self.ready = self.pool.submit(int)
        self._processes = set(multiprocessing.active_children()) - others  # a pool has no way to kill its own

    @property
    def is_alive(self) -> bool:
        return any(process.is_alive() for process in self._processes)

    def kill(self) -> None:
        for process in self._processes:
            process.kill()
        self.pool.shutdown(wait=False)


class Workers:
    """Gives the worker one job at a time, with players taking turns, and replaces it when it hangs or dies."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._queue = FairQueue(seconds=WAIT_SECONDS, capacity=MAX_JOBS, per_visitor=JOBS_PER_PLAYER)

    @property
    def jobs(self) -> int:
        return self._queue.length

    async def run(self, player: str, job: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        """The job's answer, or a `RefusedError` that says why not. Keep jobs short: a review asks for one stretch."""
        # A caller may be cancelled, but a job under way cannot. It keeps its place and its time-out until it ends.
        running = asyncio.create_task(self._queued(player, job, *arguments))
        running.add_done_callback(lambda task: task.cancelled() or task.exception())  # seen, if its caller has gone
        return await asyncio.shield(running)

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
            await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(worker.ready)), START_SECONDS)
            return await asyncio.wait_for(asyncio.wrap_future(worker.pool.submit(job, *arguments)), JOB_SECONDS)
        except TimeoutError:
            log.warning('The worker gave no answer in time, so another takes its place')
            worker.kill()
            self._worker = Worker()
            raise RefusedError(Refusal.COACH_TOO_SLOW) from None
        except BrokenProcessPool:
            if worker is self._worker:  # or the server is stopping, and killed it
                log.warning('The worker died, so another takes its place')
                self.stop()
            raise RefusedError(Refusal.COACH_STOPPED) from None

    def _started(self) -> Worker:
        if self._worker is None or not self._worker.is_alive:
            self.stop()
            self._worker = Worker()
        return self._worker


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
