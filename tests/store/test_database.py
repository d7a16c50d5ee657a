"""A database that is pooled, frozen, locked, deleted or overwritten."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from types import SimpleNamespace

import psycopg
import pytest
import sqlalchemy as sa
from psycopg.pq import Ping

from engine.calendar import Calendar
from engine.errors import ConflictError, StoreError
from engine.runs.store import moves
from engine.services import Services
from engine.store import postgres, sqlite
from engine.store.database import Database
from tests.support.games import finish, play
from tests.support.hosts.postgres import PgBouncer
from tests.support.hosts.server import wait_for


@pytest.mark.postgres
def test_players_finish_their_runs_through_pgbouncer(cluster, tmp_path):
    with PgBouncer(cluster) as pooler:
        url = pooler.new_database()
        with closing(Database.open(url, tmp_path, wait_seconds=60)) as database, ThreadPoolExecutor(6) as threads:
            services = Services(database, Calendar())

            def play(player):
                return finish(services, services.runs.free(player, 'classic', 'pooled'))

            runs = list(threads.map(play, map(str, range(16))))
            assert all(services.runs.free(run.player, 'classic', 'pooled').game == run.game for run in runs)
            assert sum(run.game.played for run in runs) >= 120


@pytest.mark.postgres
def test_a_frozen_server_is_given_up_on_and_used_again_when_it_thaws(cluster, tmp_path):
    with closing(Database.open(cluster.new_database(), tmp_path, wait_seconds=2)) as database:
        with pytest.raises(StoreError, match='no answer'), database.write() as connection, cluster.frozen():
            connection.exec_driver_sql('SELECT 1')
        database.check_writable()
        with cluster.frozen(), pytest.raises(StoreError):
            database.check_writable()
        database.check_writable()


@pytest.mark.postgres
def test_a_write_that_waits_for_a_row_is_called_off_at_the_server(cluster, tmp_path):
    url = cluster.new_database()
    with closing(Database.open(url, tmp_path, wait_seconds=2)) as database, psycopg.connect(url) as holder:
        database.check_writable()
        holder.execute('SELECT * FROM settings FOR UPDATE')
        with pytest.raises(StoreError, match='no answer'):
            database.check_writable()
        wait_for(lambda: not holder.execute('SELECT 1 FROM pg_locks WHERE NOT granted').fetchall(), 'no one to wait')
        holder.rollback()
        database.check_writable()


@pytest.mark.postgres
def test_an_instance_that_freezes_in_a_transaction_loses_its_locks_behind_a_pooler_too(cluster, tmp_path, monkeypatch):
    with PgBouncer(cluster) as pooler:
        url = pooler.new_database()
        with closing(Database.open(url, tmp_path, wait_seconds=30)) as other:
            other.check_writable()
            monkeypatch.setattr(postgres, 'IDLE_WAITS', 0.05)
            with closing(Database(other._url, wait_seconds=30)) as frozen:
                with pytest.raises(StoreError), frozen.write() as connection:
                    connection.exec_driver_sql('SELECT * FROM settings FOR UPDATE')
                    other.check_writable()
                    had_its_turn = True
                assert had_its_turn


@pytest.mark.postgres
def test_a_start_waits_for_a_server_that_is_starting_but_not_for_ever(cluster, tmp_path, monkeypatch):
    url, is_waiting = cluster.new_database(), Event()
    cluster.stop()
    with ThreadPoolExecutor(1) as thread:
        try:
            monkeypatch.setitem(postgres.START_SECONDS, Ping.NO_RESPONSE, 0.1)
            with pytest.raises(StoreError, match='refused'):
                Database.open(url, tmp_path, on_wait=is_waiting.set)
            monkeypatch.setitem(postgres.START_SECONDS, Ping.NO_RESPONSE, 60)
            is_waiting.clear()
            opening = thread.submit(Database.open, url, tmp_path, on_wait=is_waiting.set)
            wait_for(is_waiting.is_set, 'it to say that it waits')
        finally:
            cluster.start()
    with closing(opening.result()) as database:
        database.check_writable()


def test_no_writer_queues_for_ever_behind_another(tmp_path):
    with closing(Database.open(None, tmp_path, wait_seconds=1)) as database:
        with database.write(), pytest.raises(StoreError, match='locked'):
            database.check_writable()
        database.check_writable()


def test_commits_reach_the_disk_on_macos_too(tmp_path, real_pragmas, monkeypatch):
    monkeypatch.setattr('engine.store.sqlite.PRAGMAS', real_pragmas)
    with closing(Database.open(None, tmp_path)) as database, database.read() as connection:
        assert [connection.exec_driver_sql(f'PRAGMA {name}').scalar() for name in ('synchronous', 'fullfsync')] == [
            2,
            1,
        ]


def elsewhere(file, statement):
    """Run SQL from another process, as an operator would."""
    code = 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall()'
    subprocess.run([sys.executable, '-c', code, file, statement], check=True)


@pytest.fixture
def guarded(tmp_path, monkeypatch):
    """A live database beside an older backup of itself, and beside another database."""
    seconds = iter(range(10**6))
    monkeypatch.setattr(sqlite, 'time', type('Clock', (), {'monotonic': lambda: next(seconds)}))
    Database.open(None, tmp_path / 'other').close()
    with closing(Database.open(None, tmp_path)) as database:
        database.guard_file()
        database.check_writable()
        with closing(sqlite3.connect(tmp_path / 'backup.db')) as backup, database.read() as connection:
            connection.connection.driver_connection.backup(backup)
        for _ in range(2):
            database.check_writable()
            elsewhere(tmp_path / 'eightfold.db', 'PRAGMA wal_checkpoint(TRUNCATE)')
        database.check_writable()
        yield database


@pytest.mark.parametrize(
    'mishap',
    [
        pytest.param(lambda file: file.unlink(), id='deleted'),
        pytest.param(lambda file: shutil.rmtree(file.parent), id='folder deleted'),
        pytest.param(lambda file: file.with_name('eightfold.db-wal').unlink(), id='log deleted'),
        pytest.param(lambda file: file.write_bytes(b''), id='emptied'),
        pytest.param(lambda file: file.write_bytes(b'x' * 9000), id='scribbled on'),
        pytest.param(lambda file: file.with_name('backup.db').replace(file), id='backup moved over it'),
        pytest.param(lambda file: shutil.copyfile(file.with_name('backup.db'), file), id='backup copied over it'),
        pytest.param(lambda file: shutil.copyfile(file.parent / 'other/eightfold.db', file), id='another copied'),
    ],
)
def test_nothing_is_committed_to_a_file_that_is_gone(guarded, tmp_path, mishap):
    mishap(tmp_path / 'eightfold.db')
    for use in (guarded.write, guarded.read):
        with pytest.raises(StoreError, match='deleted or overwritten'), use() as connection:
            connection.execute(sa.select(1))


def test_moves_notice_a_deleted_file_within_a_second(tmp_path, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0.0)
    monkeypatch.setattr(sqlite, 'time', clock)
    with closing(Database.open(None, tmp_path)) as database:
        database.guard_file()
        services = Services(database, Calendar())
        services.channel.batched = True  # as in a server; otherwise the write of each move's news checks the file
        run = play(services, services.runs.free('ada', 'classic', 'demo'), [(0, 0, 0)])
        (tmp_path / 'eightfold.db').unlink()
        clock.monotonic = lambda: 1.0
        for _ in range(2):
            with pytest.raises(StoreError, match='deleted or overwritten'):
                play(services, run, run.game.legal_moves()[:1])
        assert not (tmp_path / 'eightfold.db').exists()


def test_a_write_whose_commit_failed_is_not_committed_with_the_next(tmp_path):
    with closing(Database.open(None, tmp_path)) as database:
        with pytest.raises(ConflictError), database.write() as connection:
            connection.execute(moves.delete())  # begins the transaction, to which the pragma applies
            connection.exec_driver_sql('PRAGMA defer_foreign_keys = ON')
            connection.execute(moves.insert().values(run='no such run', number=0, slot=0, row=0, col=0))
        database.check_writable()
        with database.read() as connection:
            assert connection.execute(moves.select()).all() == []


def test_upkeep_from_another_process_is_no_mishap(guarded, tmp_path):
    for statement in ('VACUUM', 'PRAGMA wal_checkpoint(TRUNCATE)', f"VACUUM INTO '{tmp_path}/copy.db'"):
        elsewhere(tmp_path / 'eightfold.db', statement)
        guarded.check_writable()
    assert guarded.cookie_secrets(None)


def test_a_database_that_must_exist_is_not_made(database_url, tmp_path):
    for _ in range(2):
        with pytest.raises(StoreError, match=r'no database at|no tables of Eightfold'):
            Database.open(database_url, tmp_path, create=False)
    assert list(tmp_path.iterdir()) == []
    Database.open(database_url, tmp_path).close()
    Database.open(database_url, tmp_path, create=False).close()
