"""Connections to PostgreSQL that never wait without end, and that work through a transaction pooler."""

from contextlib import suppress
from typing import Any, TypeVar

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen

Answer = TypeVar('Answer')


class TimedConnection(psycopg.Connection[Any]):
    """A connection that gives up on a silent server. `statement_timeout` cannot: a frozen server runs no timers."""

    seconds: float | None = None

    def wait(self, gen: PQGen[Answer], interval: float = 0.1, timeout: float | None = None) -> Answer:
        try:
            return super().wait(gen, interval, timeout or self.seconds)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
        # Closing is not enough: a query that waits for a lock would keep its place among the server's connections.
        with suppress(psycopg.Error):
            self.cancel_safe(timeout=0.5)
        self.close()
        raise psycopg.OperationalError(f'PostgreSQL gave no answer in {self.seconds} s')


def create_engine(url: sa.URL, seconds: int) -> sa.Engine:
    """A pool whose every wait, for a connection or for an answer, ends after so many seconds."""
    engine = sa.create_engine(
        url,
        connect_args={} if 'connect_timeout' in url.query else {'connect_timeout': seconds},
        hide_parameters=True,
        pool_pre_ping=True,  # so the first move after a database restart goes through
        pool_size=5,
        max_overflow=3,
        pool_timeout=seconds,
    )

    @sa.event.listens_for(engine, 'do_connect')
    def connect(_dialect: object, _record: object, arguments: list[Any], options: dict[str, Any]) -> TimedConnection:
        # A transaction pooler hands each transaction any of its connections, so a prepared statement would be lost.
        connection = TimedConnection.connect(*arguments, **options, prepare_threshold=None)
        connection.seconds = seconds
        return connection

    return engine


def lock_for_migration(connection: sa.Connection, seconds: int) -> None:
    """Wait for any other instance that is migrating, and allow each statement so many seconds."""
    driver = connection.connection.driver_connection
    assert isinstance(driver, TimedConnection)
    driver.seconds = seconds
    connection.exec_driver_sql('SET LOCAL statement_timeout = 0')
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(0x8F01D)))  # any number that all instances share
