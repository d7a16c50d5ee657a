"""Operators and what they do, and pruning by itself."""

from datetime import date

import pytest

from engine.admin import pruning
from engine.admin import store as admin_store
from engine.admin.hidden_group_store import GroupName
from engine.admin.pruning import hourly_pruning
from engine.errors import NotFoundError
from engine.players.hidden_name_store import PlayerName
from engine.refusals import Refusal
from tests.support import games
from tests.support.careers import days_before, downloaded, link, store_career
from tests.support.refusals import refused


@pytest.fixture
def admin(services):
    services.admin.use_link('boss', services.admin.new_link())
    return services.admin


def test_a_link_works_once_expires_and_is_stored_as_a_hash(services, clock):
    admin, used, late = services.admin, services.admin.new_link(), services.admin.new_link()
    with services.database.read() as connection:
        assert used not in repr(connection.execute(admin_store.links.select()).all())
    admin.check_link(used)
    assert admin.operators() == []
    admin.use_link('boss', used)
    clock.utc = '2026-12-25T12:16'
    for token in (used, late, 'guess'):
        with refused(Refusal.NO_SUCH_PAGE, NotFoundError):
            admin.use_link('other', token)
    assert len(admin.operators()) == 1


def test_only_the_key_that_a_link_gave_opens_the_page_and_it_is_not_stored(services):
    admin = services.admin
    key, another = (admin.use_link(device, admin.new_link()) for device in ('boss', 'deputy'))
    with services.database.read() as connection:
        stored = [str(value) for row in connection.execute(admin_store.operators.select()) for value in row]
    assert key not in ''.join(stored)
    assert [admin.holds_key('boss', keys) for keys in ([], stored, [another], [another, key])] == [0, 0, 0, 1]
    with refused(Refusal.NO_SUCH_PAGE, NotFoundError):
        admin.holds_key('stranger', [key])


def test_an_operator_from_before_keys_can_do_nothing_until_they_use_a_new_link(services, admin):
    with services.database.write() as connection:
        connection.execute(admin_store.operators.update().values(key_hash=None))
    assert not admin.holds_key('boss', [''])
    with refused(Refusal.NO_SUCH_PAGE, NotFoundError):
        admin.read('boss')
    assert admin.holds_key('boss', [admin.use_link('boss', admin.new_link())])
    assert len(admin.operators()) == 1


def test_every_action_is_refused_to_a_linked_device_and_to_a_revoked_one(services, admin):
    link(services, 'phone', to='boss')
    code = services.parties.open('ada', 'Ada').code
    name = PlayerName('ada', 'Ada', 'entry 1')
    assert admin.revoke('') == []
    for device in ('phone', 'boss'):
        for action, *arguments in (
            (admin.read,),
            (admin.hide, 1, 'name'),
            (admin.close_party, code),
            (admin.hide_name, name),
            (admin.put_back_name, name),
            (admin.dismiss_reports, 1),
            (admin.hide_group_name, 'group'),
            (admin.put_back_group_name, GroupName('group', 'Owls')),
        ):
            with refused(Refusal.NO_SUCH_PAGE, NotFoundError):
                action(device, *arguments)
        if device == 'phone':
            admin.revoke(admin.operators()[0].id)


def test_hiding_and_undoing_keep_the_table_right_and_are_logged(services, admin):
    day = games.post(services, 'ada', 'Ada').day
    entry = services.daily.standings(day).top[0].id
    services.reports.report('bo', entry)

    def after(part):
        admin.hide('boss', entry, part)
        standings, state = services.daily.standings(day), admin.read('boss')
        hidden = [*state.hidden_entries, *state.hidden_names]
        return [one.name for one in standings.top], standings.entries, len(state.reported), len(hidden)

    assert after('name') == ([''], 1, 0, 1)
    assert after('entry') == after('entry') == ([], 0, 0, 1)
    assert downloaded(services, 'ada')['entries'][0]['name'] == 'Ada'
    assert after('nothing') == (['Ada'], 1, 1, 0)
    admin.remove_entry(entry)
    with refused(Refusal.NO_SUCH_ENTRY, NotFoundError):
        admin.hide('boss', entry, 'nothing')
    state = admin.read('boss')
    assert [line.action for line in state.log[:2]] == [f'put back entry {entry}', f'hid entry {entry}']
    assert (state.activity[-1], state.size > 0) == ((day, 1, 1), True)


def test_a_party_that_an_operator_closed_stays_closed(services, admin):
    code = services.parties.open('ada', 'Ada').code
    assert [party.code for party in admin.read('boss').parties] == [code]
    admin.close_party('boss', code)
    with refused(Refusal.PARTY_CLOSED_BY_OPERATOR):
        services.parties.hosting.play_again('ada', code)
    assert admin.read('boss').parties == []


def test_pruning_goes_by_batches_once_an_hour_and_lowers_nothing(services, clock, monkeypatch):
    monkeypatch.setattr(pruning, 'BATCH', 2)
    store_career(services, 'ada', days_before(date(2026, 12, 25), [500, 1200, 300]))
    for _ in range(3):
        games.finish(services, services.runs.free('ada', 'tessera'))
    services.parties.open('ada', 'Ada')
    clock.utc = '2027-01-25T12:00'
    kept = games.finish(services, services.runs.free('ada', 'arcade'))
    before = services.players.history.summary('ada')
    first, second = (hourly_pruning(services.database, services.calendar, 30) for _ in range(2))
    assert (next(first), list(second), list(first)) == (1, [], [2, 1])
    after = services.players.history.summary('ada')
    assert (after.dailies, after.bests, services.runs.last_finished_free('ada').id) == (
        before.dailies,
        before.bests,
        kept.id,
    )
    services.parties.open('ada', 'Ada')
    deleted = 0
    for day in range(1, 9):  # a jump in the date is believed after a week
        clock.utc = f'2027-03-0{day}T00:00'
        deleted += sum(hourly_pruning(services.database, services.calendar, 30))
    assert deleted == 2
