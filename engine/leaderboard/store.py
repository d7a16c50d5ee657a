"""Entries on the daily leaderboard, and the tally of their scores."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from engine.players import hidden_name_store
from engine.store.database import Database
from engine.store.schema import metadata

entries = sa.Table(
    'entries',
    metadata,
    sa.Column('id', sa.Integer, primary_key=True),
    sa.Column('day', sa.Date, nullable=False),
    sa.Column('player', sa.Text, nullable=False),
    sa.Column('run', sa.Text, nullable=False),  # no foreign key: an entry outlives a pruned run
    sa.Column('name', sa.Text, nullable=False),
    sa.Column('score', sa.BigInteger, nullable=False),
    sa.Column('removed', sa.Boolean, nullable=False),  # the row stays, so that it cannot be posted again
    # Posting always writes 0. Linking two players who both posted keeps both entries, and numbers the other from 1.
    sa.Column('extra', sa.Integer, nullable=False, server_default='0'),
    sa.UniqueConstraint('player', 'day', 'extra', name='one_entry_a_day'),
    sa.Index('entries_by_score', 'day', 'score'),
)
CAN_BE_PUT_BACK = sa.text("removed AND name != ''")  # an entry that was removed for good has lost its name
sa.Index('hidden_entries', entries.c.id, sqlite_where=CAN_BE_PUT_BACK, postgresql_where=CAN_BE_PUT_BACK)

# How many entries have each score. Ranks and the histogram come from here, so they never scan a day's entries.
tallies = sa.Table(
    'tallies',
    metadata,
    sa.Column('day', sa.Date, primary_key=True),
    sa.Column('score', sa.BigInteger, primary_key=True),
    sa.Column('entries', sa.Integer, nullable=False),
    sqlite_with_rowid=False,
)


class LeaderboardEntry(NamedTuple):
    """A line of the leaderboard. It leaves out the player, so no page can leak one."""

    id: int
    day: date
    run: str
    name: str
    score: int
    removed: bool


SHOWN_NAME = hidden_name_store.shown_name(entries.c.player, entries.c.name).label('name')
_ENTRIES = sa.select(*entries.c['id', 'day', 'run'], SHOWN_NAME, *entries.c['score', 'removed'])


class EntryStore:
    """Writes entries together with their tallies, and reads both."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, day: date, player: str, run: str, name: str, score: int) -> None:
        """Raises `ConflictError` if the player already has an entry that day. A hidden name posts nothing."""
        tally = self._database.upsert(tallies).values(day=day, score=score, entries=1)
        with self._database.write() as connection:
            if hidden_name_store.is_refused(connection, player, name):
                return
            entry = {'day': day, 'player': player, 'run': run, 'name': name, 'score': score, 'removed': False}
            connection.execute(entries.insert(), entry)
            connection.execute(
                tally.on_conflict_do_update(index_elements=['day', 'score'], set_={'entries': tallies.c.entries + 1})
            )

    def remove(self, entry_id: int) -> LeaderboardEntry | None:
        """Take an entry off for good, and hide its name everywhere. Returns it as it was, or None if there is none."""
        listed = (entries.c.id == entry_id) & ~entries.c.removed
        with self._database.write() as connection:
            if not (row := connection.execute(entries.select().where(listed)).first()):
                return None
            if not connection.execute(entries.update().where(listed).values(removed=True, name='')).rowcount:
                return None
            hidden_name_store.hide(connection, row.player, row.name, f'entry {entry_id}')
            tally = tallies.update().filter_by(day=row.day, score=row.score)
            connection.execute(tally.values(entries=tallies.c.entries - 1))
        return LeaderboardEntry(row.id, row.day, row.run, row.name, row.score, row.removed)

    def of_player(self, player: str, day: date) -> LeaderboardEntry | None:
        return next(iter(self._all(_ENTRIES.filter_by(player=player, day=day, extra=0))), None)

    def top(self, day: date, count: int, *, at_most: int | None = None, skip: int = 0) -> list[LeaderboardEntry]:
        """The highest scores; among equals, the first posted. `at_most` starts further down, at no extra cost."""
        listed = _ENTRIES.filter_by(day=day, removed=False)
        if at_most is not None:
            listed = listed.where(entries.c.score <= at_most)
        return self._all(listed.order_by(entries.c.score.desc(), entries.c.id).offset(skip).limit(count))

    def tally(self, day: date) -> list[tuple[int, int]]:
        """Each score of a day and how many entries have it, lowest first."""
        query = sa.select(tallies.c.score, tallies.c.entries).where(tallies.c.day == day, tallies.c.entries > 0)
        with self._database.read() as connection:
            return [(score, count) for score, count in connection.execute(query.order_by(tallies.c.score)).all()]

    def _all(self, query: sa.Executable) -> list[LeaderboardEntry]:
        with self._database.read() as connection:
            return [LeaderboardEntry(*row) for row in connection.execute(query)]


def player_of(connection: sa.Connection, entry_id: int) -> str | None:
    player: str | None = connection.scalar(sa.select(entries.c.player).filter_by(id=entry_id))
    return player
