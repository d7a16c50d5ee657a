"""The accuracy of each run that its own player has reviewed, and the names that a review may show."""

from datetime import UTC, date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from engine.challenges.mode import ChallengeMode
from engine.challenges.store import ANSWERS, ChallengeStore
from engine.groups.store import members
from engine.leaderboard.store import entries
from engine.players.hidden_name_store import shown_name
from engine.players.name_store import names
from engine.runs.store import runs
from engine.store.database import Database
from engine.store.schema import metadata

reviews = sa.Table(
    'reviews',
    metadata,
    sa.Column('run', sa.Text, sa.ForeignKey('runs.id', ondelete='CASCADE'), primary_key=True),
    sa.Column('player', sa.Text, nullable=False),
    sa.Column('accuracy', sa.Double, nullable=False),
    sa.Column('reviewed', sa.Double, nullable=False),
    sa.Index('reviews_by_time', 'player', 'reviewed'),
)


_NAME = sa.select(shown_name(names.c.player, names.c.name))


class Reviewed(NamedTuple):
    """A run's accuracy, from 0 to 1, and when its player first saw it."""

    run_id: str
    accuracy: float
    reviewed_at: datetime


class ReviewStore:
    """Keeps one accuracy a run."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, player: str, run_id: str, accuracy: float, now: float) -> None:
        """Raises `ConflictError` if the run has been deleted."""
        insert = self._database.upsert(reviews).values(run=run_id, player=player, accuracy=accuracy, reviewed=now)
        with self._database.write() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=['run'], set_={'accuracy': accuracy}))

    def latest(self, player: str, limit: int) -> list[Reviewed]:
        """The player's last so many, oldest first."""
        query = reviews.select().filter_by(player=player).order_by(reviews.c.reviewed.desc()).limit(limit)
        with self._database.read() as connection:
            rows = connection.execute(query).all()
        return [Reviewed(row.run, row.accuracy, datetime.fromtimestamp(row.reviewed, UTC)) for row in reversed(rows)]


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    query = sa.select(reviews.c.run, reviews.c.accuracy).filter_by(player=player).order_by(reviews.c.reviewed)
    return {'reviews': [row._asdict() for row in connection.execute(query)]}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(reviews.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    connection.execute(reviews.update().filter_by(player=absorbed).values(player=kept))


class BylineStore:
    """A name that is missing or hidden is empty."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of_fellow_member(self, viewer: str, player: str) -> str:
        viewers = members.alias()
        shared = sa.select(members).join(viewers, viewers.c.group_id == members.c.group_id)
        shared = shared.where(members.c.player == player, viewers.c.player == viewer)
        return self._first(_NAME.where(names.c.player == player, shared.exists()))

    def of_entry(self, player: str, day: date, run: str) -> str:
        posted = entries.c.player == player, entries.c.day == day, entries.c.run == run, ~entries.c.removed
        return self._first(sa.select(shown_name(entries.c.player, entries.c.name)).where(*posted))

    def of_challenger(self, viewer: str, run: str) -> str:
        challenge = ChallengeStore(self._database).of_run(run)
        if challenge is None:
            return ''
        tried = sa.select(runs.c.id).filter_by(player=viewer, series=ChallengeMode(challenge.code).series)
        return challenge.name if self._first(tried) else ''

    def of_answerer(self, viewer: str, run: str) -> str:
        answered = _NAME.join_from(names, ANSWERS, ANSWERS.c.player == names.c.player)
        return self._first(answered.where(ANSWERS.c.sender == viewer, ANSWERS.c.id == run))

    def _first(self, query: sa.Select[str]) -> str:
        with self._database.read() as connection:
            return connection.scalar(query.limit(1)) or ''
