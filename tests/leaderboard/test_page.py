"""The leaderboard under a daily and on its own page: posting, paging, failures and midnight."""

from datetime import date

import pytest

from engine.blocks import Game
from engine.daily.mode import DailyMode
from engine.leaderboard.store import EntryStore
from tests.support import games
from tests.support.games import LAST_MOVE
from tests.support.simulated import play, sees, shown, until
from tests.support.tabs import find, named, new_day, page_text, parts, press, reads, sees_game, submit, tagged, words_of
from ui import paths
from ui.leaderboard import view

DAY = date(2026, 12, 25)
DAILY = Game.new('classic', 'daily:2026-12-25')


@pytest.fixture(autouse=True)
def quick_watch(monkeypatch):
    monkeypatch.setattr(view, 'GAP_SECONDS', 0.05)
    monkeypatch.setattr(view, 'CHECK_SECONDS', 0.2)


def names(user):
    return [words_of(one) for one in tagged(user, 'table', 'bdi')]


def lines(user):
    return len(tagged(user, 'table', 'li'))


def test_practice_outlives_a_reload_and_links_to_the_unposted_score(simulate):
    async def scenario(user):
        await user.open('/')
        await play(user, [(0, 0, 0)])
        await press(user, 'Give up')
        await find(user, 'Give up your ranked game?')
        await press(user, 'confirm')
        await press(user, 'play-again')
        await reads(user, 'left-over', 'Post your score')
        await user.open('/')
        await sees_game(user, DAILY)
        await sees(user, 'caption', 'Practice')
        await press(user, 'left-over')
        await find(user, 'name')

    simulate(scenario)


def test_midnight_streaks_and_past_days(simulate, services, clock):
    async def scenario(user):
        clock.utc = '2026-12-25T23:59'
        run = DailyMode(DAY).new_run('ada')
        game = LAST_MOVE.model_copy(update={'played': 1, 'seed': run.game.seed})
        games.store_with_moves(services, run.model_copy(update={'game': game, 'start': game}), [])
        await user.open('/')
        new_day(services, clock, '2026-12-26T00:01')
        await play(user, [(0, 7, 6)])
        await sees_game(user, game.play((0, 7, 6)))
        await find(user, 'todays')
        await reads(user, 'countdown', 'Today’s game is ready to play')

        await user.open('/')
        await sees_game(user, Game.new('classic', 'daily:2026-12-26'))
        await sees(user, 'caption', 'Ranked')
        await press(user, 'left-over')
        await submit(user, 'post', 'Ada')
        await find(user, 'posted')

        for day, streak in [(26, '2 days'), (27, '3 days'), (29, '1 day')]:
            new_day(services, clock, f'2026-12-{day}T09:00')
            games.finish(services, services.runs.daily('ada'))
            await user.open('/')
            await reads(user, 'streak', f'Streak: {streak}')
        assert (await find(user, 'name')).value == 'Ada'
        await reads(user, 'countdown', 'Next daily game in 15 hr 0 min')

        await user.open('/table?day=2026-12-26')
        await sees(user, 'table', 'Nobody posted')
        assert len(tagged(user, 'history', 'li')) == 4
        await press(user, 'Day before')
        await sees(user, 'table', 'Ada')

    simulate(scenario)


def test_a_table_that_fails_says_so_and_keeps_the_name_for_a_retry(simulate, services, caplog):
    def rename(old, new):
        with services.database.write() as connection:
            connection.exec_driver_sql(f'ALTER TABLE {old} RENAME TO {new}')

    games.post(services, 'bo', 'Bo')
    games.finish(services, services.runs.daily('ada'))

    async def scenario(user):
        await user.open('/')
        await sees(user, 'table', 'Bo')
        rename('tallies', 'away')
        await submit(user, 'post', 'Ada')
        [form] = tagged(user, None, 'form')
        await until(lambda: any('can’t reach the saved games' in (words_of(one) or '') for one in form.descendants()))
        await sees(user, 'table', 'Try again')
        assert 'Bo' not in shown(user, 'table')
        rename('away', 'tallies')
        assert (await find(user, 'name')).value == 'Ada'
        await submit(user, 'post', 'Ada')
        await sees(user, 'table', '1st of 2')
        assert 'top' not in shown(user, 'table')

    simulate(scenario)
    # `simulate` fails on any logged error, and this one is meant.
    caplog.records[:] = [one for one in caplog.records if 'no such table: tallies' not in one.getMessage()]


def test_the_table_lists_everyone_and_then_pages(simulate, services):
    entries = EntryStore(services.database)
    games.post(services, 'ada', 'Ada')

    async def scenario(user):
        await user.open('/table')
        await sees(user, 'table', 'first to post')
        for number, score in enumerate(range(20, 130, 10)):
            entries.add(DAY, f'p{number}', 'run', f'Player {number}', score)
        await until(lambda: lines(user) == 12)
        [histogram] = (one for one in parts(user, 'table') if 'histogram' in one.classes)
        assert histogram.content.count('style="--count:1"') == 12
        assert not named(user, 'page')

        for number in range(95):
            entries.add(DAY, f'late{number}', 'run', f'Late {number}', 500)
        await reads(user, 'page', 'Page 1 of 3')
        assert lines(user) == 51
        await press(user, 'Next page')
        await until(lambda: names(user)[:1] == ['Late 50'])
        entries.add(DAY, 'champion', 'run', 'Champion', 900)
        await until(lambda: names(user)[:1] == ['Late 49'])
        await user.open('/table?page=99')
        await reads(user, 'page', 'Page 3 of 3')
        assert lines(user) == 8

    simulate(scenario)


def test_an_earlier_table_offers_todays_game_only_until_it_is_finished(simulate, services, clock):
    async def scenario(user):
        clock.utc = '2026-12-26T08:00'
        await user.open(paths.leaderboard(DAY))
        await reads(user, 'countdown', 'Today’s game is ready to play')
        games.finish(services, services.runs.daily('ada'))
        await user.open(paths.leaderboard(DAY))
        await reads(user, 'streak', 'Streak: 1 day')
        await reads(user, 'countdown', 'Next daily game in 16 hr 0 min')

    simulate(scenario)


def test_the_table_left_open_across_midnight_is_true_and_offers_todays(simulate, services, clock):
    async def scenario(user):
        await user.open('/table')
        games.finish(services, services.runs.daily('ada'))
        await find(user, 'name')
        await sees(user, 'table', 'Post your score to take first place')
        assert 'Play today’s' not in page_text(user)

        new_day(services, clock, '2026-12-26T08:00')
        await find(user, 'Play today’s game')
        await reads(user, 'countdown', 'Today’s game is ready to play')
        await reads(user, 'streak', 'Streak: 1 day')
        new_day(services, clock, '2026-12-27T08:00')
        await reads(user, 'streak', 'Streak: 0 days')
        await until(lambda: not named(user, 'name'))
        await press(user, 'Today')
        assert (await find(user, 'Leaderboard for 27 Dec 2026')).tag == 'h2'

    simulate(scenario)
