"""Limits on tries and on what one player may hold, under requests that come together."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier

import pytest

from engine import limiter
from engine.calendar import Calendar
from engine.errors import NotFoundError, RefusedError
from engine.leaderboard import reports
from engine.leaderboard.store import EntryStore
from engine.limiter import Limiter
from engine.party import codes as guesses
from engine.party.codes import UNLUCKY, Guesser, NetworkLimitError
from engine.party.hosting import MAX_PLAYERS
from engine.party.service import MAX_HOSTED, invitation_key
from engine.players import linking
from engine.refusals import Refusal
from engine.services import Services
from engine.store.database import Database
from tests.support.hosts.server import NOON, timestamp
from tests.support.refusals import refused


class StillClock:
    now = timestamp(NOON)

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return StillClock()


@pytest.fixture
def party(services):
    return services.parties.open('host', 'Otter')


def guess(services, guessers):
    """How many of these guessers were told that their code was wrong, and not just refused."""
    told = 0
    for guesser in guessers:
        with pytest.raises(RefusedError) as refusal:
            services.parties.find(guesser, '000 000')
        told += refusal.type is NotFoundError
    return told


def test_a_limiter_allows_its_burst_and_then_its_rate(clock):
    messages = Limiter(clock, burst=200, per_minute=3000)
    for _ in range(5000):
        clock.now += 1 / 50
        assert messages.spend('ada')
    clock.now += 1000
    assert sum(messages.spend('ada') for _ in range(1000)) == 200
    assert (messages.left('ada'), messages.left('bo')) == (0, 200)
    clock.now += 1
    assert messages.left('ada') == 50
    clock.now -= 3600
    assert messages.spend('ada')


def test_a_limiter_forgets_the_longest_unused_key(monkeypatch):
    monkeypatch.setattr(limiter, 'MAX_KEYS', 2)
    tries = Limiter(lambda: 0, burst=5, per_minute=1)
    for key in 'abac':
        tries.spend(key)
    assert [tries.left(key) for key in 'abc'] == [3, 5, 4]


def test_wrong_codes_stop_the_browser_that_gave_them_for_a_minute(services, party, clock):
    joker = Guesser('joker', 'room')
    assert guess(services, [joker] * 20) == guesses.PER_BROWSER
    with refused(Refusal.TOO_MANY_GUESSES_FROM_BROWSER, limit=10):
        services.parties.find(joker, party.code)
    clock.now += 60
    assert services.parties.find(joker, party.code) == party
    with refused(Refusal.BAD_PARTY_CODE, NotFoundError):
        services.parties.find(joker, '12345\0')


def test_a_class_gets_in_beside_a_script_with_no_cookie_and_thirty_jokers(services, party):
    script = [Guesser(f'script {number}', 'room', has_cookie=False) for number in range(300)]
    assert guess(services, script) == guesses.PER_GROUP
    assert guess(services, [Guesser(f'joker {number}', 'room') for number in range(30)] * 10) == 30 + guesses.PER_GROUP
    with pytest.raises(NetworkLimitError):
        services.parties.find(script[-1], party.code)
    assert all(services.parties.find(Guesser(f'pupil {number}', 'room'), party.code) == party for number in range(200))


def test_a_new_cookie_for_each_guess_finds_nothing_and_stops_no_invitation(services, party, clock):
    find, pupil = services.parties.find, Guesser('pupil', '2001:db8::ffff')
    assert guess(services, [Guesser(str(number), f'2001:db8::{number}') for number in range(300)]) == guesses.PER_GROUP
    for key in ('', 'é', invitation_key(services.parties.open('other', 'Lynx'))):
        with pytest.raises(NetworkLimitError):
            find(pupil, party.code, key)
    assert find(pupil, party.code, invitation_key(party)) == party
    assert find(pupil._replace(player='host'), party.code) == party
    assert find(pupil._replace(address='elsewhere'), party.code) == party
    clock.now += 3
    assert find(pupil, party.code) == party


def test_an_address_has_under_one_chance_in_a_hundred_of_finding_a_party_in_two_hours():
    codes = sum(not UNLUCKY.search(str(code)) for code in range(100_000, 1_000_000))
    assert 3 * (guesses.PER_GROUP + 120 * guesses.PER_GROUP_PER_MINUTE) / codes < 0.01


@pytest.fixture
def at_once(services, database_url, tmp_path, clock):
    """Makes ten requests together, on two instances, and counts those that were not refused."""
    together = Barrier(10)

    def count(request):
        def make(number):
            together.wait(30)
            with suppress(RefusedError):
                return request((services, second_instance)[number % 2], number)

        with ThreadPoolExecutor(10) as pool:
            return sum(answer is not None for answer in pool.map(make, range(10)))

    with closing(Database.open(database_url, tmp_path)) as database:
        second_instance = Services(database, Calendar(clock))
        yield count


def test_hosting_in_ten_tabs_at_once_opens_only_three_parties(services, at_once):
    assert at_once(lambda instance, _: instance.parties.open('host', 'Otter')) == MAX_HOSTED
    assert len(services.parties.joined_by('host')) == MAX_HOSTED


def test_ten_guests_at_once_take_only_the_seats_that_are_left(services, party, at_once):
    for number in range(MAX_PLAYERS - len(party.players) - 2):
        services.parties.join(f'early {number}', party.code, f'Early {number}')
    assert at_once(lambda instance, number: instance.parties.join(f'late {number}', party.code, 'Late')) == 2


def test_a_device_that_is_linked_during_another_link_is_counted(services, monkeypatch):
    monkeypatch.setattr(linking, 'MAX_DEVICES', 2)
    links = services.players.linking
    to_ada = links.open_link('bo', links.offer('ada', 'ada').token)
    to_bo = links.open_link('cy', links.offer('bo', 'bo').token)
    commit = links._players.link

    def commit_after_the_other(*arguments):
        monkeypatch.setattr(links._players, 'link', commit)
        links.confirm('cy', 'cy', to_bo)
        commit(*arguments)

    monkeypatch.setattr(links._players, 'link', commit_after_the_other)
    with pytest.raises(RefusedError) as refusal:
        links.confirm('bo', 'bo', to_ada)
    assert (refusal.value.reason, links.device_count('ada'), links.device_count('bo')) == (
        Refusal.TOO_MANY_DEVICES,
        1,
        2,
    )


def post_entries(services, count):
    store, day = EntryStore(services.database), services.calendar.today()
    for number in range(count):
        store.add(day, f'player {number}', 'run', 'Name', number)
    return [entry.id for entry in store.top(day, count)]


def test_reports_from_ten_tabs_at_once_stop_at_the_days_limit(services, at_once):
    entries = post_entries(services, 10 + reports.REPORTS_PER_DAY - 2)
    for entry in entries[10:]:
        services.reports.report('ada', entry)
    assert at_once(lambda instance, number: instance.reports.report('ada', entries[number]) or 'taken') == 2
    assert len(services.reports.reported(100)) == reports.REPORTS_PER_DAY


def test_ten_players_at_once_give_an_entry_no_more_reports_than_it_keeps(services, at_once, monkeypatch):
    monkeypatch.setattr(reports, 'REPORTS_PER_ENTRY', 2)
    [entry] = post_entries(services, 1)
    assert at_once(lambda instance, number: instance.reports.report(f'reporter {number}', entry) or 'taken') == 10
    assert [one.reports for one in services.reports.reported(100)] == [2]
