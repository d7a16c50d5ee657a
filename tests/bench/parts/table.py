"""The daily table with 10,000 and 100,000 entries in a day. The baseline counts and groups the entries themselves."""

import random
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median

import sqlalchemy as sa

from engine.calendar import Calendar
from engine.leaderboard.store import EntryStore, entries, tallies
from engine.services import Services
from engine.store.database import Database
from tests.bench.rig import report
from tests.support.hosts import postgres


def milliseconds(action):
    def once():
        start = time.perf_counter()
        action()
        return 1000 * (time.perf_counter() - start)

    return median(once() for _ in range(21))


def measure(name, url, size):
    dice = random.Random(size)
    scores = [int(dice.lognormvariate(6.3, 0.9)) for _ in range(size)]
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Database.open(url, Path(folder), wait_seconds=120)) as database,  # filling it is one long statement
    ):
        services = Services(database, Calendar())
        day, late = services.calendar.today(), count()
        with database.write() as connection:
            rows = [
                {'player': str(n), 'run': str(n), 'name': f'P{n}', 'score': score} for n, score in enumerate(scores)
            ]
            connection.execute(entries.insert().values(day=day, removed=False), rows)
            connection.execute(
                tallies.insert().values(day=day), [{'score': s, 'entries': n} for s, n in Counter(scores).items()]
            )
            connection.exec_driver_sql('ANALYZE')

        def read():
            standings = services.daily.standings(day)
            return standings.place(scores[0]), standings.histogram

        def read_plainly():
            listed, bar = (
                sa.select(sa.func.count()).select_from(entries).filter_by(day=day, removed=False),
                entries.c.score // 500,
            )
            EntryStore(database).top(day, 10)
            with database.read() as connection:
                higher = connection.scalar(listed.where(entries.c.score > scores[0]))
                return (higher + 1, sum(connection.scalars(listed.group_by(bar)))), None

        assert read()[0] == read_plainly()[0]
        shared = services.daily.standings(day)
        figures = {
            'read': read,
            'each further viewer': lambda: (shared.place(scores[0]), shared.histogram),
            'post': lambda: EntryStore(database).add(day, f'late{next(late)}', 'run', 'Late', 500),
            'baseline, each viewer': read_plainly,
        }
        report(
            f'{name}, {size:,} entries',
            '; '.join(f'{what} {milliseconds(action):.3g} ms' for what, action in figures.items()),
        )


def main():
    for size in (10_000, 100_000):
        measure('SQLite', None, size)
    if not postgres.programs():
        report('PostgreSQL', 'left out: it is not installed')
        return
    with postgres.Cluster() as cluster:
        for size in (10_000, 100_000):
            measure('PostgreSQL', cluster.new_database(), size)
