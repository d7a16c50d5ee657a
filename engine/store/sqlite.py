"""Connections to a SQLite file, and noticing when the file is deleted or overwritten under them."""

import secrets
import sqlite3
import struct
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from engine.errors import ConflictError, StoreError, VersionError
from engine.store.files import FORMAT_NAME, HEADER, Header
from engine.store.schema import VERSION_TABLE

PRAGMAS = (
    'journal_mode = WAL',
    'synchronous = FULL',  # each commit is synced to disk, so an accepted move outlives a power cut too
    'fullfsync = ON',  # on macOS a plain sync stops at the drive's cache
    'foreign_keys = ON',
    'secure_delete = ON',  # most builds leave what is deleted in the file
)
READ_VERSION = f'SELECT version_num FROM {VERSION_TABLE}'
READER_WAIT_MS = 20  # how long emptying the log may hold up moves
CHECK_SECONDS = 1  # how long moves trust the last check of the file

Change = tuple[sa.Insert | sa.Update, Mapping[str, str | float]]
"""A statement that is built once, and values that the driver takes as they are."""


def create_engine(url: sa.URL, seconds: int) -> sa.Engine:
    """A pool whose every wait, for a connection or for the file's lock, ends after so many seconds."""
    engine = sa.create_engine(
        url, connect_args={'timeout': seconds}, hide_parameters=True, pool_use_lifo=True, pool_timeout=seconds
    )

    @sa.event.listens_for(engine, 'connect')
    def configure(connection: Any, _record: object) -> None:
        for pragma in PRAGMAS:
            connection.execute(f'PRAGMA {pragma}')

    return engine


def lock_for_migration(connection: sa.Connection, seconds: int) -> None:
    """Wait so many seconds for any other instance that is migrating."""
    connection.exec_driver_sql(f'PRAGMA busy_timeout = {1000 * seconds}')
    connection.exec_driver_sql('BEGIN IMMEDIATE')


class Writer:
    """SQLite has one writer at a time. Queueing here is quicker than its own sleep-and-retry.

    The connection is kept between writes, since taking one from the pool would add to the cost of every move.
    """

    def __init__(self, engine: sa.Engine, seconds: int) -> None:
        self._engine = engine
        self._seconds = seconds
        self._lock = threading.Lock()
        self._idle: sa.Connection | None = None
        self._log_holds_deleted = False
        self._next_emptying_at = 0.0
        sa.event.listen(engine, 'after_execute', self._note_deletion)

    @contextmanager
    def transaction(self, guard: 'FileGuard | None', version: str | None) -> Iterator[sa.Connection]:
        self._acquire()
        try:
            connection, self._idle = self._checked_connection(guard), None
            try:
                with connection.begin():
                    if version:  # a migration has none, and waits longer for the lock
                        # Now, or another instance could write or migrate between a check and the first change.
                        _driver(connection).execute('BEGIN IMMEDIATE')
                        _check_version(_driver(connection), version)
                    yield connection
            except BaseException:
                connection.close()  # the pool rolls back whatever a failed commit has left open
                raise
            self._idle = connection
        finally:
            self._lock.release()
        if self._must_empty_log:
            self._copy_log(guard)
            self.empty_log(guard, seconds=self._seconds)

    def forget_deleted(self, guard: 'FileGuard | None') -> None:
        """Empty the log if it still holds deleted rows. A long read, such as a backup, puts it off to a later call."""
        if self._must_empty_log:
            self.empty_log(guard)

    def empty_log(self, guard: 'FileGuard | None', *, seconds: float = 0) -> None:
        if not self._lock.acquire(timeout=seconds):
            return
        try:
            is_done = False
            with suppress(sqlite3.Error, sa.exc.SQLAlchemyError, StoreError):  # the next write reports the fault
                self._idle = self._checked_connection(guard)
                driver = _driver(self._idle)
                driver.execute(f'PRAGMA busy_timeout = {READER_WAIT_MS}')
                try:
                    is_done = not driver.execute('PRAGMA wal_checkpoint(TRUNCATE)').fetchall()[0][0]
                finally:
                    driver.execute(f'PRAGMA busy_timeout = {1000 * self._seconds}')
            self._log_holds_deleted = not is_done
            self._next_emptying_at = 0.0 if is_done else time.monotonic() + CHECK_SECONDS
            if guard:
                guard.count_soon()
        finally:
            self._lock.release()

    def commit(self, changes: tuple[Change, ...], guard: 'FileGuard | None', version: str | None) -> None:
        """`Database.commit`, straight on the driver. SQLAlchemy's own work would cost more than SQLite's."""
        self._acquire()
        try:
            if self._idle is None or (guard and guard.is_due):
                self._idle = self._checked_connection(guard)
            driver = _driver(self._idle)
            with driver:  # commits, or rolls back
                driver.execute('BEGIN IMMEDIATE')
                _check_version(driver, version)
                for statement, values in changes:
                    if not driver.execute(_sql(statement, tuple(values)), values).rowcount:
                        raise ConflictError
        except sqlite3.IntegrityError:
            raise ConflictError from None
        except (sqlite3.Error, sa.exc.SQLAlchemyError) as error:
            self.close()
            raise StoreError(f'{self._engine.url.database}: {getattr(error, "orig", error)}') from None
        finally:
            self._lock.release()

    def close(self) -> None:
        connection, self._idle = self._idle, None
        if connection:
            connection.close()

    @property
    def _must_empty_log(self) -> bool:
        return self._log_holds_deleted and time.monotonic() >= self._next_emptying_at

    def _copy_log(self, guard: 'FileGuard | None') -> None:
        """The slow part of emptying the log, done while moves go on."""
        with suppress(sqlite3.Error, sa.exc.SQLAlchemyError, StoreError):  # the next write reports the fault
            if guard:
                guard.check()
            with self._engine.connect() as connection:
                _driver(connection).execute('PRAGMA wal_checkpoint(PASSIVE)').fetchall()

    def _note_deletion(self, _connection: object, statement: object, *arguments: Any) -> None:
        *_, result = arguments
        if isinstance(statement, sa.Delete) and result.rowcount:
            self._log_holds_deleted = True

    def _acquire(self) -> None:
        if not self._lock.acquire(timeout=self._seconds):
            raise StoreError(f'{self._engine.url.database}: database is locked')

    def _checked_connection(self, guard: 'FileGuard | None') -> sa.Connection:
        if guard:  # before connecting, which would make a new file in place of a deleted one
            guard.check()
            guard.count()
        return self._idle or self._engine.connect()


def _driver(connection: sa.Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _check_version(driver: sqlite3.Connection, version: str | None) -> None:
    if version and (rows := driver.execute(READ_VERSION).fetchall()) != [(version,)]:
        raise VersionError(rows[0][0] if rows else None, version)


@cache
def _sql(statement: sa.Insert | sa.Update, names: tuple[str, ...]) -> str:
    columns = [name for name in names if name in statement.table.c]
    return str(statement.compile(dialect=sqlite.dialect(paramstyle='named'), column_keys=columns))


class FileGuard:
    """Tells whether the file at a path is still the database that is open.

    SQLite goes on committing to a file that was deleted or overwritten, and those commits are lost at the next start.
    A deleted or replaced file has another inode. To tell one that was overwritten in place, even by its own backup, the
    guard keeps two numbers in the file's header: a random id, and a count that only goes up.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._lock = threading.Lock()
        # While any connection is open, SQLite does not remove the write-ahead log by itself.
        self._connection = sqlite3.connect(self._path, timeout=30, isolation_level=None, check_same_thread=False)
        self._connection.execute('PRAGMA synchronous = NORMAL')
        with self._connection:
            self._connection.execute('BEGIN IMMEDIATE')
            self._id: int = self._connection.execute('PRAGMA application_id').fetchone()[0]
            self._id = self._id or 1 + secrets.randbelow(2**31 - 1)
            self._connection.execute(f'PRAGMA application_id = {self._id}')
            self._count_one()  # so that a copy from before this start is too old for any log that follows
        self._connection.execute('PRAGMA busy_timeout = 0')
        self._connection.execute('PRAGMA wal_checkpoint')
        # It stays open: closing any handle to a file drops all of this process's locks on it, SQLite's too.
        self._file = self._path.open('rb', buffering=0)
        self._inodes = {file: file.stat().st_ino for file in (self._path, Path(f'{self._path}-wal'))}
        _, _, self._count, self._id_in_file = self._read_header()
        self._next_count_at = 0.0

    def close(self) -> None:
        self._connection.close()
        self._file.close()

    @property
    def is_due(self) -> bool:
        """Whether it is time for `check` and `count`. After a failed check it always is."""
        return time.monotonic() >= self._next_count_at

    def check(self) -> None:
        """Raise `StoreError` if what is committed now would not be there after a restart."""
        with self._lock:
            if not self._is_in_place():
                self._next_count_at = 0.0
                raise StoreError(f'{self._path} was deleted or overwritten while in use: restore it and start again')

    def count(self) -> None:
        """Call it between writes. Once a second, it makes every earlier copy of the database recognisably older."""
        if not self.is_due:
            return
        self._next_count_at = time.monotonic() + CHECK_SECONDS
        with suppress(sqlite3.Error), self._connection:  # if the file is locked or full, the write will say so
            self._connection.execute('BEGIN IMMEDIATE')
            self._count_one()

    def count_soon(self) -> None:
        """Call it when the log has been emptied: `check_log` knows a log by the counts in it."""
        self._next_count_at = 0.0

    def _count_one(self) -> None:
        [count] = self._connection.execute('PRAGMA user_version').fetchone()
        self._connection.execute(f'PRAGMA user_version = {count + 1}')

    def _is_in_place(self) -> bool:
        try:
            if any(file.stat().st_ino != inode for file, inode in self._inodes.items()):
                return False
            format_name, _, count, found_id = self._read_header()
        except (OSError, ValueError, struct.error):  # the second once it is closed, as the server stops
            return False
        # The id reaches the file at a checkpoint, which a reader in another process can put off.
        if format_name != FORMAT_NAME or found_id not in {self._id_in_file, self._id} or count < self._count:
            return False
        self._count, self._id_in_file = count, found_id
        return True

    def _read_header(self) -> Header:
        self._file.seek(0)
        return Header(*HEADER.unpack(self._file.read(HEADER.size)))
