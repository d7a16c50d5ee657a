import os

import pytest
from hypothesis import settings

from tests.support import engines, postgres

settings.register_profile('seeded', derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile('seeded')


# For each marker: what its tests are called, and the programs that they need and this machine lacks.
NEEDS = {
    'postgres': (
        'PostgreSQL',
        [] if postgres.programs() and postgres.pgbouncer_program() else ['PostgreSQL', 'PgBouncer'],
    ),
    'firefox': ('Firefox', engines.missing('firefox')),
    'webkit': ('WebKit', engines.missing('webkit')),
}
LEFT_OUT = {
    marker: f'The {name} tests were LEFT OUT: install {" and ".join(missing)}'
    for marker, (name, missing) in NEEDS.items()
    if missing
}


def pytest_configure(config):
    for marker, (name, _) in NEEDS.items():
        config.addinivalue_line('markers', f'{marker}: needs {name}')
        variable = f'REQUIRE_{marker.upper()}'
        if marker in LEFT_OUT and os.environ.get(variable):
            raise pytest.UsageError(f'{LEFT_OUT[marker]}. That is an error, because {variable} is set.')


def pytest_collection_modifyitems(config, items):
    def is_left_out(item):
        return any(item.get_closest_marker(marker) for marker in LEFT_OUT)

    config.hook.pytest_deselected(items=[item for item in items if is_left_out(item)])
    items[:] = [item for item in items if not is_left_out(item)]


def pytest_terminal_summary(terminalreporter):
    for message in LEFT_OUT.values():
        terminalreporter.write_sep('!', message, red=True)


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
