"""Retiring the secret that the store keeps for signing cookies. Every backup holds it."""

from typing import NamedTuple

import sqlalchemy as sa

from engine.runs.store import runs
from engine.store.database import Database
from engine.store.schema import COOKIE_SECRET, SECRET_GIVEN_AT, settings


class Replacement(NamedTuple):
    """How far `EIGHTFOLD_SECRET` has taken the place of the stored secret."""

    since: float
    players_back: int
    """Those who have played since then."""
    players_away: int


class StoredSecret:
    def __init__(self, database: Database) -> None:
        self._database = database

    def replaced_at(self) -> float | None:
        """When a server first signed with `EIGHTFOLD_SECRET`, if any has."""
        with self._database.read() as connection:
            moment = connection.scalar(sa.select(settings.c.value).filter_by(name=SECRET_GIVEN_AT))
        return None if moment is None else float(moment)

    def replacement(self) -> Replacement | None:
        """None while servers sign with the stored secret."""
        if (since := self.replaced_at()) is None:
            return None
        last = sa.select(sa.func.max(runs.c.updated).label('played')).group_by(runs.c.player).subquery()
        with self._database.read() as connection:
            counts = sa.select(sa.func.count(), sa.func.count().filter(last.c.played >= since)).select_from(last)
            players, back = connection.execute(counts).one()
        return Replacement(since, back, players - back)

    def retire(self) -> None:
        with self._database.write() as connection:
            connection.execute(settings.delete().filter_by(name=COOKIE_SECRET))
