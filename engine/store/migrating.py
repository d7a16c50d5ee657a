"""Bringing the tables up to date, in a database that other apps and the last release may be using too."""

from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError

from engine.store.errors import StoreError

MIGRATIONS = Path(__file__).with_name('migrations')
VERSION_TABLE = 'eightfold_version'
# Releases up to this migration kept their version in `alembic_version`, as any other app that uses Alembic does.
LAST_IN_ALEMBIC_VERSION = '0007'


def has_our_tables(connection: sa.Connection) -> bool:
    return {'runs', 'moves', 'tallies', 'puzzles'} <= set(sa.inspect(connection).get_table_names())


def upgrade(connection: sa.Connection) -> None:
    """Call it in a transaction that holds the migration lock."""
    config = Config(attributes={'connection': connection})
    config.set_main_option('script_location', str(MIGRATIONS).replace('%', '%%'))
    try:
        if not sa.inspect(connection).has_table(VERSION_TABLE):
            _start_version_table(connection, config)
        command.upgrade(config, 'head')
    except CommandError as error:
        raise StoreError(f'the database was written by a later release of Eightfold ({error})') from None


def _start_version_table(connection: sa.Connection, config: Config) -> None:
    """Bring a new store, or that of an earlier release, to where `alembic_version` leaves off."""
    earlier = MigrationContext.configure(connection)
    version = earlier.get_current_revision() if has_our_tables(connection) else None
    if version:
        command.stamp(config, version)
    if version and version >= LAST_IN_ALEMBIC_VERSION:
        return
    command.upgrade(config, '0006')
    command.stamp(config, LAST_IN_ALEMBIC_VERSION)  # not run: it puts triggers on other apps' tables. 0008 makes ours.
    if version:  # so that the last release can start on this store
        earlier.stamp(ScriptDirectory.from_config(config), LAST_IN_ALEMBIC_VERSION)
