"""A clock that was days fast or slow leaves no lasting harm once it is corrected."""

from datetime import date, timedelta

import pytest

from engine.admin.pruning import DAYS_TO_BELIEVE, hourly_pruning
from engine.errors import NotFoundError
from engine.leaderboard.reports import REPORTS_PER_DAY
from engine.leaderboard.store import EntryStore
from engine.party.rules import Phase
from engine.refusals import Refusal
from tests.challenges.test_answers import answer, send
from tests.support import games
from tests.support.refusals import refused

TODAY = date(2026, 12, 25)


@pytest.fixture
def go_to(clock):
    def go_to(days, time='12:00'):
        clock.utc = f'{TODAY + timedelta(days)}T{time}'

    return go_to


def free_game(services, player='ada'):
    run = services.runs.free(player, 'classic')
    return games.play(services, run, list(games.poor_moves(run.game))[:1])


def prune(services):
    return sum(hourly_pruning(services.database, services.calendar, 2))


@pytest.mark.parametrize('error', [9, 4000, -9])
def test_pruning_deletes_nothing_early_by_a_wrong_clock_and_does_not_wait_for_its_date(services, go_to, error):
    free_game(services)
    services.parties.open('ada', 'Ada')
    deleted = []
    for day in (0, error, error + 1, 0, 1):
        go_to(day, '13:00')
        deleted.append(prune(services))
    assert deleted == [0] * 5
    for day in range(2, 3 if error > 0 else 3 + DAYS_TO_BELIEVE):  # a slow clock's correction is a jump, too
        go_to(day, '13:00')
        deleted.append(prune(services))
    assert sum(deleted) == 2


@pytest.mark.parametrize('days_between_looks', [1, 3])
def test_pruning_catches_up_after_the_site_was_really_off(services, go_to, days_between_looks):
    free_game(services)
    prune(services)
    deleted = 0
    for look in range(DAYS_TO_BELIEVE + 1):
        go_to(60 + look * days_between_looks, '11:00')
        deleted += prune(services)
    assert deleted == 1


@pytest.mark.parametrize(('looked', 'answered'), [(9, 0), (0, -9)])
def test_a_try_is_new_whatever_the_clock_said_when_the_sender_last_looked(services, go_to, looked, answered):
    challenge = send(services, 'ada', 1)
    go_to(looked)
    answer(services, 'bo', challenge, 1)
    services.answers.mark_seen('ada', services.answers.read('ada', 1).answers[0])
    go_to(answered)
    run = answer(services, 'cy', challenge, 1)
    go_to(0)
    assert services.answers.has_new('ada')
    assert run.id in [one.run for one in services.answers.read('ada', 1).answers if one.is_new]
    services.answers.mark_seen('ada', services.answers.read('ada', 1).answers[0])
    assert not services.answers.has_new('ada')


def test_reports_from_a_fast_clock_do_not_use_up_the_days_before(services, go_to):
    for number in range(REPORTS_PER_DAY + 1):
        EntryStore(services.database).add(TODAY, f'player {number}', 'run', 'Name', number)
    last, *others = EntryStore(services.database).top(TODAY, 100)
    go_to(9)
    for entry in others:
        services.reports.report('ada', entry.id)
    go_to(0)
    services.reports.report('ada', last.id)
    assert len(services.reports.reported(100)) == REPORTS_PER_DAY + 1


def test_a_link_from_a_fast_clock_does_not_work_for_days_or_wait_for_its_date(services, go_to):
    linking = services.players.linking
    go_to(9)
    offer = linking.offer('ada', 'ada')
    proposal = linking.open_link('bo', offer.token)
    go_to(0)
    assert not linking.is_open(offer)
    with refused(Refusal.NO_SUCH_LINK, NotFoundError):
        linking.confirm('bo', 'bo', proposal)
    linking.offer('cy', 'cy')
    go_to(9)
    assert not linking.is_open(offer)


def test_a_party_from_a_fast_clock_closes_and_keeps_its_results(services, go_to):
    parties = services.parties
    go_to(9)
    code = parties.race_alone('ada', 'Ada').code
    go_to(9, '12:01')
    life = parties.lives('ada', code).run
    life = games.play(services, life, list(games.poor_moves(life.game))[:1])
    go_to(0)
    now = services.calendar.now()
    assert (parties.read(code).party.phase(now), parties.joined_by('ada')) == (Phase.CLOSED, [])
    assert [life.game.score] in [by_round for _, by_round in parties.results('ada', code)]
    assert services.replays.open('ada', life.id).run.id == life.id
    with refused(Refusal.PARTY_CLOSED):  # or it would lose its results, and stay closed
        parties.hosting.play_again('ada', code)
    assert parties.race_alone('ada', 'Ada').round.opens < now + 60


def test_an_operators_link_from_a_fast_clock_does_not_work_for_days(services, go_to):
    go_to(9)
    token = services.admin.new_link()
    go_to(0)
    with refused(Refusal.NO_SUCH_PAGE, NotFoundError):
        services.admin.check_link(token)
    with refused(Refusal.NO_SUCH_PAGE, NotFoundError):
        services.admin.use_link('boss', token)


def test_free_play_resumes_the_game_that_was_really_last(services, go_to):
    go_to(9)
    ahead = free_game(services)
    services.runs.give_up(free_game(services))
    go_to(0)
    assert services.runs.resume_free('ada', 'classic').id == ahead.id
    finished, unfinished = services.runs.give_up(free_game(services)), free_game(services)
    assert services.runs.resume_free('ada', 'classic').id == unfinished.id
    assert services.runs.last_finished_free('ada').id == finished.id


def test_a_drill_failed_by_a_fast_clock_comes_back_and_is_not_one_of_todays(services, go_to):
    go_to(9)
    services.drills.give_up(services.drills.open('ada', '1'))
    go_to(0)
    assert (services.drills.next_for('ada'), services.drills.open('ada', '1').counts) == ('1', True)
    assert services.today.round('ada').drills == 0
