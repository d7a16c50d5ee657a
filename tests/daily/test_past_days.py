"""Yesterday's daily is still ranked, any earlier one is practice, and a streak can be mended."""

from datetime import date

import pytest

from engine.admin.pruning import OldRuns
from engine.blocks import Game
from engine.refusals import Refusal
from tests.support.careers import days_before, store_career
from tests.support.games import finish, play
from tests.support.refusals import refused

TODAY, YESTERDAY, CLOSED = (date(2026, 12, day) for day in (25, 24, 23))


def test_yesterdays_ranked_run_can_be_begun_finished_and_posted(services):
    waiting = services.daily.left_over('ada')
    assert (waiting.day, waiting.stored) == (YESTERDAY, False)
    run = finish(services, services.runs.daily('ada', YESTERDAY))
    services.daily.post('ada', YESTERDAY, 'Ada')
    assert (run.ranked, services.daily.standings(YESTERDAY).top[0].score) == (True, run.game.score)
    assert (services.daily.left_over('ada'), services.runs.daily('ada').stored) == (None, False)


def test_a_page_left_open_begins_its_ranked_run_until_the_end_of_the_next_day(services, clock):
    in_time, too_late = services.runs.daily('ada'), services.runs.daily('bo')
    clock.utc = '2026-12-26T23:59'
    assert play(services, in_time, [(0, 0, 0)]).ranked
    clock.utc = '2026-12-27T00:00'
    with refused(Refusal.DAILY_CLOSED):
        play(services, too_late, [(0, 0, 0)])


def test_no_later_day_opens(services):
    with refused(Refusal.DAILY_NOT_OPEN):
        services.runs.daily('ada', date(2026, 12, 26))


@pytest.mark.parametrize('day', [CLOSED, date.min])
def test_an_earlier_day_is_practice_with_no_streak_or_medal(services, day):
    fresh = services.runs.daily('ada', day)
    assert fresh.game == Game.new('classic', f'daily:{day}')
    begun = play(services, fresh, fresh.game.legal_moves()[:1])
    [line] = services.players.history.runs('ada', 1).lines
    assert (services.runs.daily('ada', day), line.can_resume, line.can_review) == (begun, True, False)
    run = finish(services, begun)
    own = services.daily.player_day('ada', day)
    assert (run.ranked, own.ranked, own.can_post, own.history, own.streak_that_day) == (False, None, False, [], 0)
    assert services.players.history.summary('ada').dailies.scores == {}
    with refused(Refusal.RANKED_RUN_UNFINISHED):
        services.daily.post('ada', day, 'Ada')


@pytest.mark.parametrize('is_finished', [False, True])
def test_practice_on_a_closed_day_leaves_its_ranked_run_as_it_was(services, clock, is_finished):
    ranked = play(services, services.runs.daily('ada'), [(0, 0, 0)])
    ranked = finish(services, ranked) if is_finished else ranked
    clock.utc = '2026-12-27T00:00'
    fresh = services.runs.daily('ada', TODAY, ranked.id)
    assert (fresh.ranked, fresh.game.played, services.runs.refresh(fresh)) == (False, 0, fresh)
    practice = finish(services, fresh)
    assert services.runs.daily('ada', TODAY, ranked.id) == practice
    assert services.daily.ranked_run('ada', TODAY) == ranked
    assert services.daily.streaks('ada').longest == is_finished


def test_deleted_practice_of_a_closed_day_does_not_come_back_ranked(services):
    practice = finish(services, services.runs.daily('ada', CLOSED))
    OldRuns(services.database).prune(services.calendar.now() + 1, ranked_too=False)
    fresh = services.runs.refresh(practice)
    assert (fresh.day, fresh.stored, fresh.ranked) == (CLOSED, False, False)


@pytest.mark.parametrize(
    ('days', 'streak', 'mended'), [([1, 1, None, None], 0, 3), ([1, 1, None, 1], 1, 4), ([1, None, None, 1], 1, 0)]
)
def test_yesterday_mends_a_streak(services, days, streak, mended):
    store_career(services, 'ada', days_before(TODAY, days))
    before = services.daily.player_day('ada', TODAY)
    finish(services, services.runs.daily('ada', YESTERDAY))
    after = services.daily.player_day('ada', TODAY)
    assert (before.streak, before.streak_if_mended) == (streak, mended)
    assert (after.streak, after.streak_if_mended) == (mended or 2, 0)


def test_a_day_is_shared_with_the_streak_that_it_completed(services):
    store_career(services, 'ada', days_before(TODAY, [1, 1, 1]))
    own = services.daily.player_day('ada', YESTERDAY)
    assert (own.streak_that_day, own.streak) == (2, 3)
