"""The names that other pages show beside a run. Each query finds none unless this viewer is shown it there."""

from datetime import date

import sqlalchemy as sa

from engine.runs import ChallengeMode
from engine.store.challenges import ANSWERS, ChallengeStore
from engine.store.database import Database
from engine.store.entries import entries
from engine.store.groups import members
from engine.store.hidden_names import shown_name
from engine.store.names import names
from engine.store.runs import runs

_NAME = sa.select(shown_name(names.c.player, names.c.name))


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
