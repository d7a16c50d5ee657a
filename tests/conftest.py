import os

import pytest
from hypothesis import settings

from tests.support import postgres

settings.register_profile('seeded', derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile('seeded')


def has_postgres():
    return bool(postgres.programs() and postgres.pgbouncer_program())


def pytest_configure(config):
    config.addinivalue_line('markers', 'postgres: needs the programs of PostgreSQL and PgBouncer')
    if os.environ.get('REQUIRE_POSTGRES') and not has_postgres():
        raise pytest.UsageError('REQUIRE_POSTGRES is set, but PostgreSQL or PgBouncer is not installed')


def pytest_collection_modifyitems(config, items):
    if not has_postgres():
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker('postgres')])
        items[:] = [item for item in items if not item.get_closest_marker('postgres')]


def pytest_terminal_summary(terminalreporter):
    if not has_postgres():
        terminalreporter.write_sep(
            '!', 'The PostgreSQL tests were LEFT OUT: install PostgreSQL and PgBouncer', red=True
        )


@pytest.fixture(scope='session')
def cluster():
    with postgres.Cluster() as running:
        yield running


@pytest.fixture(params=['sqlite', pytest.param('postgres', marks=pytest.mark.postgres)])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == 'postgres':
        return request.getfixturevalue('cluster').new_database()
    return f'sqlite:///{tmp_path}/eightfold.db'
