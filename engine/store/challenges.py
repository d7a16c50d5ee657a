"""Runs that their players have shared as challenges."""

import sqlalchemy as sa

from engine.runs.challenge import Challenge
from engine.store.database import Database
from engine.store.runs import runs
from engine.store.schema import metadata

challenges = sa.Table(
    'challenges',
    metadata,
    sa.Column('code', sa.Text, primary_key=True),
    sa.Column('run', sa.Text, sa.ForeignKey('runs.id', ondelete='CASCADE'), nullable=False),
    sa.Column('name', sa.Text, nullable=False),
    sa.Column('scores', sa.JSON, nullable=False),
    # The run's player. It is here too, so that every page can ask for new answers without walking their runs.
    sa.Column('sender', sa.Text),
    # Tries that ended up to this moment are not shown. Their players were not told that the sender would see them.
    sa.Column('answers_from', sa.Double, nullable=False, server_default='0'),
    sa.Column('answers_seen', sa.Double, nullable=False, server_default='0'),
    sa.UniqueConstraint('run', name='one_challenge_a_run'),
    sa.Index('challenges_by_sender', 'sender'),
)

_CHALLENGES = sa.select(
    *challenges.c['code', 'run', 'name', 'scores'], runs.c.rules, runs.c.seed, runs.c.assisted
).join(runs)


class ChallengeStore:
    """A run has at most one challenge, which is deleted with it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, code: str, run: str, sender: str, name: str, scores: list[int]) -> None:
        """Does nothing if the run has a challenge already."""
        challenge = self._database.upsert(challenges).values(
            code=code, run=run, sender=sender, name=name, scores=scores
        )
        with self._database.write() as connection:
            connection.execute(challenge.on_conflict_do_nothing())

    def rename(self, run: str, name: str) -> None:
        with self._database.write() as connection:
            connection.execute(challenges.update().filter_by(run=run).values(name=name))

    def get(self, code: str) -> Challenge | None:
        return self._first(challenges.c.code == code)

    def of_run(self, run: str) -> Challenge | None:
        return self._first(challenges.c.run == run)

    def _first(self, condition: sa.ColumnElement[bool]) -> Challenge | None:
        with self._database.read() as connection:
            row = connection.execute(_CHALLENGES.where(condition)).mappings().first()
        return Challenge(**row) if row else None


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    shared = sa.select(challenges.c.code, challenges.c.run, challenges.c.name).join(runs).where(runs.c.player == player)
    return {'challenges': [row._asdict() for row in connection.execute(shared)]}


def erase_player(connection: sa.Connection, player: str) -> None:
    theirs = sa.select(runs.c.id).filter_by(player=player)
    connection.execute(challenges.delete().where(challenges.c.run.in_(theirs)))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    connection.execute(challenges.update().filter_by(sender=absorbed).values(sender=kept))
