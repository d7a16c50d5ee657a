"""A store that the last release is still writing to, or that another app shares."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from engine.runs import FreeMode
from engine.runs.days import day_at
from engine.service.calendar import Calendar
from engine.service.services import Services
from engine.store.database import Database
from engine.store.errors import StoreError
from tests.support.games import good_moves, play
from tests.support.old_stores import build_as_released, play_as_release_1, unmigrated

MOVES = 15


@pytest.fixture(scope='module')
def moves():
    return good_moves('rolling', MOVES)


def feats(run):
    return run.game, run.lines, run.longest_chain


def assert_is_whole(services, moves, clock, best=None):
    """Ada's run is what the same moves make in this release."""
    expected = play(services, services.runs.free('bo', 'classic', 'rolling'), moves)
    assert expected.lines > 1
    assert services.runs.best('ada', 'classic') == (best or expected.game.score)
    assert [line.day for line in services.players.history.runs('ada', 1).lines] == [day_at(clock())]
    assert feats(services.runs.free('ada', 'classic', 'rolling')) == feats(expected)


@pytest.mark.parametrize('begun_here', [0, 2])
def test_what_release_1_writes_to_a_migrated_store_is_whole(services, database_url, moves, clock, begun_here):
    run = play(services, services.runs.free('ada', 'classic', 'rolling'), moves[:begun_here])
    play_as_release_1(database_url, run, moves[begun_here:], clock())
    assert_is_whole(services, moves, clock)


def test_a_hint_in_release_1_keeps_the_best_from_before_it(services, database_url, moves, clock):
    run = play(services, services.runs.free('ada', 'classic', 'rolling'), moves[:2])
    play_as_release_1(database_url, run, moves[2:], clock(), assisted=True)
    assert_is_whole(services, moves, clock, best=run.game.score)


def test_what_release_1_had_written_to_a_store_of_release_2_is_mended(database_url, tmp_path, moves, clock):
    build_as_released(database_url, '0007')
    play_as_release_1(database_url, FreeMode('classic', 'rolling').new_run('ada'), moves, clock())
    with closing(Database.open(database_url, tmp_path)) as database:
        assert_is_whole(Services(database, Calendar(clock)), moves, clock)


def test_the_triggers_for_release_1_leave_this_releases_runs_alone(services, moves):
    run = services.runs.assist(services.runs.free('ada', 'classic', 'rolling'))
    run = play(services, run, moves)
    with services.database.read() as connection:
        assert connection.exec_driver_sql('SELECT lines, best FROM runs').all() == [(run.lines, 0)]


@pytest.mark.parametrize('migration', ['0001', '0007'])
def test_the_last_release_still_finds_the_version_that_it_knows(database_url, tmp_path, migration):
    build_as_released(database_url, migration)
    for _ in range(2):
        with closing(Database.open(database_url, tmp_path)) as database, database.read() as connection:
            assert connection.exec_driver_sql('SELECT * FROM alembic_version').all() == [('0007',)]


def triggers_on(connection, table):
    query = {
        'sqlite': "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = :table",
        'postgresql': 'SELECT tgname FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid WHERE relname = :table',
    }
    return connection.scalars(sa.text(query[connection.dialect.name]), {'table': table}).all()


@pytest.mark.parametrize('their_version', ['0003', 'ae1027a6acf'])
def test_another_apps_tables_and_version_are_left_alone(database_url, tmp_path, their_version):
    with unmigrated(database_url) as connection:
        connection.exec_driver_sql('CREATE TABLE "Their scores" (player INTEGER)')
        connection.exec_driver_sql('CREATE TABLE alembic_version (version_num TEXT)')
        connection.exec_driver_sql(f"INSERT INTO alembic_version VALUES ('{their_version}')")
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


def test_a_database_from_a_later_release_is_refused(services):
    with services.database.write() as connection:
        connection.exec_driver_sql("UPDATE eightfold_version SET version_num = '9999'")
    with pytest.raises(StoreError, match='later release'):
        services.database.migrate()
