"""Stores as earlier releases left them, and writes as release 1 makes them."""

import json
from contextlib import closing, contextmanager
from datetime import date

import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory

from engine.store.database import Database, _parse
from engine.store.migrating import LAST_IN_ALEMBIC_VERSION, MIGRATIONS, VERSION_TABLE
from tests.support.games import DATA


@contextmanager
def unmigrated(url):
    """A transaction on a database, which is not migrated first."""
    with closing(Database(_parse(url), wait_seconds=30)) as database, database.write() as connection:
        yield connection


def build_as_released(url, migration):
    """Run every migration up to one, and note it where the release that ended with it did."""
    scripts = ScriptDirectory(str(MIGRATIONS))
    with unmigrated(url) as connection:
        table = 'alembic_version' if migration <= LAST_IN_ALEMBIC_VERSION else VERSION_TABLE
        context = MigrationContext.configure(connection, opts={'version_table': table})
        with Operations.context(context):
            for script in reversed(list(scripts.walk_revisions('base', migration))):
                script.module.upgrade()
        context.stamp(scripts, migration)


def restore(url, file, migration):
    """Each `store-v*.json` holds rows as a release wrote them. Never regenerate one: add another beside it."""
    build_as_released(url, migration)
    with unmigrated(url) as connection:
        for name, rows in json.loads((DATA / file).read_text('utf-8')).items():
            table = sa.Table(name, sa.MetaData(), autoload_with=connection)
            days = [column.name for column in table.c if isinstance(column.type, sa.Date)]
            rows = [row | {day: date.fromisoformat(row[day]) for day in days if row[day]} for row in rows]
            if name in {'entries', 'operator_log'}:  # so that PostgreSQL's counter moves on, as it did for that release
                rows = [{key: row[key] for key in row if key != 'id'} for row in rows]
            connection.execute(table.insert(), rows)


def play_as_release_1(url, run, moves, now):
    """Write each move with only the columns that release 1 knows. Returns the position that they lead to."""
    game, is_stored = run.game, run.stored
    for move in moves:
        game = game.play(move)
        state = {'assisted': False, 'ended': game.over, 'played': game.played, 'score': game.score}
        state |= {'position': game.model_dump_json(), 'updated': now}
        fixed = {'id': run.id, 'player': run.player, 'series': run.mode.series, 'attempt': 0, 'mode': run.mode.name}
        fixed |= {'began': 0, 'rules': game.rules, 'seed': game.seed}
        played = {'run': run.id, 'number': game.played - 1, **move._asdict()}
        runs = sa.table('runs', *map(sa.column, fixed | state))
        with unmigrated(url) as connection:
            advance = runs.update().filter_by(id=run.id).values(state)
            connection.execute(advance if is_stored else runs.insert().values(fixed | state))
            connection.execute(sa.table('moves', *map(sa.column, played)).insert().values(played))
        is_stored = True
    return game
