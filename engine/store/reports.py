"""Players' reports of names on the leaderboard."""

from datetime import UTC, date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from engine.store.database import Database
from engine.store.entries import entries
from engine.store.schema import metadata

reports = sa.Table(
    'reports',
    metadata,
    sa.Column('entry', sa.Integer, sa.ForeignKey('entries.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('player', sa.Text, primary_key=True),
    sa.Column('made', sa.Double, nullable=False),
    sa.Index('reports_by_player', 'player', 'made'),
)


class Reported(NamedTuple):
    """An entry whose name is still on show, and how many have reported it."""

    id: int
    day: date
    name: str
    score: int
    reports: int


class ReportStore:
    """A player reports an entry once."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, entry: int, player: str, now: float) -> None:
        """Raises `ConflictError` if the player has reported it, or it is gone."""
        with self._database.write() as connection:
            connection.execute(reports.insert().values(entry=entry, player=player, made=now))

    def made_since(self, player: str, moment: float) -> int:
        return self._count(reports.c.player == player, reports.c.made >= moment)

    def of_entry(self, entry: int) -> int:
        return self._count(reports.c.entry == entry)

    def reported(self, limit: int, day: date | None = None) -> list[Reported]:
        """The latest days first, and within a day the most reported."""
        columns, count = entries.c['id', 'day', 'name', 'score'], sa.func.count()
        query = sa.select(*columns, count).join(reports).where(entries.c.name != '').group_by(*columns)
        query = query.where(entries.c.day == day) if day else query
        with self._database.read() as connection:
            return [
                Reported._make(row)
                for row in connection.execute(query.order_by(entries.c.day.desc(), count.desc()).limit(limit))
            ]

    def _count(self, *conditions: sa.ColumnElement[bool]) -> int:
        with self._database.read() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(*conditions)) or 0


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    made = connection.scalars(sa.select(reports.c.made).filter_by(player=player).order_by(reports.c.made))
    return {'reports_made': [datetime.fromtimestamp(moment, UTC).isoformat(timespec='seconds') for moment in made]}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(reports.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    both = sa.select(reports.c.entry).filter_by(player=kept).correlate(None)
    connection.execute(reports.delete().where(reports.c.player == absorbed, reports.c.entry.in_(both)))
    connection.execute(reports.update().filter_by(player=absorbed).values(player=kept))
