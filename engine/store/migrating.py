"""Bringing the tables up to date, in a database that other apps may be using too.

Alembic is imported only to migrate, since loading it is a seventh of a command's time.
"""

import importlib
import re
from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

from engine.errors import StoreError
from engine.store.schema import VERSION_TABLE as VERSION_TABLE
from engine.store.schema import metadata

if TYPE_CHECKING:
    from alembic.config import Config

ENGINE = Path(__file__).parents[1]
MIGRATIONS = Path(__file__).with_name('migrations')
# Releases up to this migration kept their version in `alembic_version`, as any other app that uses Alembic does.
LAST_IN_ALEMBIC_VERSION = '0007'
WRONG_TABLES = re.compile('already exists|duplicate column|no such (table|column|index)|does not exist')


def has_our_tables(connection: sa.Connection) -> bool:
    return {'runs', 'moves', 'tallies', 'puzzles'} <= set(sa.inspect(connection).get_table_names())


def newest_version() -> str:
    return max(file.name.partition('_')[0] for file in MIGRATIONS.glob('versions/[0-9]*.py'))


def stored_version(connection: sa.Connection, table: str = VERSION_TABLE) -> str | None:
    """None unless the table holds just one."""
    if not sa.inspect(connection).has_table(table):
        return None
    versions: list[str] = list(connection.scalars(sa.table(table, sa.column('version_num')).select()))
    return versions[0] if len(versions) == 1 else None


def check_columns(connection: sa.Connection) -> None:
    """Raise `StoreError` unless each of our tables has just the columns that this release declares."""
    for module in [ENGINE / 'store/news.py', *ENGINE.glob('*/*store.py')]:  # each declares its own tables
        importlib.import_module(f'engine.{module.parent.name}.{module.stem}')
    stored = sa.inspect(connection).get_multi_columns(filter_names=list(metadata.tables))
    for name, table in sorted(metadata.tables.items()):
        found = {column['name'] for column in stored.get((None, name), [])}
        if not found:
            raise _mismatch(f'the table {name} is missing')
        if odd := found ^ set(table.c.keys()):
            raise _mismatch(f'{name}.{min(odd)} is {"unknown" if min(odd) in found else "missing"}')


def upgrade(connection: sa.Connection) -> None:
    """Call it in a transaction that holds the migration lock."""
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={'connection': connection})
    config.set_main_option('script_location', str(MIGRATIONS).replace('%', '%%'))
    try:
        if not sa.inspect(connection).has_table(VERSION_TABLE):
            _start_version_table(connection, config)
        command.upgrade(config, 'head')
    except CommandError as error:
        raise StoreError(f'the database was written by a later release of Eightfold ({error})') from None
    except sa.exc.DBAPIError as error:
        if WRONG_TABLES.search(cause := str(error.orig).partition('\n')[0]):
            raise _mismatch(cause) from None
        raise
    check_columns(connection)  # before the commit, so that a store that is refused is left as it was
    if _has_leftover_version(connection):
        _drop_alembic_version(connection)


def _mismatch(cause: str) -> StoreError:
    return StoreError(
        f'the tables do not match their version ({cause}): '
        'restore a backup, on PostgreSQL into an empty database, as docs/backups.md says'
    )


def _start_version_table(connection: sa.Connection, config: 'Config') -> None:
    """Bring a new store, or that of an earlier release, to where `alembic_version` leaves off."""
    from alembic import command
    from alembic.migration import MigrationContext

    version = MigrationContext.configure(connection).get_current_revision() if has_our_tables(connection) else None
    if version:
        command.stamp(config, version)
        _drop_alembic_version(connection)
    if version and version >= LAST_IN_ALEMBIC_VERSION:
        return
    command.upgrade(config, '0006')
    command.stamp(config, LAST_IN_ALEMBIC_VERSION)  # not run: it puts triggers on other apps' tables. 0008 makes ours.


def _has_leftover_version(connection: sa.Connection) -> bool:
    """Whether `alembic_version` is the one that 1.1.0 kept for 1.0.0. Beside another app's tables it may be theirs."""
    others = set(sa.inspect(connection).get_table_names()) - {*metadata.tables, VERSION_TABLE}
    if others != {'alembic_version'}:
        return False
    return stored_version(connection, 'alembic_version') == LAST_IN_ALEMBIC_VERSION


def _drop_alembic_version(connection: sa.Connection) -> None:
    """Without it 1.0.0 cannot start. It would link and delete players in only the tables that it knows."""
    connection.exec_driver_sql('DROP TABLE alembic_version')
