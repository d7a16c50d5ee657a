"""Word blocks' pages: the daily's two days, other tabs, and other languages."""

from datetime import date

from nicegui import ui

from engine.words import LEVEL_COUNT
from tests.support.pseudo import PSEUDO_RTL
from tests.support.simulated import element, play, sees, shown, until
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
        await sees(user, 'near', '3-day streak')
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
