"""Going on to another level without a page load."""

import gc

from engine.words import LEVEL_COUNT, load_level
from tests.support.simulated import as_drop, element, play, send, until
from tests.support.tabs import addresses, find, named, press
from tests.support.words import fill_in
from ui.word_play.game import WordsPage


def solve(services, number):
    fill_in(services, services.progress.open('ada', number))


async def go_on_to(user, number):
    await press(user, 'next-level')
    await find(user, f'Level {number}')


def test_the_next_level_comes_in_place_is_saved_and_follows_other_tabs(simulate, services):
    async def scenario(user):
        solve(services, 1)
        page, pushed = await user.open('/words/1'), addresses(user)
        await go_on_to(user, 2)
        await until(lambda: pushed == ['/words/2'])
        assert (user.client, page.title) == (page, 'Word blocks, level 2 · Eightfold')
        await play(user, [(block, *home) for block, home in enumerate(load_level(2).homes)])
        assert services.progress.stars('ada') == {1: 3, 2: 3}
        await press(user, 'play-again')
        await until(lambda: not named(user, 'next-level'))
        solve(services, 2)
        await find(user, 'next-level')
        assert (user.client, pushed) == (page, ['/words/2'])

    simulate(scenario)


def test_an_event_from_the_last_level_does_nothing(simulate, services):
    async def scenario(user):
        solve(services, 1)
        page = await user.open('/words/1')
        old = [element(user, 'play-again'), element(user, 'next-level')]
        late = [{'id': one.id, 'listener_id': next(iter(one._event_listeners)), 'args': ['{}']} for one in old]
        drop = as_drop(user, 0, *load_level(2).homes[0])
        await go_on_to(user, 2)
        for event in late:
            page.handle_event(event)
        await send(user, drop=drop)
        assert named(user, 'Level 2')
        assert services.progress.open('ada', 1).solved
        assert not services.progress.open('ada', 2).played

    simulate(scenario)


def test_the_daily_leads_to_where_the_levels_were_left(simulate, services):
    async def scenario(user):
        solve(services, 4)
        fill_in(services, services.progress.daily('ada'))
        await user.open('/words/daily')
        await go_on_to(user, 5)
        assert not element(user, 'today')

    simulate(scenario)


def test_the_last_level_leads_to_the_list(simulate, services):
    async def scenario(user):
        solve(services, LEVEL_COUNT)
        await user.open(f'/words/{LEVEL_COUNT}')
        assert (await find(user, 'All levels')).props['href'] == '/words'
        assert not named(user, 'next-level')

    simulate(scenario)


def test_a_sitting_holds_one_level(simulate, services):
    def held(page):
        gc.collect()
        levels = [one for one in gc.get_objects() if type(one) is WordsPage and one._frame.client is page]
        return len(levels), len(page.delete_handlers), len(page.connect_handlers)

    async def scenario(user):
        for number in range(1, 6):
            solve(services, number)
        page = await user.open('/words/1')
        at_first = held(page)
        for number in range(2, 6):
            await go_on_to(user, number)
        await until(lambda: held(page)[0] == 1)
        assert held(page)[1] <= at_first[1] + 1  # the first action adds the one that ends all tasks
        assert held(page)[2] == at_first[2]

    simulate(scenario)
