"""Connections to PostgreSQL that never wait without end, and that work through a transaction pooler."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen
from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping

from engine.errors import VersionError
from engine.store.schema import VERSION_TABLE

# How long a start waits for the server. Not long where nothing answers, since that may as well be a wrong address.
START_SECONDS = {Ping.NO_RESPONSE: 10, Ping.REJECT: 50}
IDLE_WAITS = 5  # a transaction that is idle for so many waits is ended, so that a frozen instance lets go of its locks

MIGRATION_LOCK = 0x8F01D  # any number that all instances share
# Two statements, so that the second sees a migration that the first has waited for.
HOLD_VERSION = f';SELECT pg_advisory_xact_lock_shared({MIGRATION_LOCK});SELECT version_num FROM {VERSION_TABLE}'

Answer = TypeVar('Answer')

_holds_version = ContextVar('holds_version', default=False)  # the pool passes no arguments to its listeners


class TimedConnection(psycopg.Connection[Any]):
    """A connection that gives up on a silent server. `statement_timeout` cannot: a frozen server runs no timers."""

    seconds: float | None = None
    has_answered = False
    version: str | None = None

    def wait(self, gen: PQGen[Answer], interval: float = 0.1, timeout: float | None = None) -> Answer:
        try:
            return super().wait(gen, interval, timeout or self.seconds)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
        # No cancel request: PgBouncer 1.18 can exit while it handles one. `statement_timeout` ends the query instead.
        self.close()
        raise psycopg.OperationalError(f'PostgreSQL gave no answer in {self.seconds} s')


def create_engine(url: sa.URL, seconds: int) -> sa.Engine:
    """A pool whose every wait, for a connection or for an answer, ends after so many seconds."""
    engine = sa.create_engine(
        url,
        connect_args={} if 'connect_timeout' in url.query else {'connect_timeout': seconds},
        hide_parameters=True,
        pool_size=5,
        max_overflow=3,
        pool_timeout=seconds,
    )
    # For each transaction: a pooler refuses these as options of a connection, and would hand a session's to others.
    set_timeouts = (
        f"SET LOCAL statement_timeout = '{seconds + 1}s';"
        f"SET LOCAL idle_in_transaction_session_timeout = '{IDLE_WAITS * seconds}s'"
    )

    @sa.event.listens_for(engine, 'do_connect')
    def connect(_dialect: object, _record: object, arguments: list[Any], options: dict[str, Any]) -> TimedConnection:
        # A transaction pooler hands each transaction any of its connections, so a prepared statement would be lost.
        connection = TimedConnection.connect(*arguments, **options, prepare_threshold=None)
        connection.seconds = seconds
        return connection

    @sa.event.listens_for(engine, 'checkout')
    def begin(connection: TimedConnection, _record: object, _proxy: object) -> None:
        """It is the pool's ping too, so the first move after a database restart goes through."""
        try:
            if _holds_version.get():
                row = connection.execute(set_timeouts + HOLD_VERSION).set_result(-1).fetchone()
                connection.version = row[0] if row else None
            else:
                connection.execute(set_timeouts)
        except psycopg.Error as error:
            if connection.has_answered:
                raise sa.exc.DisconnectionError from error  # the pool makes a new connection
            raise
        connection.has_answered = True

    return engine


def connect_to_write(engine: sa.Engine, version: str) -> sa.Connection:
    """A connection whose transaction has found the store at a version, and keeps migrations waiting until it ends.

    The check goes with the statement that begins every transaction, so it costs a move no trip to the server.
    """
    token = _holds_version.set(True)
    try:
        connection = engine.connect()
    finally:
        _holds_version.reset(token)
    driver = connection.connection.driver_connection
    assert isinstance(driver, TimedConnection)
    if (found := driver.version) != version:
        connection.close()
        raise VersionError(found, version)
    return connection


def wait_until_started(url: sa.URL, seconds: int, on_wait: Callable[[], object]) -> None:
    """Return once the server takes connections, or has had its time. Connecting then says what is wrong."""
    _, options = url.get_dialect()().create_connect_args(url)
    try:
        address = make_conninfo('', **{'connect_timeout': seconds, **options}).encode()
    except psycopg.ProgrammingError:
        return
    began, has_said = time.monotonic(), False
    while START_SECONDS.get(Ping(PGconn.ping(address)), 0) > time.monotonic() - began:
        if not has_said:
            on_wait()
            has_said = True
        time.sleep(0.25)


def lock_for_migration(connection: sa.Connection, seconds: int) -> None:
    """Wait for other instances' migrations and writes, and allow each statement so many seconds."""
    driver = connection.connection.driver_connection
    assert isinstance(driver, TimedConnection)
    driver.seconds = seconds
    connection.exec_driver_sql(f"SET LOCAL statement_timeout = '{seconds + 1}s'")
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
