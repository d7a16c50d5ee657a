"""The table through which instances hear of each other's changes. Poolers lose `LISTEN`, so it is polled."""

import secrets
from collections.abc import Collection

import sqlalchemy as sa

from engine.store.database import Database
from engine.store.schema import metadata

KEPT_SECONDS = 30

news = sa.Table(
    'news',
    metadata,
    sa.Column('instance', sa.Text, primary_key=True),
    # Each instance counts its own rows. One shared sequence would commit out of order, and a reader would skip some.
    sa.Column('number', sa.BigInteger, primary_key=True),
    sa.Column('topics', sa.JSON, nullable=False),
    sa.Column('sent', sa.Double, nullable=False),
)

_SEND = news.insert()
_NEWEST = (
    sa.select(news.c.instance, sa.func.max(news.c.number))
    .where(news.c.instance != sa.bindparam('own'))
    .group_by(news.c.instance)
)
_SINCE = sa.select(news.c.topics).where(
    news.c.instance == sa.bindparam('instance'), news.c.number > sa.bindparam('seen')
)


class NewsStore:
    """One instance's end of the table. Only one thread at a time may use it."""

    def __init__(self, database: Database) -> None:
        self.is_on_one_machine = database.is_sqlite
        self._database = database
        self._instance = secrets.token_hex(8)
        self._sent = 0
        self._swept = 0.0
        self._seen: dict[str, int] = {}

    def send(self, topics: Collection[str], now: float) -> None:
        self._sent += 1
        with self._database.write() as connection:
            row = {'instance': self._instance, 'number': self._sent, 'topics': list(topics), 'sent': now}
            connection.execute(_SEND, row)
            # By count too, so that the table has a bound whatever the clock does.
            if now - self._swept > KEPT_SECONDS or self._sent % 200 == 0:
                own_old = (news.c.instance == self._instance) & (news.c.number < self._sent - 200)
                connection.execute(news.delete().where(own_old | (news.c.sent < now - KEPT_SECONDS)))
                self._swept = now

    def receive(self) -> set[str]:
        """The topics that other instances have sent since the last call."""
        topics: set[str] = set()
        with self._database.read() as connection:
            newest = {row[0]: row[1] for row in connection.execute(_NEWEST, {'own': self._instance})}
            for instance, number in newest.items():
                seen = self._seen.get(instance, 0)
                if number > seen:
                    topics.update(*connection.scalars(_SINCE, {'instance': instance, 'seen': seen}))
        self._seen = newest
        return topics
