"""When the store fails under a running server, players are told, the health check fails, and nothing hangs."""

import asyncio
import sqlite3
import sys
import threading
from contextlib import AsyncExitStack, closing, contextmanager

import psutil
import psycopg
import pytest

from engine.errors import QueryError, StoreError
from tests.support.hosts.postgres import PgBouncer
from tests.support.hosts.server import Server, wait_for
from tests.support.hosts.wire import Bot, run
from ui.server.runtime import threads


@contextmanager
def locked_file(server):
    with closing(sqlite3.connect(server.folder / 'eightfold.db', timeout=60)) as holder:
        holder.execute('BEGIN IMMEDIATE')
        yield


@contextmanager
def full_disk(server):
    """The server may make no file longer than this, which the database already is and its log is not."""
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (8000, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def locked_rows(url):
    with psycopg.connect(url) as holder:
        holder.execute('SELECT * FROM runs FOR UPDATE')
        yield


async def is_turned_down(bot):
    before = bot.choices['move']
    await bot.send(drop=bot.as_drop(bot.choose()))
    return bot.choices['move'] == before and 'can’t reach the saved games' in bot.text('notice')


async def live_through(server, outage, page_status):
    """Twenty players each make a move before the outage, try one during it, and make one after it."""
    async with AsyncExitStack() as stack:
        bots = [await stack.enter_async_context(Bot(server.url)) for _ in range(20)]
        for bot in bots:
            await (await bot.open('/')).play(bot.choose())
        with outage:
            assert all(await asyncio.gather(*map(is_turned_down, bots)))
            assert server.get('/healthz')[0] == 503
            assert server.get('/')[0] in page_status
        await asyncio.to_thread(wait_for, lambda: server.get('/healthz')[0] == 200, 'good health')
        for bot in bots:
            await bot.until(lambda bot=bot: 'works again' in bot.text('notice'))
            await bot.play(bot.choose())
            assert len(server.runs.moves(bot.choices['run'])) == bot.choices['move']
    assert 'The store is failing' in server.log
    assert 'Traceback' not in server.log


def test_sqlite_is_locked(tmp_path):
    with Server(tmp_path) as server:
        run(live_through(server, locked_file(server), {200, 503}))


@pytest.mark.skipif(sys.platform != 'linux', reason='only Linux lets one process set the limits of another')
def test_the_disk_is_full(tmp_path):
    with Server(tmp_path) as server:
        run(live_through(server, full_disk(server), {200}))


@pytest.mark.postgres
def test_postgres_is_frozen_behind_pgbouncer(cluster, tmp_path):
    with PgBouncer(cluster) as pooler, Server(tmp_path, DATABASE_URL=pooler.new_database()) as server:
        run(live_through(server, cluster.frozen(), {503}))


@pytest.mark.postgres
def test_rows_are_locked(cluster, tmp_path):
    url = cluster.new_database()
    with Server(tmp_path, DATABASE_URL=url) as server:
        run(live_through(server, locked_rows(url), {200, 503}))


def test_the_live_file_is_deleted(tmp_path):
    async def scenario():
        async with Bot(server.url) as bot:
            await (await bot.open('/')).play(bot.choose())
            (tmp_path / 'eightfold.db').unlink()
            wait_for(lambda: 'was deleted or overwritten' in server.log, 'the server to notice by itself')
            assert await is_turned_down(bot)

    with Server(tmp_path) as server:
        run(scenario())
        assert (server.get('/healthz')[0], server.get('/')[0]) == (503, 503)
        assert 'was deleted or overwritten' in server.log
        assert not (tmp_path / 'eightfold.db').exists()


@pytest.fixture
def healthy(monkeypatch):
    monkeypatch.setattr(threads, '_failed_at', float('-inf'))
    monkeypatch.setattr(threads, 'FAILING_SECONDS', 1000)


def test_calls_behind_stuck_threads_fail_at_the_deadline_and_never_start(healthy, monkeypatch):
    monkeypatch.setattr(threads, 'DEADLINE_SECONDS', 0.2)
    release, started = threading.Event(), []

    def stuck():
        started.append(1)
        release.wait(60)

    async def scenario():
        ends = await asyncio.gather(*(threads.in_thread(stuck) for _ in range(50)), return_exceptions=True)
        assert [type(end) for end in ends] == [StoreError] * 50
        release.set()
        monkeypatch.setattr(threads, 'DEADLINE_SECONDS', 60)
        assert await threads.in_thread(len, started) <= threads.THREADS

    run(scenario())
    assert threads.store_is_failing()


@pytest.mark.postgres
def test_a_value_that_the_store_turns_down_is_no_outage(healthy, cluster, tmp_path):
    server = Server(tmp_path, DATABASE_URL=cluster.new_database())
    with closing(server.services.database), pytest.raises(QueryError):
        run(threads.in_thread(server.runs.get, 'a\0b'))
    assert not threads.store_is_failing()
