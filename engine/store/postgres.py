"""Connections to PostgreSQL that never wait without end, and that work through a transaction pooler."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen
from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping

# How long a start waits for the server. Not long where nothing answers, since that may as well be a wrong address.
START_SECONDS = {Ping.NO_RESPONSE: 10, Ping.REJECT: 50}
IDLE_WAITS = 5  # a transaction that is idle for so many waits is ended, so that a frozen instance lets go of its locks

Answer = TypeVar('Answer')


class TimedConnection(psycopg.Connection[Any]):
    """A connection that gives up on a silent server. `statement_timeout` cannot: a frozen server runs no timers."""

    seconds: float | None = None
    has_answered = False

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
            connection.execute(set_timeouts)
        except psycopg.Error as error:
            if connection.has_answered:
                raise sa.exc.DisconnectionError from error  # the pool makes a new connection
            raise
        connection.has_answered = True

    return engine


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
    """Wait for any other instance that is migrating, and allow each statement so many seconds."""
    driver = connection.connection.driver_connection
    assert isinstance(driver, TimedConnection)
    driver.seconds = seconds
    connection.exec_driver_sql(f"SET LOCAL statement_timeout = '{seconds + 1}s'")
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(0x8F01D)))  # any number that all instances share
