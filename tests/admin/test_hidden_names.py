"""An operator hiding names and putting them back, and dismissing reports."""

from contextlib import closing
from datetime import date

import pytest
import sqlalchemy as sa

from engine.admin.service import names_in
from engine.calendar import Calendar
from engine.channel import leaderboard_topic, player_topic
from engine.errors import NotFoundError
from engine.groups.news import group_topic
from engine.leaderboard.store import EntryStore
from engine.party.hosting import party_topic
from engine.refusals import Refusal
from engine.services import Services
from engine.store.database import Database
from tests.support import games
from tests.support.careers import downloaded, link
from tests.support.old_stores import restore, unmigrated
from tests.support.refusals import refused

LONG_AGO, TODAY = date(2026, 12, 15), date(2026, 12, 25)


@pytest.fixture
def admin(services):
    services.admin.use_link('boss', services.admin.new_link())
    return services.admin


@pytest.fixture
def entry(services):
    """Today's, by a player who wrote the same name in another way on a closed day."""
    EntryStore(services.database).add(LONG_AGO, 'ada', 'pruned', 'MEANIE!', 5)
    games.post(services, 'ada', 'Meanie')
    return services.daily.standings(TODAY).top[0].id


def listed(services):
    return [one.name for day in (LONG_AGO, TODAY) for one in services.daily.standings(day).top]


HIDINGS = {
    'name': lambda admin, entry: admin.hide('boss', entry, 'name'),
    'entry': lambda admin, entry: admin.hide('boss', entry, 'entry'),
    'command': lambda admin, entry: admin.remove_entry(entry),
}


@pytest.mark.parametrize('way', HIDINGS)
def test_a_hiding_reaches_every_day_form_link_and_open_page(services, admin, entry, way):
    group, party = services.groups.create('ada', 'Meanie', 'Owls'), services.parties.open('ada', 'Meanie')
    topics = {player_topic('ada'), group_topic(group.id), party_topic(party.code)}
    topics |= {leaderboard_topic(LONG_AGO), leaderboard_topic(TODAY)}
    heard = set()
    for topic in topics:
        services.channel.listen(topic, lambda _, topic=topic: heard.add(topic))
    HIDINGS[way](admin, entry)
    assert heard == topics
    assert listed(services) == (['', ''] if way == 'name' else [''])
    linking = services.players.linking
    assert services.names.of('ada') == linking.open_link('bo', linking.offer('ada', 'ada').token).name == ''
    assert admin.read('boss').groups[0].people == []


def test_an_entry_whose_name_is_hidden_is_still_listed_for_the_operator(services, admin, entry):
    admin.hide('boss', entry, 'name')
    assert [(one.id, one.name) for one in admin.read('boss').entries] == [(entry, '')]


def test_a_hidden_name_cannot_be_chosen_again_but_by_somebody_else(services, admin, entry, clock):
    admin.hide('boss', entry, 'name')
    link(services, 'ada', to='phone')
    clock.utc = '2026-12-26T12:00'
    day = games.finish(services, services.runs.daily('phone')).day
    for typed in ('Meanie', 'mEaNiE', 'M.e a-nie', 'Ｍeanie'):  # noqa: RUF001
        with refused(Refusal.NAME_HIDDEN):
            services.names.choose('phone', typed)
        with refused(Refusal.NAME_HIDDEN):
            services.daily.post('phone', day, typed)
    assert services.daily.standings(day).entries == 0
    assert services.names.choose('bo', 'Meanie') == services.names.of('bo') == 'Meanie'
    services.names.choose('phone', 'Kind')
    assert listed(services) == ['', 'Kind']


def test_undo_brings_back_a_name_that_was_not_replaced(services, admin, entry):
    admin.hide('boss', entry, 'name')
    services.names.go_without('ada')
    admin.put_back_name('boss', admin.read('boss').hidden_names[0])
    assert (listed(services), services.names.of('ada')) == (['MEANIE!', 'Meanie'], 'Meanie')
    assert downloaded(services, 'ada')['hidden_names'] == []


@pytest.mark.parametrize('part', ['name', 'entry'])
def test_undo_never_brings_back_a_name_that_was_replaced(services, admin, entry, part):
    services.reports.report('bo', entry)
    admin.hide('boss', entry, part)
    services.names.choose('ada', 'Kind')
    admin.hide('boss', entry, 'nothing')
    state = admin.read('boss')
    assert (listed(services), services.names.of('ada')) == (['Kind', 'Kind'], 'Kind')
    assert state.hidden_names == state.hidden_entries == state.reported == []
    services.names.choose('ada', 'Meanie')
    assert (listed(services), services.names.of('ada')) == (['Kind', 'Meanie'], 'Meanie')


def test_dismissed_reports_come_back_only_from_others_or_for_a_new_name(services, admin, entry):
    def after_report_by(player):
        services.reports.report(player, entry)
        return [(one.name, one.reports) for one in admin.read('boss').reported]

    assert after_report_by('bo') == [('Meanie', 1)]
    admin.dismiss_reports('boss', entry)
    with refused(Refusal.NO_SUCH_ENTRY, NotFoundError):
        admin.dismiss_reports('boss', entry)
    assert after_report_by('bo') == []
    assert after_report_by('cy') == [('Meanie', 1)]
    services.names.choose('ada', 'Meaner')
    assert after_report_by('bo') == [('Meaner', 2)]
    assert admin.read('boss').log[0].action == f'dismissed the reports of entry {entry}'


def test_a_group_is_found_by_age_name_or_link(services, admin, clock):
    old = services.groups.create('ada', 'Ada', 'Ночные совы')
    clock.utc = '2026-12-26T12:00'
    new = services.groups.create('bo', 'Bo', 'The Owls')
    searches = {
        '': [new, old],
        ' ночные ': [old],
        'the o': [new],
        f'https://example.com/groups/join/{old.invitation}.': [old],
        f'/groups/{new.id}?week=2026-12-21': [new],
        '%\0': [],
    }
    for search, found in searches.items():
        assert [group.id for group in admin.read('boss', search).groups] == [group.id for group in found], search


def test_a_groups_name_is_hidden_and_put_back(services, admin):
    group, heard = services.groups.create('ada', 'Ada', 'Meanies'), []
    services.channel.listen(group_topic(group.id), heard.append)
    for _ in range(2):
        admin.hide_group_name('boss', group.id)
    state = admin.read('boss')
    assert (state.groups[0].name, state.hidden_groups) == ('', [(group.id, 'Meanies')])
    admin.put_back_group_name('boss', state.hidden_groups[0])
    state = admin.read('boss')
    assert (state.groups[0].name, state.hidden_groups, len(heard)) == ('Meanies', [], 3)
    assert [line.action for line in state.log[:2]] == [
        f'{verb} the name of group {group.id}' for verb in ('put back', 'hid')
    ]
    with refused(Refusal.NO_SUCH_GROUP, NotFoundError):
        admin.hide_group_name('boss', 'gone')


def test_a_name_that_was_never_posted_is_hidden_from_its_group_or_party(services, admin):
    group, party = services.groups.create('ada', 'Meanie', 'Owls'), services.parties.open('bo', 'Bully')
    state = admin.read('boss')
    seen = [*state.groups[0].people, *names_in(state.parties[0])]
    for one in seen:
        admin.hide_name('boss', one)
    assert services.names.of('ada') == services.names.of('bo') == ''
    assert [line.action for line in admin.read('boss').log[:2]] == [
        f'hid the name of seat 0 of party {party.code}',
        f'hid the name of member 0 of group {group.id}',
    ]
    services.players.erase('ada', 'ada')
    assert admin.read('boss').hidden_names == seen[1:]
    for action in (admin.hide_name, admin.put_back_name):
        with refused(Refusal.NO_SUCH_ENTRY, NotFoundError):
            action('boss', seen[0])


def test_the_name_of_somebody_who_has_left_a_group_is_hidden_from_its_page(services, admin):
    group, heard = services.groups.create('ada', 'Ada', 'Owls'), []
    services.groups.join('bo', group.invitation, 'Meanie')
    games.finish(services, services.runs.daily('bo'))
    services.groups.leave('bo', group.id)
    services.names.choose('bo', 'Kind')
    services.channel.listen(group_topic(group.id), heard.append)
    _, gone = admin.read('boss').groups[0].people
    admin.hide_name('boss', gone)
    assert (gone.name, len(heard), services.names.of('bo')) == ('Meanie', 1, 'Kind')
    assert [one.name for one in admin.read('boss').groups[0].people] == ['Ada']


def test_hiding_a_numbered_namesake_in_a_party_hides_the_name_that_they_typed(services, admin):
    services.parties.join('bo', services.parties.open('ada', 'Meanie').code, 'Meanie')
    _, second = names_in(admin.read('boss').parties[0])
    admin.hide_name('boss', second)
    assert (second.name, services.names.of('bo'), services.names.of('ada')) == ('Meanie 2', '', 'Meanie')


def test_an_entry_that_the_last_release_hid_stays_hidden_and_can_be_put_back(database_url, tmp_path, clock):
    restore(database_url, 'store-v4.json', '0011')
    with unmigrated(database_url) as connection:
        connection.execute(sa.text("UPDATE entries SET removed = true, name = '', hidden_name = 'Old' WHERE id = 1"))
        connection.execute(sa.text('UPDATE tallies SET entries = 0 WHERE score = 21'))
    with closing(Database.open(database_url, tmp_path)) as database:
        services = Services(database, Calendar(clock))
        services.admin.use_link('boss', services.admin.new_link())
        assert listed(services) == ['', '']
        assert services.admin.read('boss').hidden_entries == [(1, LONG_AGO, 'Old', 21)]
        services.admin.hide('boss', 1, 'nothing')
        assert (listed(services), services.daily.standings(LONG_AGO).entries) == (['Zoë', '', ''], 2)
