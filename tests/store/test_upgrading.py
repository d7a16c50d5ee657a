"""A store that an earlier release left, or that another app shares."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.script import ScriptDirectory

from engine.calendar import Calendar, day_at
from engine.errors import StoreError, VersionError
from engine.runs.modes import FreeMode
from engine.services import Services
from engine.store import migrating
from engine.store.database import Database
from tests.support.games import good_moves, play
from tests.support.hosts.server import wait_for
from tests.support.old_stores import build_as_released, play_as_release_1, unmigrated

MOVES = 15


@pytest.fixture(scope='module')
def moves():
    return good_moves('rolling', MOVES)


def test_the_newest_version_is_alembics_head():
    assert migrating.newest_version() == ScriptDirectory(str(migrating.MIGRATIONS)).get_current_head()


def test_a_store_that_is_up_to_date_opens_without_alembic(migrated_file, tmp_path):
    url = f'sqlite:///{shutil.copy(migrated_file, tmp_path)}'
    code = f'import sys, engine.store.database as d; d.Database.open({url!r}, None); sys.exit("alembic" in sys.modules)'
    subprocess.run([sys.executable, '-c', code], check=True, timeout=60)


def feats(run):
    return run.game, run.lines, run.longest_chain


def assert_is_whole(services, moves, clock):
    """Ada's run is what the same moves make in this release."""
    expected = play(services, services.runs.free('bo', 'classic', 'rolling'), moves)
    assert expected.lines > 1
    assert services.runs.best('ada', 'classic') == expected.game.score
    assert [line.day for line in services.players.history.runs('ada', 1).lines] == [day_at(clock())]
    assert feats(services.runs.free('ada', 'classic', 'rolling')) == feats(expected)


@pytest.mark.parametrize('migration', ['0007', '0011'])
def test_what_release_1_had_written_to_a_later_store_is_mended(database_url, tmp_path, moves, clock, migration):
    build_as_released(database_url, migration)
    play_as_release_1(database_url, FreeMode('classic', 'rolling').new_run('ada'), moves, clock())
    with closing(Database.open(database_url, tmp_path)) as database:
        assert_is_whole(Services(database, Calendar(clock)), moves, clock)


def test_the_triggers_and_the_table_for_earlier_releases_are_gone(services):
    with services.database.read() as connection:
        assert not [name for name in triggers_on(connection, 'runs') if 'release_1' in name]
        assert not sa.inspect(connection).has_table('link_tries')
        if connection.dialect.name == 'postgresql':
            assert not connection.scalar(sa.text("SELECT count(*) FROM pg_proc WHERE proname ~ 'release_1'"))


def set_alembic_version(url, version):
    with unmigrated(url) as connection:
        connection.exec_driver_sql('CREATE TABLE alembic_version (version_num TEXT)')
        connection.exec_driver_sql(f"INSERT INTO alembic_version VALUES ('{version}')")


@pytest.mark.parametrize('migration', ['0001', '0007', '0011'])
def test_the_version_by_which_1_0_0_would_start_is_dropped(database_url, tmp_path, migration):
    build_as_released(database_url, migration)
    if migration == '0011':
        set_alembic_version(database_url, '0007')  # as 1.1.0 left a store of 1.0.0
    else:
        with unmigrated(database_url) as connection:
            connection.exec_driver_sql('CREATE TABLE goals (team INTEGER)')
    for _ in range(2):
        with closing(Database.open(database_url, tmp_path)) as database, database.read() as connection:
            assert not sa.inspect(connection).has_table('alembic_version')


@pytest.mark.parametrize(('their_version', 'has_tables'), [('0007', True), ('ae1027a6acf', False)])
def test_a_version_that_may_be_another_apps_outlasts_an_upgrade(database_url, tmp_path, their_version, has_tables):
    build_as_released(database_url, '0011')
    set_alembic_version(database_url, their_version)
    if has_tables:
        with unmigrated(database_url) as connection:
            connection.exec_driver_sql('CREATE TABLE goals (team INTEGER)')
    with closing(Database.open(database_url, tmp_path)) as database, database.read() as connection:
        assert connection.exec_driver_sql('SELECT * FROM alembic_version').all() == [(their_version,)]


def triggers_on(connection, table):
    query = {
        'sqlite': "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = :table",
        'postgresql': 'SELECT tgname FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid WHERE relname = :table',
    }
    return connection.scalars(sa.text(query[connection.dialect.name]), {'table': table}).all()


@pytest.mark.parametrize('their_version', ['0003', '0007', 'ae1027a6acf'])
def test_another_apps_tables_and_version_are_left_alone(database_url, tmp_path, their_version):
    with unmigrated(database_url) as connection:
        connection.exec_driver_sql('CREATE TABLE "Their scores" (player INTEGER)')
    set_alembic_version(database_url, their_version)
    with closing(Database.open(database_url, tmp_path)) as database, database.read() as connection:
        assert connection.exec_driver_sql('SELECT * FROM alembic_version').all() == [(their_version,)]
        assert (
            triggers_on(connection, 'Their scores'),
            triggers_on(connection, 'seats').count('seats_not_retired'),
        ) == ([], 1)


def test_the_trigger_that_release_2_put_on_another_apps_table_is_taken_off(database_url, tmp_path):
    with unmigrated(database_url) as connection:
        connection.exec_driver_sql('CREATE TABLE goals (player INTEGER)')
    build_as_released(database_url, '0007')
    with unmigrated(database_url) as connection:
        assert triggers_on(connection, 'goals') == ['goals_not_retired']
    with closing(Database.open(database_url, tmp_path)) as database, database.read() as connection:
        assert triggers_on(connection, 'goals') == []


def test_a_database_from_a_later_release_is_refused(services, database_url):
    with unmigrated(database_url) as connection:
        connection.exec_driver_sql("UPDATE eightfold_version SET version_num = '9999'")
    with pytest.raises(StoreError, match='later release'):
        services.database.migrate()


def test_an_instance_writes_nothing_to_a_store_that_a_later_release_has_migrated(services, database_url, moves):
    run = play(services, services.runs.free('ada', 'classic', 'rolling'), moves[:1])
    services.names.choose('ada', 'Ada')
    with unmigrated(database_url) as connection:
        connection.exec_driver_sql("UPDATE eightfold_version SET version_num = '9999'")
    for write in (
        lambda: play(services, run, moves[1:2]),
        lambda: services.players.erase('ada', 'ada'),
        services.check_writable,
    ):
        with pytest.raises(VersionError, match='9999') as refusal:
            write()
        assert refusal.value.is_outage
    assert (services.runs.refresh(run).game, services.names.of('ada')) == (run.game, 'Ada')


def test_no_migration_can_come_between_the_start_of_a_write_and_its_first_change(tmp_path):
    with (
        closing(Database.open(None, tmp_path)) as database,
        database.write(),
        closing(sqlite3.connect(tmp_path / 'eightfold.db', timeout=0)) as other,
        pytest.raises(sqlite3.OperationalError, match='locked'),
    ):
        other.execute("UPDATE eightfold_version SET version_num = '9999'")


@pytest.mark.postgres
def test_on_postgres_a_migration_waits_for_a_write_and_the_next_write_for_it(cluster, migrated_postgres, tmp_path):
    from engine.store.postgres import lock_for_migration

    url = cluster.new_database(copy_of=migrated_postgres)

    def migrate():
        with unmigrated(url) as later:
            lock_for_migration(later, 30)
            later.exec_driver_sql("UPDATE eightfold_version SET version_num = '9999'")

    with closing(Database.open(url, tmp_path, wait_seconds=30)) as database, ThreadPoolExecutor(2) as threads:
        with database.write() as connection:
            waiting = sa.text("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")
            migration = threads.submit(migrate)
            wait_for(lambda: connection.scalar(waiting) == 1, 'the migration to wait')
            write = threads.submit(database.check_writable)
            wait_for(lambda: connection.scalar(waiting) == 2, 'the next write to wait')
        migration.result()
        assert isinstance(write.exception(), VersionError)


@pytest.mark.parametrize(
    ('built', 'labelled', 'cause'),
    [
        ('0011', 'newest', 'is missing'),
        ('0010', '0012', 'operators'),
        ('newest', '0012', 'key_hash'),
    ],
)
def test_tables_that_do_not_match_their_version_are_refused_and_left(database_url, tmp_path, built, labelled, cause):
    built, labelled = (version.replace('newest', migrating.newest_version()) for version in (built, labelled))
    build_as_released(database_url, built)
    with unmigrated(database_url) as connection:
        connection.exec_driver_sql(f"UPDATE eightfold_version SET version_num = '{labelled}'")
    with pytest.raises(StoreError, match=f'do not match their version .*{cause}.*empty database'):
        Database.open(database_url, tmp_path)
    with unmigrated(database_url) as connection:
        assert migrating.stored_version(connection) == labelled
