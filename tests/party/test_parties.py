"""Parties, on SQLite and PostgreSQL: joining, hosting, rounds, limits, and a player's own data."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from engine.calendar import Calendar
from engine.errors import NotFoundError, StaleError
from engine.party import hosting
from engine.party import player_store as party_player_store
from engine.party import service as party_service
from engine.party import store as party_store
from engine.party.codes import Guesser
from engine.party.rules import Phase
from engine.refusals import Refusal
from engine.runs.store import runs
from engine.services import Services
from engine.store.database import Database
from tests.support.games import drop, poor_moves
from tests.support.hosts.server import NOON, timestamp
from tests.support.refusals import refused
from ui import paths

HOUR = 3600


class Clock:
    now = timestamp(NOON)

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def parties(services):
    return services.parties


@pytest.fixture
def code(parties):
    """A party that `host` has opened and `guest` has joined."""
    code = parties.open('host', 'Otter').code
    parties.join('guest', code, 'Heron')
    return code


@pytest.fixture
def racing(parties, code, clock):
    parties.hosting.start_round('host', code)
    clock.now += 3


@pytest.fixture
def scene(parties, code, clock):
    return lambda: parties.read(code).scene(clock.now)


def play(parties, player, code, moves=None):
    """Some moves of the present life, or all of it."""
    lives = parties.lives(player, code)
    for move in list(poor_moves(lives.run.game))[:moves]:
        lives, _ = parties.play(player, lives, drop(lives.run, move))
    return lives


def ranking(entrants):
    return [(entrant.place, entrant.name, entrant.score) for entrant in entrants]


def test_names_follow_the_tables_rules_and_equal_ones_are_told_apart(parties, code, scene):
    for player, name in enumerate(['  HERON ', 'He\u200dron', 'Heron 2', 'hard bot']):
        parties.join(str(player), code, name)
    parties.join('guest', code, 'Twice')
    names = [entrant.name for entrant in scene().entrants]
    assert names == ['Otter', 'Heron', 'HERON 2', 'He\u200dron 3', 'Heron 2 2', 'hard bot 2']
    with refused(Refusal.NAME_TOO_LONG, limit=20):
        parties.join('late', code, 'x' * 21)
    with refused(Refusal.NAME_EMPTY):
        parties.open('late', ' ')


@pytest.mark.slow
def test_a_rush_of_guests_on_two_instances_fills_sixty_seats(parties, code, database_url, tmp_path, clock):
    one, two = (Database.open(database_url, tmp_path, wait_seconds=60) for _ in range(2))
    with closing(one), closing(two), ThreadPoolExecutor(4) as pool:
        instances = [Services(database, Calendar(clock)).parties for database in (one, two)]
        joins = [pool.submit(instances[n % 2].join, f'p{n}', code, 'Vole') for n in range(64)]
        refusals = [join.exception().reason for join in joins if join.exception()]
    assert refusals == [Refusal.PARTY_FULL] * 6
    assert len({seat.name for seat in parties.read(code).party.players}) == 60
    parties.hosting.set_playing('host', code, False)
    parties.join('one more', code, 'Vole')
    with refused(Refusal.PARTY_FULL, limit=60):
        parties.hosting.set_playing('host', code, True)


@pytest.mark.parametrize('player', ['guest', 'stranger'])
def test_only_the_host_can_do_what_a_host_does(parties, code, player):
    before, host = parties.read(code), parties.hosting
    for action, *arguments in [
        (host.start_round,),
        (host.set_minutes, 1),
        (host.set_rival, 'easy', True),
        (host.set_playing, False),
        (host.set_locked, True),
        (host.remove, before.party.seat_of('guest').number),
        (host.end,),
    ]:
        with refused(Refusal.NOT_THE_HOST):
            action(player, code, *arguments)
    assert parties.read(code) == before


def test_a_host_cannot_ask_for_nonsense(parties, code):
    host = parties.hosting
    with refused(Refusal.BAD_ROUND_LENGTH):
        host.set_minutes('host', code, 2)
    with refused(Refusal.NO_SUCH_RIVAL):
        host.set_rival('host', code, 'perfect', True)
    with refused(Refusal.NOT_A_GUEST):
        host.remove('host', code, 0)
    alone = parties.open('loner', 'Lynx').code
    host.set_playing('loner', alone, False)
    with refused(Refusal.NOBODY_PLAYING):
        host.start_round('loner', alone)


def test_the_clock_opens_and_closes_a_round(parties, code, clock, scene):
    first = parties.hosting.start_round('host', code)
    assert parties.hosting.start_round('host', code).rounds == first.rounds
    clock.now += 2.5
    assert (scene().phase, scene().seconds, parties.lives('guest', code).run) == (Phase.COUNTDOWN, 1, None)
    clock.now += 0.5
    assert (scene().phase, scene().seconds) == (Phase.PLAYING, 180)
    assert parties.lives('guest', code).run.game == parties.lives('host', code).run.game
    clock.now += 179.5
    lives = play(parties, 'guest', code, 1)
    clock.now += 0.5
    with refused(Refusal.TIME_IS_UP):
        parties.play('guest', lives, drop(lives.run, lives.run.game.legal_moves()[0]))
    assert scene().phase is Phase.RESULTS
    assert ranking(scene().entrants) == [(1, 'Heron', lives.score)]


def test_an_instance_whose_clock_is_behind_takes_no_early_move(parties, code, clock, racing):
    lives = parties.lives('guest', code)
    clock.now -= 0.5
    with refused(Refusal.BOARD_NOT_OPEN):
        parties.play('guest', lives, drop(lives.run, lives.run.game.legal_moves()[0]))


def test_a_stuck_player_waits_five_seconds_for_the_pieces_of_everyones_second_life(parties, code, clock, racing, scene):
    first = play(parties, 'guest', code)
    clock.now += 4.5
    assert parties.lives('guest', code).runs == first.runs
    assert first.seconds_to_wait(clock.now) == 1
    assert scene().entrants[0].round_score.colours == first.run.game.colours
    play(parties, 'host', code)
    clock.now += 0.5
    second = parties.lives('guest', code)
    assert second == first.at(clock.now)
    assert (second.run.game.board, second.score) == (0, first.score)
    assert second.run.game.seed != first.run.game.seed
    assert [set(entrant.round_score.colours) == {'.'} for entrant in scene().entrants] == [False, True]
    clock.now += 4.5
    assert parties.lives('host', code).run.game == second.run.game
    total = first.score + play(parties, 'guest', code, 2).run.game.score
    assert ranking(scene().entrants) == [(1, 'Heron', total), (2, 'Otter', first.score)]


def test_two_tabs_play_a_first_move_once(parties, code, racing):
    one, two = parties.lives('guest', code), parties.lives('guest', code)
    sent = drop(one.run, one.run.game.legal_moves()[0])
    played, _ = parties.play('guest', two, sent)
    with pytest.raises(StaleError):
        parties.play('guest', one, sent)
    assert parties.refresh(one) == played


def test_one_damaged_board_does_not_stop_the_party(services, code, racing, scene):
    lives = play(services.parties, 'guest', code, 2)
    with services.database.write() as connection:
        connection.execute(runs.update().values(position='{"colours'))
    assert ranking(scene().entrants)[0] == (1, 'Heron', lives.score)
    assert services.parties.refresh(lives).run.game == lives.run.game
    assert scene().entrants[0].round_score.colours == lives.run.game.colours


def test_a_life_has_no_hints_sets_no_best_and_opens_to_review_when_the_round_ends(services, code, clock, racing):
    ended, cut_short = play(services.parties, 'guest', code).run, play(services.parties, 'host', code, 2).run
    with refused(Refusal.NO_HINTS_IN_PARTY):
        services.runs.assist(cut_short)
    for run in (ended, cut_short):
        with refused(Refusal.REVIEW_AFTER_ROUND):
            services.replays.open(run.player, run.id)
    clock.now += 180
    for run in (ended, cut_short):
        assert services.replays.open('anybody', run.id).position(run.game.played) == run.game
        assert (services.runs.best(run.player, 'classic'), paths.resume(run)) == (0, f'/party/{code}')


def test_standings_add_up_the_rounds_and_ties_share_a_place(parties, code, clock, racing, scene):
    parties.join('late', code, 'Newt')
    tied = play(parties, 'guest', code, 2).score
    play(parties, 'late', code, 2)
    clock.now += 180
    parties.join('after', code, 'Wren')
    assert ranking(scene().entrants) == [(1, 'Heron', tied), (1, 'Newt', tied)]
    parties.hosting.set_minutes('host', code, 1)
    first, second = parties.hosting.start_round('host', code).rounds
    assert first.seed != second.seed
    clock.now += 3
    more = play(parties, 'late', code, 1).score
    clock.now += 60
    assert ranking(scene().entrants)[0] == (1, 'Newt', more)
    assert ranking(scene().standings) == [(1, 'Newt', tied + more), (2, 'Heron', tied), (3, 'Wren', 0)]


def test_one_player_in_two_parties_has_a_score_in_each(parties, code, clock, scene):
    other = parties.open('guest', 'Heron').code
    parties.hosting.start_round('guest', other)
    parties.hosting.start_round('host', code)
    clock.now += 3
    play(parties, 'guest', other, 1)
    assert [entrant.score for entrant in scene().entrants] == [0, 0]


def test_rivals_keep_their_points_in_the_standings(parties, code, clock, scene):
    parties.hosting.set_playing('host', code, False)
    parties.hosting.set_rival('host', code, 'hard', True)
    totals = []
    for _ in range(2):
        parties.hosting.start_round('host', code)
        clock.now += 183
        assert [(one.name, one.simulated) for one in scene().entrants] == [('Hard bot', True), ('Heron', False)]
        totals.append(scene().entrants[0].score)
    parties.hosting.set_rival('host', code, 'hard', False)
    assert ranking(scene().standings) == [(1, 'Hard bot', sum(totals)), (2, 'Heron', 0)]
    assert parties.lives('host', code).round is None


def test_a_lock_keeps_out_newcomers_and_a_removed_player_stays_out(parties, code, racing, scene):
    play(parties, 'guest', code, 1)
    party = parties.hosting.set_locked('host', code, True)
    parties.join('guest', code, 'Heron')
    with refused(Refusal.PARTY_LOCKED):
        parties.join('late', code, 'Newt')
    parties.hosting.set_locked('host', code, False)
    parties.hosting.remove('host', code, party.seat_of('guest').number)
    with refused(Refusal.REMOVED_FROM_PARTY):
        parties.join('guest', code, 'Egret')
    assert (ranking(scene().entrants), parties.lives('guest', code).run) == ([(1, 'Otter', 0)], None)


def test_a_guest_can_take_over_after_the_host_has_been_gone_a_minute(parties, code, clock, scene):
    clock.now += 50
    parties.hosting.note_presence(scene().party, [scene().party.host])
    clock.now += 59
    with refused(Refusal.HOST_IS_HERE):
        parties.hosting.take_over('guest', code)
    clock.now += 1
    with refused(Refusal.JOIN_BEFORE_TAKING_OVER):
        parties.hosting.take_over('stranger', code)
    assert scene().host_is_gone
    parties.hosting.take_over('guest', code)
    assert not scene().host_is_gone
    with refused(Refusal.NOT_THE_HOST):
        parties.hosting.start_round('host', code)
    assert parties.hosting.start_round('guest', code).round


def test_a_party_closes_two_hours_after_its_host_left_or_a_day_after_it_opened(parties, code, clock, scene):
    kept = parties.open('keeper', 'Lynx').code
    for hour in range(1, 25):
        clock.now += HOUR
        for party in (parties.read(kept).party, *([scene().party] if hour >= 2 else [])):
            parties.hosting.note_presence(party, [party.host])
        assert (scene().phase is Phase.CLOSED, parties.joined_by('keeper') == []) == (hour >= 2, hour == 24)
    with refused(Refusal.PARTY_CLOSED):
        parties.join('late', code, 'Newt')
    with refused(Refusal.PARTY_CLOSED, NotFoundError):
        parties.find(Guesser('late', 'here'), code)
    assert parties.find(Guesser('guest', 'here'), code).code == code


def test_the_limits_on_parties_and_rounds(parties, code, clock, monkeypatch):
    second, _ = parties.open('host', 'Otter'), parties.open('host', 'Otter')
    with refused(Refusal.TOO_MANY_PARTIES, limit=3):
        parties.open('host', 'Otter')
    parties.hosting.end('host', second.code)
    parties.open('host', 'Otter')
    monkeypatch.setattr(hosting, 'MAX_ROUNDS', 1)
    parties.hosting.start_round('host', code)
    clock.now += 183
    with refused(Refusal.TOO_MANY_ROUNDS, limit=1):
        parties.hosting.start_round('host', code)


def test_a_code_is_used_again_only_after_a_week(parties, code, clock, monkeypatch):
    monkeypatch.setattr(party_service, 'new_code', lambda: code)
    with refused(Refusal.NO_PARTY_CODE_LEFT):
        parties.open('other', 'Lynx')
    clock.now += 7 * 24 * HOUR + 1
    parties.open('other', 'Lynx')
    assert [seat.name for seat in parties.read(code).party.seats] == ['Lynx']


def test_prune_deletes_old_parties_with_their_seats(services, code, clock):
    clock.now += 3 * 24 * HOUR
    recent, store = services.parties.open('host', 'Otter'), party_store.PartyStore(services.database)
    assert (store.count_older(clock.now - HOUR), store.prune(clock.now - HOUR)) == (1, 1)
    assert (store.get(code), store.get(recent.code)) == (None, recent)
    with services.database.read() as connection:
        assert party_player_store.export_player(connection, 'guest') == {'parties': []}


def test_an_export_holds_no_seed_and_an_erased_host_leaves_the_party_to_the_guests(
    services, code, clock, racing, scene
):
    alone = services.parties.open('host', 'Otter').code
    with services.database.write() as connection:
        exported = party_player_store.export_player(connection, 'host')
        party_player_store.erase_player(connection, 'host')
    assert [(seat['code'], seat['host']) for seat in exported['parties']] == [(code, True), (alone, True)]
    assert scene().party.round.seed not in json.dumps(exported)
    with pytest.raises(NotFoundError):
        services.parties.read(alone)
    assert not services.parties.join('late', code, 'Newt').is_host('late')
    clock.now += 60
    assert services.parties.hosting.take_over('guest', code).is_host('guest')


def test_linked_players_keep_one_seat_in_each_party(services, code):
    other = services.parties.open('host', 'Otter').code
    with services.database.write() as connection:
        party_player_store.merge_players(connection, 'guest', 'host')
    for party in (services.parties.read(one).party for one in (code, other)):
        assert (len(party.seats), party.is_host('guest')) == (1, True)
