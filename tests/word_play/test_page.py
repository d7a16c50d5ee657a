"""Word blocks' pages: the daily's two days, other tabs, and other languages."""

import re
import shutil
from datetime import date

import pytest
from nicegui import ui

from engine.words import LEVEL_COUNT, daily_number, load_daily, pack
from tests.support.pseudo import PSEUDO_RTL
from tests.support.simulated import element, play, sees, shown, until
from tests.support.tabs import (
    addresses,
    find,
    marked,
    named,
    new_day,
    open_refusal,
    page_text,
    parts,
    press,
    reads,
    tab_of,
    tagged,
    words_of,
)
from tests.support.words import fill_in
from ui.server.runtime.chores import NEW_DAY
from ui.shell.share import ShareButton
from ui.word_play.chapters import CHAPTERS


def shared(user):
    """The result's own text. The strip below it has a second button, for the whole day."""
    (button,) = (one for one in user.find(ShareButton).elements if 'primary' in one.classes)
    return button.props['data-story']


def test_the_chapters_hold_each_level_once():
    assert [number for chapter in CHAPTERS for number in chapter.levels] == list(range(1, LEVEL_COUNT + 1))


def test_yesterdays_puzzle_is_offered_saves_the_streak_and_is_shared_as_its_own_day(simulate, services, clock):
    async def scenario(user):
        for day in (23, 25):
            clock.utc = f'2026-12-{day}T12:00'
            fill_in(services, services.progress.daily('ada'))
        for path in ('/words', '/words/daily'):
            await user.open(path)
            assert 'save your streak' in shown(user, 'left-over')
        await user.open(element(user, 'left-over').props['href'])
        assert element(user, 'practice') is None
        homes = services.progress.daily('ada', date(2026, 12, 24)).puzzle.level.homes
        await play(user, [(block, *home) for block, home in enumerate(homes)])
        await sees(user, 'near', 'Words streak: 3 days')
        await sees(user, 'today', 'Share your day')
        title, _, _, streak, link = shared(user).splitlines()
        assert (title, streak) == ('Eightfold daily word puzzle, 24 Dec 2026', '🔥 2-day streak')
        assert link.endswith('/words/daily?day=2026-12-24')

    simulate(scenario)


def test_yesterdays_puzzle_becomes_practice_at_midnight(simulate, services, clock):
    async def scenario(user):
        await user.open('/words/daily?day=2026-12-24')
        clock.utc = '2026-12-26T00:01'
        services.channel.announce(NEW_DAY)
        await sees(user, 'practice', 'Practice')
        fill_in(services, services.progress.daily('ada', date(2026, 12, 24)))
        await sees(user, 'near', '0 hints')
        assert 'streak' not in shown(user, 'near')
        assert '(practice)' in shared(user)

    simulate(scenario)


def test_the_picker_follows_another_tab_and_says_why_a_filter_is_empty(simulate, services):
    async def scenario(user):
        await user.open('/words')
        user.find(kind=ui.label, content='Unfinished').click()
        await sees(user, 'no-levels', 'You have no unfinished levels.')
        fill_in(services, services.progress.open('ada', 40), but=2)
        await sees(user, 'continue', 'Continue: level 40')
        await until(lambda: not element(user, 'no-levels').visible)

    simulate(scenario)


def test_only_other_languages_are_told_that_the_words_are_english(simulate):
    async def scenario(user):
        for path in ('/words', '/words/1', '/words/daily'):
            await user.open(f'{path}?lang=en')
            assert element(user, 'in-english') is None
            await user.open(f'{path}?lang={PSEUDO_RTL}')
            assert 'are in English' in shown(user, 'in-english')

    simulate(scenario)


def test_at_midnight_an_untouched_daily_becomes_todays_and_a_begun_one_offers_it(simulate, services, clock):
    friday, saturday = (load_daily(daily_number(date(2026, 12, day))) for day in (25, 26))

    def heading(user):
        return [words_of(part) for one in tagged(user, None, 'h1') for part in one.descendants()]

    async def scenario(idle):
        clock.utc = '2026-12-25T23:58'
        busy, browsing = tab_of('bo'), tab_of('cy')
        given = addresses(busy)
        for user, path in ((idle, '/words/daily'), (busy, '/words/daily?day=today'), (browsing, '/words')):
            await user.open(path)
        await play(busy, [(0, *friday.homes[0])])
        assert not named(busy, 'todays')
        await until(lambda: given[-1:] == ['/words/daily'])
        new_day(services, clock, '2026-12-26T00:01')
        await until(lambda: heading(idle) == ['Sat 26 Dec'])
        assert len(marked(idle, 'data-square')) == saturday.rows * saturday.cols
        await until(lambda: current_day(browsing) == ['Sat'])
        for _ in range(2):
            await find(busy, 'todays')
            assert len(marked(busy, 'data-placed')) == 1
            await until(lambda: given and given[-1] == '/words/daily?day=2026-12-25')
            await busy.open(given[-1])
        await press(busy, 'todays')
        assert heading(busy) == ['Sat 26 Dec']
        assert not named(busy, 'todays')
        await reads(busy, 'left-over', 'Finish yesterday’s puzzle')

    simulate(scenario)


def current_day(user):
    [week] = (one for one in parts(user) if 'week' in one.classes)
    return re.findall(r'aria-current="date">(\w+)<', week.content)


@pytest.fixture
def damaged_second_level(tmp_path, monkeypatch):
    data = shutil.copytree(pack.DATA, tmp_path / 'pack')
    levels = data / pack.LEVELS
    levels.write_text(levels.read_text().replace('{"number":2,', '{"number":2,oops', 1))
    monkeypatch.setattr(pack, 'DATA', data)
    pack.load_level.cache_clear()


@pytest.mark.usefixtures('damaged_second_level')
def test_a_damaged_level_says_so_and_the_others_play(simulate):
    async def scenario(user):
        await open_refusal(user, '/words/2')
        await sees(user, 'problem', 'Level 2 is damaged')
        await user.open('/words/3')
        await press(user, 'Hint')
        await until(lambda: 'costs one star' in page_text(user))
        await press(user, 'confirm')
        await find(user, 'clue')
        await press(user, 'Hint')
        await until(lambda: len(marked(user, 'data-placed')) == 1)

    simulate(scenario)


def test_a_newcomer_is_offered_level_1_until_they_solve_a_level_or_begin_a_daily(simulate, services):
    async def scenario(user):
        for path, offer in (('/words', 'continue'), ('/words/daily', 'first-level')):
            await user.open(path)
            (main,) = (one for one in parts(user) if 'primary' in one.classes)
            assert (main.props['data-testid'], main.props['href']) == (offer, '/words/1')
        await play(user, [(0, *services.progress.daily('ada').puzzle.level.homes[0])])
        await until(lambda: not named(user, 'first-level'))
        fill_in(services, services.progress.open('bo', 1))
        for tab in (user, tab_of('bo')):
            await tab.open('/words/daily?day=2026-12-24')
            assert not named(tab, 'first-level')

    simulate(scenario)
