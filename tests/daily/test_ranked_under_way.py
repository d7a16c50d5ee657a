"""Ranked runs of one day on devices that are then linked."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from itertools import islice, permutations

import pytest
import sqlalchemy as sa

from engine.admin.pruning import OldRuns
from engine.errors import RefusedError, StaleError
from engine.refusals import Refusal
from engine.runs.history_store import IS_FINISHED_DAILY
from engine.runs.store import runs
from tests.support.careers import link
from tests.support.games import play, poor_moves
from tests.support.refusals import refused
from ui.language import ENGLISH
from ui.leaderboard.panel import daily_story
from ui.leaderboard.view import DayView
from ui.paths import Links

DAY = date(2026, 12, 25)
BOTH_WAYS = pytest.mark.parametrize(('phone', 'laptop'), [('ada', 'bo'), ('bo', 'ada')])


def go_on(services, run, moves):
    return play(services, run, islice(poor_moves(run.game), moves))


def begun(services, player, moves):
    return go_on(services, services.runs.daily(player, DAY), moves)


def finished(services, player, moves):
    return services.runs.give_up(begun(services, player, moves))


def counting(services):
    with services.database.read() as connection:
        return list(connection.scalars(sa.select(runs.c.id).where(IS_FINISHED_DAILY)))


@BOTH_WAYS
@pytest.mark.parametrize('gives_up', [False, True])
def test_a_run_under_way_stays_ranked_and_counts_once_it_ends_higher(services, phone, laptop, gives_up):
    tab, low, heard = begun(services, phone, 4), finished(services, laptop, 1), []
    link(services, 'bo', to='ada')
    services.runs.milestone_listeners.append(heard.append)
    shown = services.runs.daily('ada')
    assert (shown.id, shown.ranked, shown.ended) == (tab.id, True, False)
    assert (counting(services), services.daily.streaks('ada').current) == ([low.id], 1)
    lines = services.players.history.runs('ada', 1).lines
    assert [(line.run.ranked, line.can_resume) for line in lines] == [(True, False), (True, True)]

    ended = services.runs.give_up(tab) if gives_up else go_on(services, tab, 99)
    assert (ended.ranked, counting(services)) == (True, [tab.id])
    assert [(run.id, run.ranked) for run in heard] == [(tab.id, True)]
    assert services.runs.daily('ada').id == tab.id
    services.daily.post('ada', DAY, 'Ada')
    assert [entry.score for entry in services.daily.standings(DAY).top] == [ended.game.score]


@BOTH_WAYS
@pytest.mark.parametrize('moves', [1, 4])
def test_one_that_ends_no_higher_changes_nothing(services, phone, laptop, moves):
    tab, high, heard = begun(services, phone, moves), finished(services, laptop, 4), []
    link(services, 'bo', to='ada')
    services.runs.milestone_listeners.append(heard.append)
    assert not services.runs.give_up(tab).ranked
    assert [run.ranked for run in heard] == [True]
    assert counting(services) == [high.id] == [services.runs.daily('ada').id]


@pytest.mark.parametrize('order', list(permutations(range(3))))
def test_of_three_under_way_the_highest_finished_counts_at_each_step(services, order):
    tabs = [begun(services, player, moves) for player, moves in [('ada', 2), ('bo', 3), ('cy', 1)]]
    link(services, 'cy', to='bo')
    link(services, 'bo', to='ada')
    assert (counting(services), services.daily.ranked_run('ada', DAY).id) == ([], tabs[1].id)
    ended = []
    for number in order:
        shown = services.runs.daily('ada')
        assert (shown.ranked, shown.ended) == (True, False)
        assert services.runs.daily('ada', DAY, tabs[number].id).id == tabs[number].id
        ended.append(services.runs.give_up(go_on(services, tabs[number], 1)))
        assert counting(services) == [max(ended, key=lambda run: run.game.score).id]
    assert services.runs.daily('ada').id == tabs[1].id


def test_two_that_end_at_once_leave_the_higher(services):
    tabs = [begun(services, 'ada', 1), begun(services, 'bo', 2), begun(services, 'cy', 3)]
    link(services, 'bo', to='ada')
    link(services, 'cy', to='ada')
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(services.runs.give_up, tabs))
    assert counting(services) == [tabs[2].id]


def test_a_second_tab_cannot_end_it_again(services):
    finished(services, 'ada', 1)
    tab = begun(services, 'bo', 2)
    link(services, 'bo', to='ada')
    go_on(services, tab, 1)
    with pytest.raises(StaleError):
        services.runs.give_up(tab)


def test_ending_higher_earns_no_second_entry(services):
    low, tab = finished(services, 'ada', 1), begun(services, 'bo', 4)
    services.daily.post('ada', DAY, 'Ada')
    link(services, 'bo', to='ada')
    services.runs.give_up(tab)
    services.daily.post('ada', DAY, 'Ada')
    own = services.daily.player_day('ada', DAY)
    assert (own.ranked.id, own.can_post, own.posted_another_run) == (tab.id, False, True)
    assert [entry.run for entry in services.daily.standings(DAY).top] == [low.id]


def test_it_is_offered_the_next_day_and_cannot_go_on_once_its_day_has_closed(services, clock):
    low, tab = finished(services, 'ada', 1), begun(services, 'bo', 4)
    services.daily.post('ada', DAY, 'Ada')
    link(services, 'bo', to='ada')
    clock.utc = '2026-12-26T20:00'
    left_over = services.daily.left_over('ada')
    assert left_over.id == tab.id
    clock.utc = '2026-12-27T00:01'
    for late in (services.runs.give_up, lambda run: go_on(services, run, 1)):
        with pytest.raises(RefusedError) as refused:
            late(left_over)
        assert refused.value.reason is Refusal.DAILY_CLOSED
    practice = go_on(services, services.runs.daily('ada', DAY, tab.id), 1)
    assert (practice.ranked, practice.game.played, counting(services)) == (False, 1, [low.id])
    assert services.runs.daily('ada', DAY).id == practice.id


def test_pruning_spares_it_and_takes_the_practice_beside_it(services, clock):
    low, tab = finished(services, 'ada', 1), begun(services, 'bo', 4)
    go_on(services, services.runs.again(low), 6)
    link(services, 'bo', to='ada')
    assert services.runs.daily('ada').id == tab.id
    assert OldRuns(services.database).prune(clock(), ranked_too=False) == 1
    services.runs.give_up(tab)
    assert counting(services) == [tab.id]


def test_it_stays_ranked_after_unlinking(services):
    finished(services, 'ada', 1)
    tab = begun(services, 'bo', 4)
    link(services, 'bo', to='ada')
    services.players.linking.unlink_others('bo', 'ada')
    with services.database.read() as connection:
        [heir] = connection.scalars(sa.select(runs.c.player).distinct())
    services.runs.give_up(services.runs.daily(heir))
    assert counting(services) == [tab.id]


def test_an_open_ending_and_play_again_lead_to_the_one_under_way(services):
    tab, low = begun(services, 'bo', 4), finished(services, 'ada', 1)
    link(services, 'bo', to='ada')
    shown = [services.runs.refresh(low), services.runs.again(low), services.runs.daily('ada', DAY, low.id)]
    assert [run.id for run in shown] == [tab.id] * 3


@BOTH_WAYS
def test_of_two_finished_the_page_shows_the_one_that_counts(services, phone, laptop):
    high, low = finished(services, phone, 4), finished(services, laptop, 1)
    services.runs.give_up(go_on(services, services.runs.again(low), 6))
    link(services, 'bo', to='ada')
    open_tab = low.model_copy(update={'player': 'ada'})
    shown = [services.runs.daily('ada'), services.runs.daily('ada', DAY, low.id), services.runs.refresh(open_tab)]
    assert [(run.id, run.ranked) for run in shown] == [(high.id, True)] * 3
    practice = services.runs.again(shown[0])
    assert (practice.ranked, services.runs.daily('ada').id) == (False, practice.id)


@pytest.mark.parametrize(('poster', 'has_place'), [('ada', False), ('bo', True)])
def test_a_score_is_shared_only_with_its_own_place(services, poster, has_place):
    for player, moves in [('ada', 1), ('cy', 2), ('bo', 4)]:
        finished(services, player, moves)
    for player in (poster, 'cy'):
        services.daily.post(player, DAY, 'Otter')
    link(services, 'bo', to='ada')
    view = DayView(services.daily.player_day('ada', DAY), services.daily.standings(DAY))
    story = daily_story(ENGLISH, services.runs.daily('ada'), view, Links('https://example.org'))
    assert (' of 2' in story, '1st of 2' in story) == (has_place, has_place)


@BOTH_WAYS
def test_the_days_reviews_wait_for_a_run_under_way(services, phone, laptop):
    tab, own, theirs = begun(services, phone, 1), finished(services, laptop, 4), finished(services, 'cy', 9)
    link(services, 'bo', to='ada')

    def offered():
        return [line.can_review for line in services.players.history.runs('ada', 1).lines]

    for run in (own, theirs):
        with refused(Refusal.REVIEW_AFTER_OWN_RUN):
            services.replays.open('ada', run.id)
    assert offered() == [False, False]
    services.runs.give_up(tab)
    assert [len(services.replays.open('ada', run.id).moves) for run in (own, theirs)] == [4, 9]
    assert offered() == [True, True]
