"""Every page and download opens while every write fails."""

import errno
import io
import json

import pytest
from nicegui import app

from engine.errors import StoreError
from engine.players.identity import Identity, Notice
from engine.runs.store import runs
from tests.support import places
from tests.support.simulated import element, shown, until
from ui import paths
from ui.players import data as download
from ui.players import notices
from ui.server.http.cookie import NOT_PAGES, operator_cookie
from ui.server.runtime import threads
from ui.shell.actions import Actions

pytestmark = pytest.mark.parametrize(
    'database_url', ['sqlite', pytest.param('postgres', marks=pytest.mark.postgres)], indirect=True
)


class FullFile(io.BytesIO):
    def write(self, _):
        raise OSError(errno.ENOSPC, 'No space left on device')


def fill_the_disk(services, monkeypatch):
    def refuse(*_):
        raise StoreError('database or disk is full')

    with services.database.write() as connection:  # as release 1 left them, so that reading any run mends it
        connection.execute(runs.update().values(lines=None))
    monkeypatch.setattr(services.database, 'write', refuse)
    monkeypatch.setattr(services.database, 'commit', refuse)
    monkeypatch.setattr(download, 'TemporaryFile', FullFile)
    monkeypatch.setattr(threads, '_note_failure', lambda _: None)  # or later tests would find the store failing


@pytest.mark.slow
def test_every_page_and_download_opens(simulate, services, clock, monkeypatch):
    visits = [(place.__name__, *place(services, place.__name__)) for place in places.PLACES]
    ada = 'answers'  # who has a new challenge result, a group with a week due, and a loss to make a drill of
    lost, code = places.lost_game(services, ada, 'arcade'), services.parties.open(ada, 'Ada').code
    key = services.admin.use_link(ada, services.admin.new_link())
    visits += [
        (ada, paths.DRILLS, 'goal'),
        (ada, paths.FREE, 'score'),
        (ada, paths.big_screen(code), None),
        (ada, paths.party(code), None),
        (ada, paths.ADMIN, 'admin'),
        (ada, paths.admin_link(services.admin.new_link()), 'confirm'),
    ]
    downloads = [paths.MY_DATA, paths.record(lost.id), paths.party_results(code), paths.party_workbook(code)]
    clock.ticks = 10_000  # both downloads give their time, so each starts on the same second
    data = json.loads(''.join(services.players.download(ada)))
    fill_the_disk(services, monkeypatch)

    async def scenario(user):
        user.http_client.cookies.set(*operator_cookie(key).split('='))
        for player, address, test_id in visits:
            user.http_client.headers['test-player'] = player
            response = await user.http_client.get(address, follow_redirects=True)
            assert response.status_code < 500, address
            if response.status_code == 200:
                await user.open(address)
                await until(lambda test_id=test_id: not test_id or element(user, test_id))
                assert 'can’t' not in shown(user, 'notice'), address
                user.client.delete()
        for address in downloads:
            assert (await user.http_client.get(address)).status_code == 200, address
        clock.ticks = 10_000
        assert (await user.http_client.get(paths.MY_DATA)).json() == data

        opened = [address.partition('?')[0] for address in [*(visit[1] for visit in visits), *downloads]]
        routes = [route for route in app.routes if 'GET' in getattr(route, 'methods', ())]
        missed = [route.path for route in routes if not any(map(route.path_regex.match, opened))]
        assert [path for path in missed if not path.startswith(NOT_PAGES)] == []

    simulate(scenario)


def test_a_notice_that_cannot_be_marked_as_told_stays_on_show(simulate, services, monkeypatch):
    monkeypatch.setattr(notices, 'identity_of', lambda _: Identity('ada', Notice.UNLINKED))
    fill_the_disk(services, monkeypatch)
    outcomes, run = [], Actions.run

    async def scenario(user):
        await user.open(paths.RULES)
        await until(lambda: outcomes)
        assert outcomes == [True]

    async def note(actions, action):
        outcomes.append(await run(actions, action))

    monkeypatch.setattr(Actions, 'run', note)
    simulate(scenario)
