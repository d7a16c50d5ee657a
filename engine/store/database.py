"""Opening the database, migrating it, and transactions whose failures are this project's own errors."""

import logging
import secrets
import sqlite3
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from engine.errors import ConflictError, QueryError, StoreError
from engine.store import files, migrating, schema
from engine.store.sqlite import Change, FileGuard, Writer

FILE_NAME = 'eightfold.db'
WAIT_SECONDS = 3  # for a connection, a lock or an answer
MIGRATION_SECONDS = 120
WRITE_ALONE = sa.text('SELECT pg_advisory_xact_lock(585758)')
WRITE_BESIDE_OTHERS = sa.text('SELECT pg_advisory_xact_lock_shared(585758)')

log = logging.getLogger(__name__)

_open: 'weakref.WeakKeyDictionary[Database, Path]' = weakref.WeakKeyDictionary()  # this process's SQLite stores


class Database:
    """A connection pool. Every method blocks, so the server calls them from a thread."""

    def __init__(self, url: sa.URL, wait_seconds: int = WAIT_SECONDS) -> None:
        self._url = url
        self.is_sqlite = url.get_backend_name() == 'sqlite'
        # Imported only when used: psycopg is slow to load, and on some platforms it needs a system library.
        if self.is_sqlite:
            from engine.store.sqlite import create_engine, lock_for_migration
        else:
            from engine.store.postgres import create_engine, lock_for_migration
        self._engine = create_engine(url, wait_seconds)
        self._lock_for_migration = lock_for_migration
        self._writer = Writer(self._engine, wait_seconds) if self.is_sqlite else None
        self._guard: FileGuard | None = None
        self._version: str | None = None  # set by migrating; each write checks that the store still has it

    @classmethod
    def open(
        cls,
        url: str | None,
        data_dir: Path,
        *,
        create: bool = True,
        wait_seconds: int = WAIT_SECONDS,
        on_wait: Callable[[], object] | None = None,
    ) -> 'Database':
        """The database at a URL, or else the SQLite file in a folder, migrated to this release.

        Without `create`, one that Eightfold has never used is refused and left as it is.
        With `on_wait`, it waits for a PostgreSQL that is still starting, and calls that once if it has to.
        """
        location = locate(url, data_dir, create=create)
        if location.drivername != 'sqlite':
            return cls._open(location, create, wait_seconds, on_wait)
        file = Path(str(location.database)).resolve()
        with files.folder_lock(file.parent, shared=True, seconds=wait_seconds) as is_free:
            if not is_free:
                raise StoreError(f'{file} is being restored')
            if file not in _open.values():
                files.check_log(file)
            if create:
                with suppress(OSError):  # it is there, or SQLite will say what is wrong
                    file.touch(mode=0o600, exist_ok=False)
            elif not file.is_file():
                raise StoreError(f'there is no database at {location.database}')
            files.make_private(file)
            database = cls._open(location, create, wait_seconds, on_wait)
            _open[database] = file
            database._vacuum_once()
        return database

    @classmethod
    def _open(
        cls, location: sa.URL, create: bool, wait_seconds: int, on_wait: Callable[[], object] | None
    ) -> 'Database':
        try:
            database = cls(location, wait_seconds)
        except ImportError:
            raise StoreError('PostgreSQL needs libpq, its client library, which this machine lacks') from None
        if on_wait and not database.is_sqlite:
            from engine.store.postgres import wait_until_started

            wait_until_started(location, wait_seconds, on_wait)
        try:
            if not create:
                with database.read() as connection:
                    if not migrating.has_our_tables(connection):
                        raise StoreError(f'{location.database} holds no tables of Eightfold')
            database.migrate()
        except StoreError:
            database._disconnect()
            raise
        return database

    def guard_file(self) -> None:
        """From now on, refuse to go on with a SQLite file that has been deleted or overwritten."""
        if self.is_sqlite:
            try:
                self._guard = FileGuard(Path(str(self._url.database)))
            except (sqlite3.Error, OSError) as error:
                raise StoreError(f'{self._url.database}: {error}') from None

    def close(self) -> None:
        if _open.pop(self, None) and self._writer and not self._guard:
            self._writer.empty_log(None)  # a running server would keep a command's deleted rows in it
        self._disconnect()
        if self._guard:
            self._guard.close()

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        if self._guard:
            self._guard.check()
        if self._writer:
            self._writer.forget_deleted(self._guard)
        with self._translated(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self, *, alone: bool = False) -> Iterator[sa.Connection]:
        """A transaction, committed when the block ends. Raises `VersionError` if another release has migrated.

        With `alone`, no other `write` is under way on any instance. Linking and deleting a player lock rows of every
        table, so beside other writes they would deadlock.
        """
        with self._transaction() as connection:
            if not self.is_sqlite:  # SQLite has one writer
                connection.execute(WRITE_ALONE if alone else WRITE_BESIDE_OTHERS)
            yield connection

    @contextmanager
    def _transaction(self) -> Iterator[sa.Connection]:
        with self._translated():
            if self._writer:
                with self._writer.transaction(self._guard, self._version) as connection:
                    yield connection
                return
            from engine.store.postgres import connect_to_write

            connection = connect_to_write(self._engine, self._version) if self._version else self._engine.connect()
            with connection, connection.begin():
                yield connection

    def commit(self, *changes: Change) -> None:
        """A transaction for the path of every move. Raises `ConflictError` unless each statement changes a row.

        Unlike `write`, it looks at a guarded file only once a second, and on PostgreSQL it waits only for its own rows.
        """
        if self._writer:
            self._writer.commit(changes, self._guard, self._version)
            return
        with self._transaction() as connection:
            for statement, values in changes:
                if not connection.execute(statement, values, execution_options={'preserve_rowcount': True}).rowcount:
                    raise ConflictError

    def upsert(self, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that offers `on_conflict_do_…`, which each dialect spells alike."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def migrate(self) -> None:
        """Bring the tables up to date, and check their columns. Instances that start together take turns."""
        newest = migrating.newest_version()
        with self.read() as connection:  # the lock holds up every instance's writes, so take it only to migrate
            if migrating.stored_version(connection) == newest:
                migrating.check_columns(connection)
                self._version = newest
                return
        known, self._version = self._version, None
        try:
            with self._transaction() as connection:
                self._lock_for_migration(connection, MIGRATION_SECONDS)
                migrating.upgrade(connection)
            known = newest
        finally:
            self._version = known
            self._disconnect()  # that connection would keep its long wait

    def check_writable(self) -> None:
        """Raise `StoreError` unless a write commits. A full disk still answers reads."""
        probe = self.upsert(schema.settings).values(name='write_probe', value=secrets.token_hex(4))
        with self.write() as connection:
            connection.execute(
                probe.on_conflict_do_update(index_elements=['name'], set_={'value': probe.excluded.value})
            )

    def cookie_secrets(self, given: str | None) -> list[str]:
        """The secret to sign with, then any other to accept, so that giving one later locks no player out.

        Unless one is given, it is made by whichever instance starts first, and kept.
        """
        with self.write() as connection:
            if given:
                self._set_once(connection, schema.SECRET_GIVEN_AT, str(time.time()))
            else:
                self._set_once(connection, schema.COOKIE_SECRET, secrets.token_urlsafe(32))
            return [secret for secret in (given, _setting(connection, schema.COOKIE_SECRET)) if secret]

    def stored_secret(self) -> str | None:
        """None if it has been retired, or was never made."""
        with self.read() as connection:
            return _setting(connection, schema.COOKIE_SECRET)

    def _set_once(self, connection: sa.Connection, name: str, value: str) -> None:
        connection.execute(self.upsert(schema.settings).values(name=name, value=value).on_conflict_do_nothing())

    def _vacuum_once(self) -> None:
        """Earlier releases left what was deleted in the file's free space, and a kill may leave it in the log."""
        assert self._writer
        try:
            with self.read() as connection:
                if is_due := not _setting(connection, schema.VACUUMED):
                    connection.exec_driver_sql('VACUUM')
            if is_due:
                with self.write() as connection:
                    self._set_once(connection, schema.VACUUMED, 'yes')
        except StoreError as error:  # it needs room for a second copy, which play does not
            log.warning('Deleted data stays in the file until a later start: %s', error)
        self._writer.empty_log(None)

    def _disconnect(self) -> None:
        if self._writer:
            self._writer.close()
        self._engine.dispose()

    @contextmanager
    def _translated(self) -> Iterator[None]:
        # `from None` keeps the driver's own exception, and whatever it quotes, out of tracebacks.
        try:
            yield
        except sa.exc.IntegrityError:
            raise ConflictError from None
        except (sa.exc.SQLAlchemyError, sqlite3.Error) as error:
            cause = str(getattr(error, 'orig', None) or error).partition('\n')[0]
            for password in (self._url.password, *self._url.normalized_query.get('password', ())):
                cause = cause.replace(password, '***') if password else cause
            kind = (
                QueryError
                if isinstance(error, sa.exc.DataError) or type(error) is sa.exc.StatementError
                else StoreError
            )
            raise kind(f'{self._url.database}: {cause}' if self.is_sqlite else cause) from None


def _setting(connection: sa.Connection, name: str) -> str | None:
    value: str | None = connection.scalar(sa.select(schema.settings.c.value).filter_by(name=name))
    return value


def locate(url: str | None, data_dir: Path, *, create: bool) -> sa.URL:
    return _parse(url) if url else _file_in(data_dir, create=create)


def _file_in(data_dir: Path, *, create: bool) -> sa.URL:
    try:
        if create:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f'{data_dir} cannot be written: {error.strerror}') from None
    return sa.URL.create('sqlite', database=str(data_dir / FILE_NAME))


def _parse(text: str) -> sa.URL:
    try:
        url = sa.make_url(text.strip())
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError('DATABASE_URL is not a URL like postgresql://user:password@host/name') from None
    if '@' in f'{url.host}{url.database}':  # the rest of the password would be quoted in errors as the host
        raise StoreError('DATABASE_URL has an @ in its password: write it as %40')
    if url.get_backend_name() in {'postgres', 'postgresql'}:
        return url.set(drivername='postgresql+psycopg')
    if url.drivername == 'sqlite' and url.database not in {None, '', ':memory:'}:
        return url
    raise StoreError('DATABASE_URL must start with postgres:// or postgresql://, or name a file after sqlite:///')
