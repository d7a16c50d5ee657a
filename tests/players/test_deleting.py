"""Deleting a player, though the server stops half way or another tab is downloading."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest

from engine.admin.pruning import OldRuns
from engine.calendar import Calendar
from engine.errors import StaleError
from engine.players.identity import Notice
from engine.runs import history_store
from engine.services import Services
from engine.store.database import Database
from tests.support.careers import downloaded, link, store_career
from tests.support.games import finish, post

DAY = date(2026, 12, 25)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(history_store, 'ERASED_RUNS', 2)


def owners(services):
    with services.database.read() as connection:
        return connection.exec_driver_sql('SELECT player FROM runs ORDER BY player').scalars().all()


def test_names_go_at_once_and_two_other_instances_finish_the_deletion(services, database_url, tmp_path, clock):
    store_career(services, 'ada', {}, free=12)
    post(services, 'ada', 'Ada')
    post(services, 'bo', 'Bo')
    challenge = services.challenges.share(finish(services, services.runs.free('ada', 'classic'))).code
    party = services.parties.open('bo', 'Bo').code
    services.parties.join('ada', party, 'Ada')
    services.players.erase('ada', 'ada')

    assert [entry.name for entry in services.daily.standings(DAY).top] == ['Bo']
    assert [seat.name for seat in services.parties.read(party).party.seats] == ['Bo']
    assert services.challenges.find(challenge) is None
    assert services.players.erase_some_runs()
    assert owners(services) == ['ada'] * 12 + ['bo']

    def start_and_finish(_):
        with closing(Database.open(database_url, tmp_path, wait_seconds=30)) as database:
            players = Services(database, Calendar(clock)).players
            while players.erase_some_runs():
                pass

    with ThreadPoolExecutor(2) as instances:
        list(instances.map(start_and_finish, range(2)))
    assert (owners(services), services.players.erase_some_runs()) == (['bo'], False)


def test_pruning_goes_on_while_a_deletion_is_under_way(services, clock):
    for player in ('ada', 'bo'):
        store_career(services, player, {}, free=1)
    services.players.erase('ada', 'ada')
    assert OldRuns(services.database).prune(clock(), ranked_too=True) == 1


def test_every_device_is_told_and_none_hands_back_its_bests(services):
    players = services.players
    link(services, 'phone', to='ada')
    players.erase('ada', 'ada')
    for device in ('ada', 'phone'):
        player, notice, is_told = players.identity(device)
        assert (notice, is_told) == (Notice.DELETED, False)
        players.mark_told(device, 'ada')  # by a page from before the deletion
        players.linking.share_bests(device, player, {'classic': 900})
        assert services.runs.best(player, 'classic') == 0
        players.mark_told(device, player)
        players.linking.share_bests(device, player, {'classic': 12})
        assert services.runs.best(player, 'classic') == 12


CHANGES = {
    'deleted': lambda services: services.players.erase('phone', 'ada'),
    'unlinked': lambda services: services.players.linking.unlink_others('phone', 'ada'),
    'left': lambda services: services.players.linking.unlink_this('phone', 'ada'),
    'linked to another': lambda services: link(services, 'phone', to='bo'),
    'joined by another': lambda services: link(services, 'bo', to='phone'),
}


@pytest.mark.parametrize('change', CHANGES)
def test_a_download_that_a_change_overtakes_is_never_closed(services, change):
    for player in ('ada', 'bo'):
        store_career(services, player, {}, free=5)
    link(services, 'phone', to='ada')
    pieces = services.players.download('ada')
    sent = [next(pieces), next(pieces)]
    CHANGES[change](services)
    with pytest.raises(StaleError):
        sent.extend(pieces)
    assert '\n]}' not in ''.join(sent)


def test_a_download_that_begins_too_late_sends_nothing(services):
    services.players.erase('ada', 'ada')
    with pytest.raises(StaleError):
        next(services.players.download('ada'))
    assert downloaded(services, services.players.player_of('ada'))['runs'] == []
