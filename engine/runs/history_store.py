"""Reading a player's runs for their own page and their download. Each query walks an index, and stops early."""

from collections import defaultdict
from datetime import date
from itertools import accumulate
from typing import NamedTuple

import sqlalchemy as sa

from engine.blocks import Rules
from engine.journey.mode import JourneyMode
from engine.runs.store import IS_RANKED, moves, runs
from engine.store.database import Database

BATCH_RUNS = 50
ERASED_RUNS = 20  # fewer, since on SQLite every move waits while they are overwritten
BATCH_MOVES = 2000  # a longer run is a batch by itself

# One run for each player and day: a contender becomes attempt 0 only as it ends higher.
IS_FINISHED_DAILY = sa.and_(IS_RANKED, runs.c.ended)
sa.Index(
    'finished_dailies',
    *runs.c['player', 'day', 'score'],
    sqlite_where=IS_FINISHED_DAILY,
    postgresql_where=IS_FINISHED_DAILY,
)


class RunSummary(NamedTuple):
    """A run without its position, which a list has no need to parse or mend."""

    id: str
    series: str
    attempt: int
    contends: bool
    mode: str
    rules: Rules
    seed: str
    start: str | None
    day: date | None
    opens: float | None
    closes: float | None
    began: int
    takeover: str | None
    assisted: bool
    ended: bool
    played: int
    score: int
    best: int
    started: float
    updated: float


_SUMMARIES = sa.select(*runs.c[RunSummary._fields])
_HAS_MOVES = runs.c.played > runs.c.began
_IS_TRY = runs.c.mode == JourneyMode.name


class HistoryStore:
    """A player's runs, by when they were started."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def newest(self, player: str, skip: int, count: int) -> list[RunSummary]:
        """Those in which the player made a move. Tries at levels are short and many, so only the newest is listed."""
        played = _SUMMARIES.where(runs.c.player == player, _HAS_MOVES).order_by(runs.c.started.desc(), runs.c.id)
        newest_try = played.with_only_columns(runs.c.id).where(_IS_TRY).limit(1).correlate(None).scalar_subquery()
        query = played.where(~_IS_TRY | (runs.c.id == newest_try))
        with self._database.read() as connection:
            return [RunSummary(*row) for row in connection.execute(query.offset(skip).limit(count))]

    def count(self, player: str) -> int:
        with self._database.read() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(runs.c.player == player, _HAS_MOVES)) or 0

    def daily_scores(self, player: str) -> dict[date, int]:
        """The score of each finished ranked run, oldest first."""
        query = sa.select(runs.c.day, runs.c.score).where(runs.c.player == player, IS_FINISHED_DAILY)
        with self._database.read() as connection:
            return dict(connection.execute(query.order_by(runs.c.day)).all())

    def latest_dailies(self, player: str, count: int) -> list[tuple[date, int, str]]:
        """Day, score and id of the last few finished ranked runs, newest first."""
        query = sa.select(runs.c.day, runs.c.score, runs.c.id).where(runs.c.player == player, IS_FINISHED_DAILY)
        with self._database.read() as connection:
            rows = connection.execute(query.order_by(runs.c.day.desc()).limit(count))
            return [(row.day, row.score, row.id) for row in rows]

    def batch(self, player: str, after: RunSummary | None) -> list[tuple[RunSummary, list[tuple[int, int, int]]]]:
        """The next few runs with their moves, oldest first."""
        played = defaultdict(list)
        with self._database.read() as connection:
            batch = _batch(connection, player, after, BATCH_RUNS)
            query = moves.select().where(moves.c.run.in_([run.id for run in batch]))
            for run_id, _, slot, row, col in connection.execute(query.order_by(moves.c.run, moves.c.number)).all():
                played[run_id].append((slot, row, col))
        return [(run, played[run.id][: run.played]) for run in batch]


def erase_batch(connection: sa.Connection, player: str) -> bool:
    """Delete the oldest few runs. False once there are none."""
    ids = [run.id for run in _batch(connection, player, None, ERASED_RUNS)]
    connection.execute(runs.delete().where(runs.c.id.in_(ids)))
    return bool(ids)


def _batch(connection: sa.Connection, player: str, after: RunSummary | None, count: int) -> list[RunSummary]:
    query = _SUMMARIES.where(runs.c.player == player).order_by(runs.c.started, runs.c.id).limit(count)
    if after:
        query = query.where(runs.c.started >= after.started, (runs.c.started > after.started) | (runs.c.id > after.id))
    found = [RunSummary(*row) for row in connection.execute(query)]
    fitting = sum(total <= BATCH_MOVES for total in accumulate(run.played for run in found))
    return found[: max(fitting, 1)]
