"""Entries in the daily table."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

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
    sa.UniqueConstraint('player', 'day', name='one_entry_a_day'),
    sa.Index('entries_by_score', 'day', 'score'),
)

# How many entries have each score. Ranks and the histogram come from here, so they never scan a day's entries.
tallies = sa.Table(
    'tallies',
    metadata,
    sa.Column('day', sa.Date, primary_key=True),
    sa.Column('score', sa.BigInteger, primary_key=True),
    sa.Column('entries', sa.Integer, nullable=False),
    sqlite_with_rowid=False,
)


class Entry(NamedTuple):
    """A line of the table. It leaves out the player, so no page can leak one."""

    id: int
    day: date
    run: str
    name: str
    score: int
    removed: bool


_ENTRIES = sa.select(*(entries.c[field] for field in Entry._fields))


class EntryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, day: date, player: str, run: str, name: str, score: int) -> None:
        """Raises `ConflictError` if the player already has an entry that day."""
        tally = self._database.upsert(tallies).values(day=day, score=score, entries=1)
        with self._database.write() as connection:
            entry = {'day': day, 'player': player, 'run': run, 'name': name, 'score': score, 'removed': False}
            connection.execute(entries.insert(), entry)
            connection.execute(
                tally.on_conflict_do_update(index_elements=['day', 'score'], set_={'entries': tallies.c.entries + 1})
            )

    def remove(self, entry_id: int) -> Entry | None:
        """Take an entry off the table and erase its name. Returns it as it was, or None if there is none."""
        listed = (entries.c.id == entry_id) & ~entries.c.removed
        with self._database.write() as connection:
            row = connection.execute(_ENTRIES.where(listed)).first()
            if not row or not connection.execute(entries.update().where(listed).values(removed=True, name='')).rowcount:
                return None
            tally = tallies.update().filter_by(day=row.day, score=row.score)
            connection.execute(tally.values(entries=tallies.c.entries - 1))
        return Entry(*row)

    def of_player(self, player: str, day: date) -> Entry | None:
        return next(iter(self._all(_ENTRIES.filter_by(player=player, day=day))), None)

    def last_name(self, player: str) -> str:
        latest = self._all(_ENTRIES.filter_by(player=player, removed=False).order_by(entries.c.day.desc()).limit(1))
        return latest[0].name if latest else ''

    def top(self, day: date, count: int) -> list[Entry]:
        """The highest scores; among equals, the first posted."""
        listed = _ENTRIES.filter_by(day=day, removed=False)
        return self._all(listed.order_by(entries.c.score.desc(), entries.c.id).limit(count))

    def tally(self, day: date) -> list[tuple[int, int]]:
        """Each score of a day and how many entries have it, lowest first."""
        query = sa.select(tallies.c.score, tallies.c.entries).where(tallies.c.day == day, tallies.c.entries > 0)
        with self._database.read() as connection:
            return [(score, count) for score, count in connection.execute(query.order_by(tallies.c.score)).all()]

    def _all(self, query: sa.Executable) -> list[Entry]:
        with self._database.read() as connection:
            return [Entry(*row) for row in connection.execute(query)]
