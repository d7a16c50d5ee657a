"""What was earned in a party stays, and so does whoever is in charge of it."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from engine.admin.pruning import hourly_pruning
from engine.calendar import Calendar
from engine.errors import NotFoundError, StaleError
from engine.party import hosting
from engine.party import service as party_service
from engine.party.rules import Phase
from engine.party.store import PartyStore, parties, seats
from engine.players.hidden_name_store import hidden_names
from engine.refusals import Refusal
from engine.runs.store import runs
from engine.services import Services
from engine.store.database import Database
from tests.party.test_running_a_party import Clock, Lesson
from tests.support.careers import link
from tests.support.old_stores import build_as_released, unmigrated
from tests.support.refusals import refused

DAY = 24 * 3600


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def lesson(services, clock):
    return Lesson(services, clock)


def results(lesson, game=None, player='Otter'):
    return {line.entrant.name: line.rounds for line in lesson.parties.results(player, lesson.code, game)}


def prune(services, clock):
    for _ in range(12):  # day by day, since a jump in the date is doubted
        clock.now += DAY
        list(hourly_pruning(services.database, services.calendar, 2))
    with services.database.read() as connection:
        assert connection.execute(runs.select()).all() == []


def test_a_guest_who_takes_over_only_starts_and_ends_rounds(lesson):
    host, code, lynx = lesson.hosting, lesson.code, lesson.seat('Lynx')
    lesson.clock.now += 61
    for action in (host.take_over, host.take_over, host.start_round, host.end_round):
        action('Heron', code)
    for action, *arguments in [
        (host.end,),
        (host.play_again,),
        (host.reopen,),
        (host.set_locked, True),
        (host.set_minutes, 1),
        (host.set_planned_rounds, 1),
        (host.set_rival, 'easy', True),
        (host.set_playing, False),
        (host.remove, lynx),
        (host.let_back_in, lynx),
        (host.rename, lynx, 'Fox'),
        (host.rename_all, ['Fox']),
        (host.hand_over, lynx),
    ]:
        with refused(Refusal.ONLY_STANDING_IN):
            action('Heron', code, *arguments)
    with refused(Refusal.NOT_THE_HOST, NotFoundError):
        results(lesson, player='Heron')
    lesson.parties.leave('Heron', code)
    assert host.take_over('Lynx', code).is_host('Lynx')


def test_the_founder_takes_back_and_reopens_a_closed_party_however_late(lesson):
    score = lesson.round_won_by('Heron')
    lesson.hosting.hand_over('Otter', lesson.code, lesson.seat('Lynx'))
    lesson.parties.leave('Otter', lesson.code)
    lesson.hosting.end('Lynx', lesson.code)
    lesson.clock.now += 9 * DAY
    assert [[one.code for one in lesson.parties.closed_for(who)] for who in ('Otter', 'Heron', 'Wren')] == [
        [lesson.code],
        [lesson.code],
        [],
    ]
    with refused(Refusal.PARTY_CLOSED):
        lesson.hosting.reopen('Lynx', lesson.code)
    assert lesson.hosting.take_over('Otter', lesson.code).phase(lesson.clock()) is Phase.CLOSED
    lesson.hosting.reopen('Otter', lesson.code)
    more = lesson.round_won_by('Heron')
    assert results(lesson)['Heron'] == [score, more]
    assert (len(lesson.parties.joined_by('Otter')), lesson.parties.closed_for('Otter')) == (1, [])


def test_nobody_reopens_what_the_operator_closed(lesson):
    lesson.hosting.close_for_operator(lesson.code)
    for action in (lesson.hosting.take_over, lesson.hosting.reopen, lesson.hosting.play_again, lesson.hosting.end):
        with refused(Refusal.PARTY_CLOSED_BY_OPERATOR):
            action('Otter', lesson.code)


def test_playing_again_keeps_every_game_within_the_limit_on_rounds(lesson, monkeypatch):
    scores = []
    for winner in ('Heron', 'Lynx'):
        scores.append(lesson.round_won_by(winner))
        lesson.hosting.end('Otter', lesson.code)
        lesson.hosting.play_again('Otter', lesson.code)
    lesson.parties.leave('Lynx', lesson.code)
    lesson.parties.join('Wren', lesson.code, 'Wren')
    assert results(lesson, 1) == {'Heron': [scores[0]]}
    assert results(lesson) == results(lesson, 2) == {'Lynx': [scores[1]], 'Heron': [0]}
    assert [(one.name, one.score) for one in lesson.scene.last_game] == [('Lynx', scores[1])]
    with refused(Refusal.NO_SUCH_PARTY_GAME, NotFoundError):
        results(lesson, 3)
    monkeypatch.setattr(hosting, 'MAX_ROUNDS', 2)
    with refused(Refusal.TOO_MANY_ROUNDS, limit=2):
        lesson.start()


def test_only_pruning_ranked_runs_takes_the_results_away(lesson, services, clock, monkeypatch):
    first, second = lesson.round_won_by('Heron'), lesson.round_won_by('Lynx')
    empty = lesson.parties.open('Wren', 'Wren').code
    before, store = (results(lesson), lesson.scene.standings), PartyStore(services.database)
    clock.now += 8 * DAY
    monkeypatch.setattr(party_service, 'new_code', lambda: lesson.code)
    with refused(Refusal.NO_PARTY_CODE_LEFT):
        lesson.parties.open('Newt', 'Newt')
    assert store.count_older(clock.now) == 1
    prune(services, clock)
    assert (results(lesson), lesson.scene.standings, store.get(empty)) == (*before, None)
    lesson.hosting.reopen('Otter', lesson.code)
    third = lesson.round_won_by('Heron')
    prune(services, clock)
    assert results(lesson) == {'Heron': [first, 0, third], 'Lynx': [0, second, 0]}
    assert (store.prune(clock.now), store.prune(clock.now, results_too=True)) == (0, 1)


def test_linking_keeps_the_founders_seat_and_the_points_of_pruned_runs(lesson, services, clock):
    score = lesson.round_won_by('Heron')
    lesson.hosting.hand_over('Otter', lesson.code, lesson.seat('Heron'))
    prune(services, clock)
    link(services, 'Heron', 'Otter')
    party = lesson.scene.party
    founder = party.seats[0].player
    assert (party.is_founder(founder), party.is_in_charge(founder)) == (True, True)
    assert results(lesson, player=founder)['Otter'] == [score]


def test_a_name_from_the_host_stays_over_leaving_and_returning(lesson):
    lesson.hosting.rename('Otter', lesson.code, lesson.seat('Heron'), 'Fox')
    lesson.hosting.set_locked('Otter', lesson.code, True)
    lesson.parties.leave('Heron', lesson.code)
    assert lesson.parties.join('Heron', lesson.code, 'Heron').seat_of('Heron').name == 'Fox'
    with refused(Refusal.NAME_GIVEN_BY_HOST):
        lesson.parties.correct_name('Heron', lesson.code, 'Heron')


def test_a_page_left_open_adds_nothing_for_somebody_who_has_gone(lesson):
    lesson.start()
    begun, unbegun = lesson.move('Heron'), lesson.parties.lives('Lynx', lesson.code)
    lesson.hosting.remove('Otter', lesson.code, lesson.seat('Heron'))
    lesson.parties.leave('Lynx', lesson.code)
    with pytest.raises(StaleError):
        lesson.move('Heron', begun)
    with refused(Refusal.NOT_IN_ROUND):
        lesson.move('Lynx', unbegun)
    lesson.hosting.end('Otter', lesson.code)
    assert results(lesson) == {'Heron': [begun.score]}


def test_those_who_gave_way_while_away_cannot_overfill_the_party(lesson, monkeypatch):
    monkeypatch.setattr(hosting, 'MAX_PLAYERS', 3)
    score = lesson.round_won_by('Heron')
    for name in ('Wren', 'Newt'):
        lesson.parties.join(name, lesson.code, name)
    lesson.hosting.note_presence(lesson.scene.party, [seat.number for seat in lesson.scene.party.seats])
    with refused(Refusal.PARTY_FULL, limit=3):
        lesson.parties.join('Heron', lesson.code, 'Heron')
    assert [seat.name for seat in lesson.scene.party.players] == ['Otter', 'Wren', 'Newt']
    assert results(lesson)['Heron'] == [score]


def test_a_party_stored_with_too_many_players_reopens_within_the_limit(lesson, monkeypatch):
    lesson.clock.now += DAY
    monkeypatch.setattr(hosting, 'MAX_PLAYERS', 2)
    assert len(lesson.hosting.reopen('Otter', lesson.code).players) == 2


def test_a_host_with_the_big_screen_is_no_player_and_one_who_played_can_step_off(lesson):
    def open_screen():
        return lesson.hosting.show_big_screen('Otter', lesson.scene.party).seat_of('Otter').plays

    assert not open_screen()
    lesson.hosting.set_playing('Otter', lesson.code, True)
    assert open_screen()
    lesson.round_won_by('Otter')
    lesson.hosting.end('Otter', lesson.code)
    assert lesson.ranking()[0][0] == 'Otter'
    lesson.hosting.set_playing('Otter', lesson.code, False)
    assert lesson.ranking() == [('Heron', 0), ('Lynx', 0)]


def test_a_hidden_name_is_not_shown_with_its_number_either_and_is_not_lost(lesson, services):
    lesson.parties.join('Copy', lesson.code, 'Heron')
    score = lesson.round_won_by('Copy')
    with services.database.write() as connection:
        connection.execute(hidden_names.insert().values(player='Copy', name='Heron'))
    changed = lesson.parties.leave('Copy', lesson.code)
    assert (changed.seat_of('Copy').name, lesson.ranking()[0]) == ('', ('', score))
    assert results(lesson) == {'': [score], 'Heron': [0], 'Lynx': [0]}
    with services.database.write() as connection:
        connection.execute(hidden_names.delete())
    assert lesson.ranking()[0] == ('Heron 2', score)


def test_a_party_from_before_points_were_stored_keeps_them(lesson, services, clock, tmp_path):
    lesson.round_won_by('Heron')
    before, url = results(lesson), f'sqlite:///{tmp_path}/old.sqlite3'
    build_as_released(url, '0011')
    with services.database.read() as new, unmigrated(url) as old:
        for table in (parties, seats, runs):
            released = sa.Table(table.name, sa.MetaData(), autoload_with=old)
            rows = new.execute(sa.select(*table.c[tuple(released.c.keys())])).mappings()
            old.execute(released.insert(), [dict(row) for row in rows])
    with closing(Database.open(url, tmp_path)) as database:
        migrated = Services(database, Calendar(clock))
        prune(migrated, clock)
        lesson.parties = migrated.parties
        assert results(lesson) == before


def test_a_removal_changes_no_place_in_an_earlier_game(lesson):
    def places():
        return [(one.name, one.place) for one, _ in lesson.parties.results('Otter', lesson.code, 1)]

    lesson.round_won_by('Heron')
    lesson.hosting.end('Otter', lesson.code)
    before = places()
    lesson.hosting.play_again('Otter', lesson.code)
    lesson.hosting.remove('Otter', lesson.code, lesson.seat('Heron'))
    assert places() == before == [('Heron', 1), ('Lynx', 2)]


def test_nobody_is_on_the_podium_without_a_move(lesson):
    lesson.round_won_by('Heron')
    lesson.hosting.end('Otter', lesson.code)
    assert [one.name for one in lesson.parties.read(lesson.code).scene(lesson.clock.now).winners] == ['Heron']
