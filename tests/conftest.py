import gc
import os
import shutil
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

from engine.store import sqlite
from engine.store.database import FILE_NAME, Database
from tests.launcher import UNSYNCED
from tests.support.dice import FOLDER_VARIABLE, Dice
from tests.support.hosts import engines, nginx, postgres

pytest_plugins = ['tests.fixtures.browser', 'tests.fixtures.pages', 'tests.fixtures.services']

settings.register_profile('seeded', derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile('seeded')


# For each marker: what its tests are called, and the programs that they need and this machine lacks.
NEEDS = {
    'postgres': (
        'PostgreSQL',
        [] if postgres.programs() and postgres.pgbouncer_program() else ['PostgreSQL', 'PgBouncer'],
    ),
    'nginx': ('nginx', [] if nginx.program() else ['nginx-light']),
    'promtool': ('alert', [] if shutil.which('promtool') else ['promtool, from Prometheus']),
    'firefox': ('Firefox', engines.missing('firefox')),
    'webkit': ('WebKit', engines.missing('webkit')),
}
LEFT_OUT = {
    marker: f'The {name} tests were LEFT OUT: install {" and ".join(missing)}'
    for marker, (name, missing) in NEEDS.items()
    if missing
}


DICE = pytest.StashKey()
MIGRATED = pytest.StashKey()
SLOW_FOLDERS = {'browser', 'cli', 'server'}


def pytest_addoption(parser):
    parser.addoption('--quick', action='store_true', help='leave out browsers, servers, PostgreSQL and slow tests')


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption('quick') and collection_path.name in SLOW_FOLDERS else None


def pytest_configure(config):
    load_dice(config)
    for marker, (name, _) in NEEDS.items():
        config.addinivalue_line('markers', f'{marker}: needs {name}')
        variable = f'REQUIRE_{marker.upper()}'
        if marker in LEFT_OUT and os.environ.get(variable):
            raise pytest.UsageError(f'{LEFT_OUT[marker]}. That is an error, because {variable} is set.')


def load_dice(config):
    """No test passes or fails by the game's luck."""
    folder, patch = TemporaryDirectory(prefix='dice-', ignore_cleanup_errors=True), pytest.MonkeyPatch()
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)
    patch.setenv(FOLDER_VARIABLE, folder.name)
    # The order of a set of strings, in the workers and the servers. This process has its own already.
    patch.setenv('PYTHONHASHSEED', os.environ.get('PYTHONHASHSEED', '8'))
    dice = config.stash[DICE] = Dice(folder.name)
    with dice.named('collection'):
        dice.load(patch.setattr)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with item.config.stash[DICE].named(item.nodeid):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    """A shared fixture draws the same whichever test asks first, and that test draws the same as if it had not."""
    if fixturedef.scope == 'function':
        return (yield)
    with request.config.stash[DICE].named(f'{fixturedef.func.__module__} {fixturedef.argname}'):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """A simulation collects garbage and fails on any logged error, so what other tests left must be collected first."""
    try:
        return (yield)
    finally:
        if nextitem and 'simulate' in nextitem.fixturenames and 'simulate' not in item.fixturenames:
            gc.collect()


def pytest_generate_tests(metafunc):
    """A test of the store runs on each kind, unless it chooses. One of a simulated page runs on SQLite."""
    chosen = [mark.args[0] for mark in metafunc.definition.iter_markers('parametrize')]
    needs = set(metafunc.fixturenames)
    if 'database_url' in needs and 'simulate' not in needs and 'database_url' not in chosen:
        kinds = ['sqlite', pytest.param('postgres', marks=pytest.mark.postgres)]
        metafunc.parametrize('database_url', kinds, indirect=True)


def pytest_collection_modifyitems(config, items):
    unwanted = [*NEEDS, 'slow'] if config.getoption('quick') else LEFT_OUT

    def is_left_out(item):
        return any(item.get_closest_marker(marker) for marker in unwanted)

    config.hook.pytest_deselected(items=[item for item in items if is_left_out(item)])
    items[:] = [item for item in items if not is_left_out(item)]


def pytest_collection_finish():
    gc.freeze()  # or each full collection visits all that was imported, and a simulated page makes two


def pytest_terminal_summary(terminalreporter):
    for message in LEFT_OUT.values():
        terminalreporter.write_sep('!', message, red=True)


@pytest.fixture(scope='session', autouse=True)
def real_pragmas():
    """SQLite waits for no disk, here or in a forked server. That matters only if the machine itself fails."""
    real = sqlite.PRAGMAS
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite, 'PRAGMAS', (*real, UNSYNCED))
        patch.setenv('UNSYNCED', '1')
        yield real


@pytest.fixture(scope='session')
def cluster():
    with postgres.Cluster(fsync=False) as running:
        yield running


@pytest.fixture(scope='session')
def migrated_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp('migrated')
    Database.open(None, folder).close()
    return folder / FILE_NAME


@pytest.fixture(scope='session')
def migrated_postgres(cluster, tmp_path_factory):
    url = cluster.new_database()
    Database.open(url, tmp_path_factory.getbasetemp()).close()
    return url


@pytest.fixture
def migrated(request):
    """Ask for this before `database_url`, which is then a copy of a migrated one. Migrating outlasts most tests."""
    request.node.stash[MIGRATED] = True


@pytest.fixture
def database_url(request, tmp_path):
    """An empty database of each kind."""
    wants_tables = MIGRATED in request.node.stash
    if getattr(request, 'param', 'sqlite') == 'postgres':
        original = request.getfixturevalue('migrated_postgres') if wants_tables else 'template1'
        return request.getfixturevalue('cluster').new_database(copy_of=original)
    if wants_tables:
        shutil.copy(request.getfixturevalue('migrated_file'), tmp_path)
    return f'sqlite:///{tmp_path}/{FILE_NAME}'
