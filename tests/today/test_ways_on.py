"""What a page says of the player's day is true, and leads somewhere."""

from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from engine.drills import load_drill
from tests.support import games
from tests.support.simulated import element, play, sees, until
from tests.support.tabs import find, named, press, reads, tagged
from tests.support.words import fill_in


@pytest.mark.parametrize(
    ('done', 'label', 'path'),
    [(0, 'Play today’s game', '/?day=today'), (1, 'Play Words', '/words/1'), (2, 'Play the Journey', '/journey')],
)
def test_drills_are_counted_and_the_third_leads_to_what_is_left(simulate, services, done, label, path):
    if done:
        games.finish(services, services.runs.daily('ada'))
    if done == 2:
        fill_in(services, services.progress.daily('ada'))
    services.drills.give_up(services.drills.open('ada', '1'))

    async def solve(user, number):
        await user.open(f'/drills/{number}')
        assert not named(user, 'today')
        await play(user, load_drill(number).answer)

    async def scenario(user):
        await solve(user, 2)
        await sees(user, 'solved', 'Drills today: 2 of 3.')
        assert not named(user, 'today') + named(user, 'way-on')
        await solve(user, 3)
        await sees(user, 'solved', 'Today’s drills are done!')
        await sees(user, 'today', '3 of 3')
        await reads(user, 'way-on', label)
        assert element(user, 'way-on').props['href'] == path
        await solve(user, 4)
        await sees(user, 'today', '3 of 3')
        assert not named(user, 'way-on')

    simulate(scenario)


def test_today_names_the_streak_that_it_means_and_knows_if_there_is_one(simulate, services, clock):
    async def scenario(user):
        fill_in(services, services.progress.daily('ada'))
        await user.open('/words/daily')
        await reads(user, 'today-note', 'Finish today’s game of Blocks to start a Blocks streak.')
        games.finish(services, services.runs.daily('ada'))
        await user.open('/words/daily')
        await reads(user, 'today-note', 'Come back tomorrow to keep your Blocks streak.')
        await reads(user, 'streak', 'Blocks streak: 1 day')
        clock.utc = '2026-12-26T08:00'
        await user.open('/me')
        await reads(user, 'today-note', 'Finish today’s game of Blocks to keep your Blocks streak.')

    simulate(scenario)


def test_whatever_says_to_save_the_streak_links_to_yesterday(simulate, services, clock):
    games.finish(services, services.runs.daily('ada'))
    clock.utc = '2026-12-27T08:00'
    games.finish(services, services.runs.daily('ada'))

    async def scenario(user):
        for path in ('/me', '/table', '/'):
            await user.open(path)
            await find(user, 'save-streak')
            assert element(user, 'save-streak').props['href'] == '/?day=2026-12-26'
        await press(user, 'play-again')
        await find(user, 'Post your score')
        await until(lambda: not named(user, 'game-over'))
        await reads(user, 'left-over', 'Save your streak')

    simulate(scenario)


def test_a_newcomer_is_offered_neither_yesterday_nor_the_word_daily(simulate, services):
    async def words_step(user):
        await user.open('/me')
        await sees(user, 'today', 'Words')
        return next(one.props['href'] for one in tagged(user, 'today', 'nicegui-link') if 'words' in one.props['href'])

    async def scenario(user):
        await user.open('/')
        assert not named(user, 'left-over')
        assert await words_step(user) == '/words/1'
        await sees(user, 'today', 'Level 1')
        fill_in(services, services.progress.open('ada', 1))
        assert await words_step(user) == '/words/daily?day=today'

    simulate(scenario)


@contextmanager
def statements():
    seen = []

    def note(_connection, _cursor, statement, parameters, *_):
        seen.append((statement, parameters))

    sa.event.listen(sa.Engine, 'before_cursor_execute', note)
    try:
        yield seen
    finally:
        sa.event.remove(sa.Engine, 'before_cursor_execute', note)


def test_the_last_game_is_the_one_finished_last_and_is_found_by_an_index(services, clock):
    older = games.play(services, services.runs.free('ada', 'classic', 'older'), [(0, 0, 0)])
    clock.utc = '2026-12-25T20:00'
    games.finish(services, services.runs.free('ada', 'classic', 'newer'))
    clock.utc = '2026-12-25T21:00'
    games.finish(services, older)
    with statements() as seen:
        assert services.runs.last_finished_free('ada').id == older.id
    [(statement, parameters)] = [one for one in seen if 'FROM runs' in one[0]]
    with services.database.read() as connection:
        is_sqlite = connection.dialect.name == 'sqlite'
        if not is_sqlite:  # or it would scan so small a table
            connection.exec_driver_sql('SET enable_seqscan = off; SET enable_sort = off')
        plan = connection.exec_driver_sql(f'EXPLAIN {"QUERY PLAN" * is_sqlite} {statement}', parameters).all()
        if not is_sqlite:
            connection.exec_driver_sql('RESET enable_seqscan; RESET enable_sort')
    assert 'finished_runs' in str(plan)
    assert 'TEMP B-TREE' not in str(plan)
