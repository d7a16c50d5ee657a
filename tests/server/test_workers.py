"""The worker, when it is overloaded, crashes or freezes."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager
from pathlib import Path

import psutil
import pytest

from engine.refusals import Refusal
from tests.support.hosts.wire import run
from tests.support.refusals import refused
from ui.server.runtime import workers as module
from ui.server.runtime.memory import MB, Budget
from ui.server.runtime.workers import JOBS_PER_PLAYER, MAX_JOBS, OutOfMemoryError, Workers


@pytest.fixture(scope='module')
def workers():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, 'START_SECONDS', 120)
        shared = Workers()
        shared.memory_limit = Budget(512 * MB).worker
        yield shared
        shared.stop()


@asynccontextmanager
async def paused(workers):
    """No job ends meanwhile. Otherwise the first could free its place before the last is asked for."""
    worker = psutil.Process(await workers.run('first', os.getpid))
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


async def all_at_once(workers, asking):
    """The outcomes of more jobs than may wait."""
    async with paused(workers):
        tasks = [asyncio.create_task(one) for one in asking]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    return await asyncio.gather(*tasks, return_exceptions=True)


def test_one_player_who_keeps_asking_waits_behind_everybody_else(workers):
    async def scenario():
        order = []

        async def ask(player):
            await workers.run(player, int)
            order.append(player)

        ends = await all_at_once(workers, map(ask, ['greedy'] * 40 + list('abc')))
        assert order == ['greedy', *'abc', *['greedy'] * (JOBS_PER_PLAYER - 1)]
        assert {end.reason for end in ends if end} == {Refusal.COACH_STILL_WORKING}

    run(scenario())


def test_too_many_players_are_told_that_the_coach_is_busy(workers):
    async def scenario():
        asking = (workers.run(str(number), abs, -number) for number in range(MAX_JOBS + 1))
        *answers, refusal = await all_at_once(workers, asking)
        assert (answers, refusal.reason) == (list(range(MAX_JOBS)), Refusal.COACH_BUSY)
        assert await workers.run('late', abs, -1) == 1

    run(scenario())


def test_leaving_does_not_let_a_player_queue_more(workers):
    async def scenario():
        async with paused(workers):
            for _ in range(JOBS_PER_PLAYER):
                asking = asyncio.create_task(workers.run('fickle', int))
                await asyncio.sleep(0)
                asking.cancel()
            with refused(Refusal.COACH_STILL_WORKING):
                await workers.run('fickle', int)
        while workers._queue.length:
            await workers.run('other', int)

    run(scenario())


def test_an_error_in_a_job_reaches_its_caller_and_keeps_the_worker(workers):
    async def scenario():
        before = await workers.run('ada', os.getpid)
        with pytest.raises(ValueError, match='invalid literal'):
            await workers.run('ada', int, 'x')
        assert await workers.run('ada', os.getpid) == before

    run(scenario())


def test_a_crash_fails_only_the_job_that_was_running(workers):
    async def scenario():
        crashed, answer = await asyncio.gather(
            workers.run('ada', os._exit, 1), workers.run('bo', abs, -2), return_exceptions=True
        )
        assert (crashed.reason, answer) == (Refusal.COACH_STOPPED, 2)

    run(scenario())


@pytest.mark.parametrize(
    'job', [(bytearray, 512 * MB), (signal.raise_signal, signal.SIGKILL)], ids=['refused', 'killed']
)
def test_a_worker_that_runs_out_of_memory_fails_only_that_job_and_is_replaced(workers, job):
    async def scenario():
        before = await workers.run('ada', os.getpid)
        failure, after = await asyncio.gather(
            workers.run('ada', *job), workers.run('bo', os.getpid), return_exceptions=True
        )
        assert (type(failure), after != before) == (OutOfMemoryError, True)
        assert Path(f'/proc/{after}/oom_score_adj').read_text() == '1000\n'

    run(scenario())


def test_a_frozen_worker_is_killed_and_replaced(workers, monkeypatch):
    async def scenario():
        frozen = psutil.Process(await workers.run('ada', os.getpid))
        frozen.suspend()
        with monkeypatch.context() as patch, refused(Refusal.COACH_TOO_SLOW):
            patch.setattr(module, 'JOB_SECONDS', 0.2)
            await workers.run('ada', int)
        assert await workers.run('ada', os.getpid) != frozen.pid
        assert not frozen.is_running()

    run(scenario())
