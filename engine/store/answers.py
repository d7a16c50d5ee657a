"""The finished tries at a player's challenges. They are read from `runs`, so no move writes anything for them."""

import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from engine.runs import ChallengeMode
from engine.store.challenges import challenges
from engine.store.database import Database
from engine.store.devices import retired_players
from engine.store.names import names
from engine.store.runs import runs

_IS_FINISHED_TRY = sa.and_(runs.c.mode == sa.literal_column(f"'{ChallengeMode.name}'"), runs.c.ended)
sa.Index(
    'finished_tries', *runs.c['series', 'updated'], sqlite_where=_IS_FINISHED_TRY, postgresql_where=_IS_FINISHED_TRY
)
_SHARED = runs.alias('shared')
_TRIES = challenges.join(_SHARED, _SHARED.c.id == challenges.c.run).join(
    runs,
    sa.and_(
        runs.c.series == sa.literal(ChallengeMode('').series) + challenges.c.code,
        _IS_FINISHED_TRY,
        runs.c.updated > challenges.c.answers_from,
        runs.c.player != challenges.c.sender,
        runs.c.played > 0,
    ),
)
_IS_NEW = runs.c.updated > challenges.c.answers_seen
_HAS_NEW = (
    sa.select(runs.c.id).select_from(_TRIES).where(challenges.c.sender == sa.bindparam('sender'), _IS_NEW).limit(1)
)


class Try(NamedTuple):
    """A friend's finished run against a challenge."""

    player: str
    name: str | None
    run: str
    score: int
    shared_run: str
    to_beat: int
    finished: float
    is_new: bool


class Tally(NamedTuple):
    """How a player stands against one friend, over every try at either's challenges."""

    won: int = 0
    lost: int = 0


class AnswerStore:
    """Every query starts from one sender's challenges."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def has_new(self, sender: str) -> bool:
        with self._database.read() as connection:
            return connection.scalar(_HAS_NEW, {'sender': sender}) is not None

    def newest(self, sender: str, skip: int, count: int) -> list[Try]:
        """A deleted player's runs take a while to go, and are left out meanwhile."""
        columns = runs.c.player, names.c.name, runs.c.id, runs.c.score, _SHARED.c.id, _SHARED.c.score, runs.c.updated
        query = sa.select(*columns, _IS_NEW).select_from(_TRIES.outerjoin(names, names.c.player == runs.c.player))
        query = query.where(challenges.c.sender == sender, ~sa.exists().where(retired_players.c.id == runs.c.player))
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(runs.c.updated.desc(), runs.c.id).offset(skip).limit(count))
            return [Try(*row) for row in rows]

    def mark_seen(self, sender: str, moment: float) -> None:
        with self._database.write() as connection:
            unseen = challenges.update().where(challenges.c.sender == sender, challenges.c.answers_seen < moment)
            connection.execute(unseen.values(answers_seen=moment))

    def mark_unseen(self, code: str, finished: float) -> None:
        """Make sure that a try is new. Its sender may have last looked while the clock was ahead of where it is now."""
        seen_later = challenges.update().where(challenges.c.code == code, challenges.c.answers_seen > finished)
        with self._database.write() as connection:
            connection.execute(seen_later.values(answers_seen=math.nextafter(finished, 0)))

    def sender_of(self, code: str) -> str | None:
        with self._database.read() as connection:
            sender: str | None = connection.scalar(sa.select(challenges.c.sender).filter_by(code=code))
        return sender

    def tallies(self, player: str, friends: Collection[str]) -> dict[str, Tally]:
        beaten, held = (
            sa.func.count().filter(test) for test in (runs.c.score > _SHARED.c.score, runs.c.score < _SHARED.c.score)
        )
        tallies: dict[str, Tally] = defaultdict(Tally)
        with self._database.read() as connection:
            for own, other, won, lost in (
                (challenges.c.sender, runs.c.player, held, beaten),
                (runs.c.player, challenges.c.sender, beaten, held),
            ):
                query = sa.select(other, won, lost).select_from(_TRIES).where(own == player, other.in_(friends))
                for friend, wins, losses in connection.execute(query.group_by(other)):
                    tallies[friend] = Tally(tallies[friend].won + wins, tallies[friend].lost + losses)
        return tallies
