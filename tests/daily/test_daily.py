from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from engine.leaderboard.standings import Place, Standings
from engine.leaderboard.store import EntryStore
from engine.players.names import clean_name
from engine.refusals import Refusal
from tests.support.careers import days_before, store_career
from tests.support.games import finish, play, post
from tests.support.refusals import refused
from ui.language import ENGLISH
from ui.leaderboard.standings import rank_words

DAY = date(2026, 12, 25)


def test_the_first_run_is_ranked_and_only_its_score_is_posted(services):
    ranked = services.runs.give_up(play(services, services.runs.daily('ada'), [(0, 0, 0)]))
    practice = services.runs.again(ranked)
    assert practice.game == services.runs.daily('bo').game
    practice = finish(services, practice)
    assert (ranked.ranked, practice.ranked, services.daily.player_day('ada', DAY).can_post) == (True, False, True)
    services.daily.post('ada', DAY, ' Ada ')
    part = services.daily.player_day('ada', DAY)
    assert (part.entry.name, part.entry.score, part.can_post, part.last_name) == ('Ada', 12, False, 'Ada')


def test_an_unfinished_run_and_free_play_cannot_be_posted(services):
    finish(services, services.runs.free('ada', 'classic'))
    play(services, services.runs.daily('bo'), [(0, 0, 0)])
    for player in ('ada', 'bo'):
        with refused(Refusal.RANKED_RUN_UNFINISHED):
            services.daily.post(player, DAY, 'Name')


def test_simultaneous_posts_from_one_browser_give_one_entry(services):
    finish(services, services.runs.daily('ada'))
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: services.daily.post('ada', DAY, f'Tab {number}'), range(6)))
    standings = services.daily.standings(DAY)
    assert (len(standings.top), standings.entries) == (1, 1)


def test_ties_share_a_rank_and_a_removed_entry_stops_counting(services):
    for name, moves in [('a', 1), ('b', 3), ('c', 3), ('d', 5)]:
        post(services, name, name, moves)
    standings = services.daily.standings(DAY)
    assert [(entry.name, standings.place(entry.score).rank) for entry in standings.top] == [
        ('d', 1),
        ('b', 2),
        ('c', 2),
        ('a', 4),
    ]
    EntryStore(services.database).remove(standings.top[0].id)
    services.daily.post('d', DAY, 'again')
    standings = services.daily.standings(DAY)
    assert [standings.place(entry.score) for entry in standings.top] == [(1, 3), (1, 3), (3, 3)]


def test_a_run_belongs_to_the_day_that_dealt_it(services, clock):
    clock.utc = '2026-12-25T23:59'
    run = play(services, services.runs.daily('ada'), [(0, 0, 0)])
    clock.utc = '2026-12-26T00:01'
    assert services.daily.left_over('ada') == run == services.runs.daily('ada', DAY)
    finish(services, run)
    services.daily.post('ada', DAY, 'Ada')
    today = services.runs.daily('ada')
    assert (today.ranked, today.stored, services.daily.left_over('ada')) == (True, False, None)
    assert [services.daily.standings(day).entries for day in (DAY, today.day)] == [1, 0]


def test_a_daily_closes_at_the_end_of_the_next_day(services, clock):
    unfinished = play(services, services.runs.daily('ada'), [(0, 0, 0)])
    for player in ('bo', 'cy'):
        finish(services, services.runs.daily(player))
    clock.utc = '2026-12-26T23:59'
    services.daily.post('bo', DAY, 'Bo')
    clock.utc = '2026-12-27T00:00'
    with refused(Refusal.LEADERBOARD_CLOSED):
        services.daily.post('cy', DAY, 'Cy')
    with refused(Refusal.DAILY_CLOSED):
        play(services, unfinished, [(1, 5, 5)])


def test_a_streak_counts_finished_ranked_runs_on_consecutive_days(services, clock):
    streaks = []
    for day in (25, 26, 27, 29):
        clock.utc = f'2026-12-{day}T08:00'
        before = services.daily.player_day('ada', DAY).streak
        finish(services, services.runs.daily('ada'))
        streaks.append((before, services.daily.player_day('ada', DAY).streak))
    assert streaks == [(0, 1), (1, 2), (2, 3), (0, 1)]
    assert [result.day.day for result in services.daily.player_day('ada', DAY).history] == [29, 27, 26, 25]


@pytest.mark.parametrize(('latest', 'streak'), [([1] * 40, 40), ([1] * 9 + [None], 9), ([1], 1), ([1, None, None], 0)])
def test_a_players_day_has_the_whole_streak_but_only_the_latest_dailies(services, latest, streak):
    store_career(services, 'ada', days_before(DAY, [1] * 30 + [None] + latest))
    store_career(services, 'bo', days_before(DAY, [1] * 80))
    own = services.daily.player_day('ada', DAY)
    assert (own.streak, len(own.history), services.daily.player_day('bo', DAY).streak) == (streak, 7, 80)


def test_places_in_words():
    places = [Place(1, 2), Place(2, 9), Place(1, 10), Place(3, 40), Place(11, 11), Place(112, 100_000), Place(21, 1000)]
    assert [(rank_words(ENGLISH, place), place.top_percent) for place in places] == [
        ('1st of 2', None),
        ('2nd of 9', None),
        ('1st of 10', 10),
        ('3rd of 40', 8),
        ('11th of 11', 100),
        ('112th of 100,000', 1),
        ('21st of 1,000', 3),
    ]


def test_one_huge_score_does_not_flatten_the_histogram():
    standings = Standings(DAY, [], [(0, 5), (49, 100), (50, 60), (590, 34), (1_000_000, 1)])
    assert (standings.bar_width, standings.histogram) == (50, [105, 60, *[0] * 9, 35])


@pytest.mark.parametrize(
    ('typed', 'name'),
    [
        ('\t Ada\u00a0  L \n', 'Ada L'),
        ('Zoe\u0308', 'Zoë'),
        ('小明', '小明'),
        ('سارة\u200f', 'سارة'),
        ('\ufeff\u202a Ada\u200b \u202c\u2069', 'Ada'),
        ('🏴\U000e0067\U000e0062\U000e007f\u200e', '🏴\U000e0067\U000e0062\U000e007f'),
        ('می\u200cروم', 'می\u200cروم'),
        ('👨\u200d👩\u200d👧' * 20, '👨\u200d👩\u200d👧' * 20),
        ('<b>x</b>', '<b>x</b>'),
    ],
)
def test_names_in_any_script(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    ('typed', 'reason', 'fields'),
    [
        ('  ', Refusal.NAME_EMPTY, {}),
        ('\u200d\u3164\u2800', Refusal.NAME_EMPTY, {}),
        ('x' * 21, Refusal.NAME_TOO_LONG, {'limit': 20}),
        ('a\u202eb', Refusal.NAME_HAS_CONTROL, {'character': 'U+202E'}),
        ('a\u2066b', Refusal.NAME_HAS_CONTROL, {'character': 'U+2066'}),
        ('a\x00b', Refusal.NAME_HAS_CONTROL, {'character': 'U+0000'}),
        ('a\nb', Refusal.NAME_HAS_CONTROL, {'character': 'U+000A'}),
        ('a\ud800', Refusal.NAME_HAS_CONTROL, {'character': 'U+D800'}),
        ('a' + '\u0301' * 30, Refusal.NAME_HAS_TOO_MANY_MARKS, {}),
    ],
)
def test_bad_names_are_told_why(typed, reason, fields):
    with refused(reason, **fields):
        clean_name(typed)
