"""The real pages in this process, with `nicegui.testing.User` in place of a browser."""

import shutil
import sys
from contextlib import ExitStack, closing

import pytest
from nicegui import app
from nicegui.testing import user_simulation

from engine.service.calendar import Calendar
from engine.service.services import Services
from engine.store.database import Database
from tests.support.pseudo import WithPseudoLanguages
from tests.support.server import NOON, timestamp
from tests.support.wire import run
from ui.pages import register_pages
from ui.pages.site import Site
from ui.server.addresses import Addresses
from ui.server.language import ChooseLanguage
from ui.settings import Settings

LANGUAGES = WithPseudoLanguages()


class AlwaysAda:
    """Stands in for the cookie. A test that needs another player names them in the header `test-player`."""

    def __init__(self, inner):
        self._inner = inner

    async def __call__(self, scope, receive, send):
        player = dict(scope.get('headers', ())).get(b'test-player', b'ada').decode()
        await self._inner(scope | {'state': {'player': player, 'device': player, 'returning': True}}, receive, send)


class Clock:
    utc = NOON

    def __call__(self):
        return timestamp(self.utc)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def services(migrated_file, tmp_path, clock):
    shutil.copy(migrated_file, tmp_path)
    with closing(Database.open(None, tmp_path)) as database:
        yield Services(database, Calendar(clock))


@pytest.fixture
def simulate(services, caplog):
    """Runs `async def scenario(user)`."""

    async def serve(scenario):
        with ExitStack() as afterwards:
            async with user_simulation() as user:
                site = Site(services, Addresses(), Settings())
                afterwards.callback(site.workers.stop)  # once the pages have gone, or one that waits logs an error
                app.add_middleware(ChooseLanguage, languages=LANGUAGES)
                app.add_middleware(AlwaysAda)
                register_pages(site)
                await scenario(user)

    modules = dict(sys.modules)
    yield lambda scenario: run(serve(scenario))
    sys.modules.update(modules)  # the simulation unloads the modules of its pages, which other tests still use
    errors = [record.getMessage() for record in caplog.get_records('call') if record.levelname == 'ERROR']
    # On a busy machine NiceGUI's shutdown runs out of time with no task left to name.
    assert [error for error in errors if not error.endswith('within timeout: ')] == []
