"""Reading the finished tries at a player's challenges, and the tallies that they add up to."""

import math
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from engine.challenges.store import ANSWERS, challenges
from engine.players.hidden_name_store import shown_name
from engine.players.name_store import names
from engine.store.database import Database

_IS_NEW = ANSWERS.c.finished > ANSWERS.c.answers_seen
_HAS_NEW = sa.select(ANSWERS.c.id).where(ANSWERS.c.sender == sa.bindparam('sender'), _IS_NEW).limit(1)


class Try(NamedTuple):
    """A friend's finished run against a challenge. A run that has been pruned is None."""

    player: str
    name: str
    run: str | None
    score: int
    shared_run: str | None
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
        query = sa.select(
            ANSWERS.c.player,
            shown_name(ANSWERS.c.player, names.c.name),
            sa.case((ANSWERS.c.has_run, ANSWERS.c.id)),
            *ANSWERS.c['score', 'shared_run', 'to_beat', 'finished'],
            _IS_NEW,
        ).select_from(ANSWERS.outerjoin(names, names.c.player == ANSWERS.c.player))
        query = query.where(ANSWERS.c.sender == sender).order_by(ANSWERS.c.finished.desc(), ANSWERS.c.id)
        with self._database.read() as connection:
            rows = connection.execute(query.offset(skip).limit(count))
            return [Try._make(row) for row in rows]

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
        score, to_beat = ANSWERS.c.score, ANSWERS.c.to_beat
        beaten, held = sa.func.count().filter(score > to_beat), sa.func.count().filter(score < to_beat)
        tallies: dict[str, Tally] = defaultdict(Tally)
        with self._database.read() as connection:
            for own, other, won, lost in (
                (ANSWERS.c.sender, ANSWERS.c.player, held, beaten),
                (ANSWERS.c.player, ANSWERS.c.sender, beaten, held),
            ):
                query = sa.select(other, won, lost).where(own == player, other.in_(friends))
                for friend, wins, losses in connection.execute(query.group_by(other)):
                    tallies[friend] = Tally(tallies[friend].won + wins, tallies[friend].lost + losses)
        return tallies
