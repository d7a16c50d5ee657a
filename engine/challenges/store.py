"""Runs that their players have shared as challenges, and the results of the tries at them.

A try's result is in `runs` from the commit of its last move, and the transaction that prunes the run moves it to
`pruned_tries`. So it is always in exactly one of them, and no move writes anything more.
"""

from collections.abc import Iterable
from datetime import date
from typing import Any

import sqlalchemy as sa

from engine.challenges.mode import Challenge, ChallengeMode
from engine.players.device_store import retired_players
from engine.players.hidden_name_store import shown_name
from engine.players.name_store import names
from engine.runs.store import runs
from engine.store.database import Database
from engine.store.schema import metadata

challenges = sa.Table(
    'challenges',
    metadata,
    sa.Column('code', sa.Text, primary_key=True),
    sa.Column('run', sa.Text, sa.ForeignKey('runs.id', ondelete='SET NULL')),  # null once it is pruned
    sa.Column('name', sa.Text, nullable=False),  # shown only while the sender has no row in `names`
    sa.Column('scores', sa.JSON, nullable=False),
    sa.Column('sender', sa.Text),
    # Tries that ended up to this moment are not shown. Their players were not told that the sender would see them.
    sa.Column('answers_from', sa.Double, nullable=False, server_default='0'),
    sa.Column('answers_seen', sa.Double, nullable=False, server_default='0'),
    sa.Column('to_beat', sa.BigInteger, nullable=False, server_default='0'),
    sa.Column('is_nameless', sa.Boolean, nullable=False, server_default=sa.false()),  # the sender took their name off
    sa.UniqueConstraint('run', name='one_challenge_a_run'),
    sa.Index('challenges_by_sender', 'sender'),
)

pruned_tries = sa.Table(
    'pruned_tries',
    metadata,
    sa.Column('id', sa.Text, primary_key=True),  # the id of the pruned run
    sa.Column('code', sa.Text, sa.ForeignKey('challenges.code', ondelete='CASCADE'), nullable=False),
    sa.Column('player', sa.Text, nullable=False),
    sa.Column('score', sa.BigInteger, nullable=False),
    sa.Column('finished', sa.Double, nullable=False),
    sa.Index('pruned_tries_by_challenge', 'code', 'finished'),
    sa.Index('pruned_tries_by_player', 'player'),
)

_IS_TRY = runs.c.mode == sa.literal_column(f"'{ChallengeMode.name}'")
_IS_FINISHED_TRY = sa.and_(_IS_TRY, runs.c.ended)
sa.Index('tries', runs.c.series, sqlite_where=_IS_TRY, postgresql_where=_IS_TRY)
sa.Index(
    'finished_tries', *runs.c['series', 'updated'], sqlite_where=_IS_FINISHED_TRY, postgresql_where=_IS_FINISHED_TRY
)
_SERIES_PREFIX = ChallengeMode('').series
_IS_AT_CHALLENGE = runs.c.series == sa.literal(_SERIES_PREFIX) + challenges.c.code

_OF_CHALLENGE = *challenges.c['code', 'sender', 'to_beat', 'answers_seen'], challenges.c.run.label('shared_run')
ANSWERS = sa.union_all(
    sa.select(
        *runs.c['id', 'player', 'score'], runs.c.updated.label('finished'), sa.true().label('has_run'), *_OF_CHALLENGE
    ).where(
        _IS_AT_CHALLENGE,
        _IS_FINISHED_TRY,
        runs.c.played > 0,
        runs.c.updated > challenges.c.answers_from,
        runs.c.player != challenges.c.sender,
        ~sa.exists().where(retired_players.c.id == runs.c.player),  # a deleted player's runs take a while to go
    ),
    sa.select(*pruned_tries.c['id', 'player', 'score', 'finished'], sa.false(), *_OF_CHALLENGE).where(
        pruned_tries.c.code == challenges.c.code, pruned_tries.c.player != challenges.c.sender
    ),
).subquery('answers')
"""Every finished try that its challenge's sender may see. Ask by `sender`, which is indexed."""

IS_FORGOTTEN = sa.and_(
    challenges.c.run.is_(None),
    ~sa.exists().where(_IS_AT_CHALLENGE, _IS_TRY),
    ~sa.exists().where(pruned_tries.c.code == challenges.c.code),
)
"""Its game is pruned, and it has no try, finished or under way."""

_NAMED = challenges.outerjoin(names, names.c.player == challenges.c.sender)
_NAME = sa.case((challenges.c.is_nameless, ''), else_=sa.func.coalesce(names.c.name, challenges.c.name))
_SHOWN = *challenges.c['code', 'run', 'scores'], shown_name(challenges.c.sender, _NAME).label('name')
_CHALLENGES = sa.select(*_SHOWN, *runs.c['rules', 'seed', 'assisted']).select_from(
    _NAMED.join(runs, runs.c.id == challenges.c.run)
)


class ChallengeStore:
    """A run has at most one challenge. Once the run is pruned, only those who have tried the challenge find it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, code: str, run: str, name: str, scores: list[int]) -> None:
        """Does nothing if the run has a challenge already."""
        with self._database.write() as connection:
            # Read in this transaction, since the run's player may just have been linked or deleted.
            owner = sa.select(runs.c.player).where(
                runs.c.id == run, ~sa.exists().where(retired_players.c.id == runs.c.player)
            )
            if sender := connection.scalar(owner):
                challenge = self._database.upsert(challenges).values(
                    code=code, run=run, sender=sender, name=name, scores=scores, to_beat=scores[-1]
                )
                connection.execute(challenge.on_conflict_do_nothing())

    def set_nameless(self, run: str, is_nameless: bool) -> None:
        with self._database.write() as connection:
            connection.execute(challenges.update().filter_by(run=run).values(name='', is_nameless=is_nameless))

    def get(self, code: str) -> Challenge | None:
        return self._first(_CHALLENGES.where(challenges.c.code == code))

    def of_run(self, run: str) -> Challenge | None:
        return self._first(_CHALLENGES.where(challenges.c.run == run))

    def tried_in(self, run: str, code: str) -> Challenge | None:
        """A pruned challenge, whose pieces are known from a try at it."""
        query = sa.select(*_SHOWN, *runs.c['rules', 'seed'], sa.false().label('assisted'))
        tried = _NAMED.join(runs, runs.c.id == run)
        return self._first(query.select_from(tried).where(challenges.c.code == code))

    def _first(self, query: sa.Executable) -> Challenge | None:
        with self._database.read() as connection:
            row = connection.execute(query).mappings().first()
        return Challenge(**row) if row else None


def keep_results(connection: sa.Connection, pruned: Iterable[sa.Row[*tuple[Any, ...]]]) -> None:
    """Call it in the transaction that deleted these rows of `runs`."""
    for run in pruned:
        if run.mode == ChallengeMode.name and run.ended and run.played:
            code = run.series.removeprefix(_SERIES_PREFIX)
            answered = sa.select(challenges.c.code).filter_by(code=code)
            if connection.scalar(
                answered.where(challenges.c.answers_from < run.updated, challenges.c.sender != run.player)
            ):
                result = {'id': run.id, 'code': code, 'player': run.player, 'score': run.score, 'finished': run.updated}
                connection.execute(pruned_tries.insert(), result)


def last_name_used(connection: sa.Connection, player: str) -> tuple[float, str] | None:
    signed = sa.select(runs.c.updated, challenges.c.name).join(challenges)
    signed = signed.where(challenges.c.sender == player, challenges.c.name != '').order_by(runs.c.updated.desc())
    row = connection.execute(signed.limit(1)).first()
    return (row.updated, row.name) if row else None


def rename_player(connection: sa.Connection, player: str, name: str, since: date) -> None:
    """Nothing changes: a challenge reads its sender's name from `names`."""


def export_player(connection: sa.Connection, player: str) -> dict[str, object]:
    """The tries at a player's challenges are given without who made them."""
    shared = sa.select(*challenges.c['code', 'run', 'to_beat'], _NAME.label('name')).select_from(_NAMED)
    received = sa.select(*ANSWERS.c['code', 'score', 'finished']).where(ANSWERS.c.sender == player)
    tried = sa.select(*pruned_tries.c['code', 'score', 'finished'], challenges.c.to_beat).join(challenges)
    parts: dict[str, sa.Executable] = {
        'challenges': shared.where(challenges.c.sender == player).order_by(challenges.c.code),
        'answers_to_challenges': received.order_by(ANSWERS.c.finished, ANSWERS.c.id),
        'tries_without_a_run': tried.where(pruned_tries.c.player == player).order_by(*pruned_tries.c['finished', 'id']),
    }
    return {key: [row._asdict() for row in connection.execute(query)] for key, query in parts.items()}


def erase_player(connection: sa.Connection, player: str) -> None:
    connection.execute(challenges.delete().filter_by(sender=player))
    connection.execute(pruned_tries.delete().filter_by(player=player))


def merge_players(connection: sa.Connection, kept: str, absorbed: str) -> None:
    connection.execute(challenges.update().filter_by(sender=absorbed).values(sender=kept))
    connection.execute(pruned_tries.update().filter_by(player=absorbed).values(player=kept))
