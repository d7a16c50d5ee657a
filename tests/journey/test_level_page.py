"""A level's page, on levels that are made here: its counters, its endings, the way on, and the hint."""

import json

import pytest

from engine.blocks import Goal
from engine.journey import level as levels
from engine.journey.level import LEVELS, Level
from tests.support import games, journey_tries
from tests.support.simulated import element, play, sees, shown, until
from tests.support.tabs import addresses, find, marked, named, open_refusal, press, reads, tab_of, tray

TOY = Level(
    number=1,
    board=('*aaaaaa.', '*bbbbbb.', *['........'] * 6),
    trays=(('#', '#', '#'), ('#', '#', '#'), ('#', '#', '###/###/###')),
    goal=Goal(gems=2, lines=2),
    par=2,
    solution=((0, 0, 7), (1, 1, 7)),
)
WASTE = [(move % 3, 3 + move // 4, move % 4) for move in range(8)]


@pytest.fixture(autouse=True)
def toy_pack(monkeypatch):
    pack = tuple(TOY.model_copy(update={'number': number}) for number in range(1, LEVELS + 1))
    monkeypatch.setattr(levels, 'pack', lambda: pack)


def win_after(wasted):
    return [*WASTE[:wasted], (wasted % 3, 0, 7), ((wasted + 1) % 3, 1, 7)]


def left(user):
    goals = {one.props['data-goal']: one.props['data-left'] for one in marked(user, 'data-goal')}
    return goals, element(user, 'pieces-left').props['data-left']


def pace(user):
    return next(iter(element(user, 'pace'))).props['aria-label'], shown(user, 'pace')


async def is_at_the_start(user):
    await until(lambda: left(user) == ({'gems': 2, 'lines': 2}, 9))
    assert not named(user, 'won') + named(user, 'lost')


def test_the_counters_follow_each_move_in_both_tabs_and_no_best_is_shown(simulate):
    async def scenario(user):
        other = tab_of('ada')
        for tab in (user, other):
            await tab.open('/journey/7')
            await is_at_the_start(tab)
        assert pace(user) == ('3 stars', 'in 2 pieces')
        assert not named(user, 'best') + named(user, 'held') + named(user, 'teaching')
        await play(user, [(0, 0, 7), (1, 5, 5)])
        await until(lambda: left(other) == ({'gems': 1, 'lines': 1}, 7))
        assert pace(other) == ('2 stars', 'in 3 pieces')
        await play(other, [(2, 1, 7)])
        await find(user, 'won')
        assert named(user, 'combo')
        await press(user, 'retry')
        await is_at_the_start(other)
        assert element(other, 'held').props['aria-label'] == '2 stars'

    simulate(scenario)


@pytest.mark.parametrize(
    ('wasted', 'stars', 'near'),
    [
        (0, '3', 'Three stars, in 2 pieces.'),
        (3, '2', 'You used 5 pieces. Three stars take 2 pieces.'),
        (4, '1', 'You used 6 pieces. Three stars take 2 pieces.'),
    ],
)
def test_a_win_outlasts_a_reload_and_a_later_visit_plays_at_once(simulate, wasted, stars, near):
    async def scenario(user):
        given = addresses(user)
        await user.open('/journey/7')
        await play(user, win_after(wasted))
        await until(lambda: given)
        await user.open(given[-1])
        assert (await find(user, 'won')).props['data-stars'] == stars
        await reads(user, 'near', near)
        await user.open('/journey/7')
        await is_at_the_start(user)
        assert element(user, 'held').props['aria-label'].startswith(stars)

    simulate(scenario)


def test_a_loss_says_why_and_how_near_it_was_and_retry_and_next_load_no_page(simulate):
    async def scenario(user):
        given = addresses(user)
        await user.open('/journey/7')
        page = user.client
        await play(user, [(0, 0, 7), *WASTE[1:], (2, 5, 5)])
        await sees(user, 'lost', 'No pieces left')
        await reads(user, 'near', '1 gem short\n1 line short')
        await press(user, 'retry')
        await is_at_the_start(user)
        await until(lambda: given[-1:] == ['/journey/7'])
        await play(user, TOY.solution)
        await press(user, 'next')
        await until(lambda: given[-1] == '/journey/8')
        await is_at_the_start(user)
        assert (user.client, page.title) == (page, 'Journey, level 8 · Eightfold')

    simulate(scenario)


def test_a_screen_reader_hears_of_a_win_as_one_and_finds_nothing_of_it_in_the_next_level(simulate):
    async def scenario(user):
        def name_of_ending(card):
            return next(one for one in card.ancestors() if one.tag == 'section').props['aria-label']

        await user.open('/journey/7')
        await play(user, [(0, 0, 7), *WASTE[1:], (2, 5, 5)])
        assert name_of_ending(await find(user, 'lost')) == 'Game over'
        await press(user, 'retry')
        await is_at_the_start(user)
        await play(user, TOY.solution)
        assert name_of_ending(await find(user, 'won')) == 'Level complete!'
        await until(lambda: 'Cleared' in element(user, 'voice').text)
        await press(user, 'next')
        await is_at_the_start(user)
        assert element(user, 'voice').text == ''

    simulate(scenario)


def test_starting_over_asks_nothing_and_the_other_tab_follows(simulate):
    async def scenario(user):
        other = tab_of('ada')
        await user.open('/journey/7')
        await play(user, TOY.solution[:1])
        await other.open('/journey/7')
        await press(user, 'Start over')
        await is_at_the_start(user)
        await is_at_the_start(other)

    simulate(scenario)


def test_later_trays_never_reach_the_browser(simulate):
    async def scenario(user):
        def is_sent():
            page = json.dumps([one._to_dict() for one in user.client.elements.values()], default=str)
            return '###/###/###' in page or square in page

        square = 'rect3x3'
        assert '###/###/###' not in (await user.http_client.get('/journey/7')).text
        await user.open('/journey/7')
        for move in WASTE[:6]:
            assert not is_sent()
            await play(user, [move])
        assert square in tray(user)
        assert is_sent()

    simulate(scenario)


def test_the_hint_asks_only_while_it_would_cost_a_star(simulate, services):
    async def hint_without_a_question(user):
        await press(user, 'Hint')
        await sees(user, 'voice', 'Hint: put piece')
        assert not named(user, 'confirm')

    async def scenario(user):
        await user.open('/journey/7')
        await press(user, 'Hint')
        await find(user, 'confirm')
        assert not services.journey.open('ada', 7).assisted
        await press(user, 'confirm')
        await sees(user, 'voice', 'Hint: put piece')
        assert pace(user) == ('2 stars', 'in 5 pieces')
        await user.open('/journey/7')
        await hint_without_a_question(user)
        await play(user, TOY.solution)
        assert (await find(user, 'won')).props['data-stars'] == '2'
        await reads(user, 'near', 'Three stars take 2 pieces and no hint.')

        await user.open('/journey/8')
        await play(user, WASTE[:2])
        await hint_without_a_question(user)
        journey_tries.won(services, 'ada', 9)
        await user.open('/journey/9')
        await hint_without_a_question(user)

    simulate(scenario)


@pytest.mark.parametrize('has_finished_daily', [False, True])
def test_winning_level_3_offers_the_daily_until_it_is_finished(simulate, services, has_finished_daily):
    async def scenario(user):
        if has_finished_daily:
            games.finish(services, services.runs.daily('ada'))
        await user.open('/journey/3')
        await play(user, TOY.solution)
        row = (await find(user, 'next')).parent_slot.children
        assert bool(named(user, 'to-daily')) != has_finished_daily
        assert row[0].props['data-testid'] == ('next' if has_finished_daily else 'to-daily')
        assert [one for one in row if 'primary' in one.classes] == row[:1]

    simulate(scenario)


@pytest.mark.parametrize(
    ('won', 'number', 'heading', 'following'),
    [
        ((), 20, 'Perfect!', 21),
        (range(2, 21), 1, 'Chapter complete!', 2),
        ((1,), LEVELS, 'You won the last level!', 2),
        (range(1, LEVELS), LEVELS, 'You finished the Journey!', None),
    ],
)
def test_a_chapter_ends_at_its_picture(simulate, services, monkeypatch, won, number, heading, following):
    monkeypatch.setattr(services.journey, 'stars', lambda player: dict.fromkeys(won, 3))

    async def scenario(user):
        given = addresses(user)
        await user.open(f'/journey/{number}')
        await play(user, TOY.solution)
        await sees(user, 'won', heading)
        assert element(user, 'picture').props['href'].endswith(f'-{levels.level(number).chapter}')
        if following:
            await press(user, 'next')
            await until(lambda: f'/journey/{following}' in given)
        else:
            assert not named(user, 'next')
            await reads(user, 'near', 'Your stars: 600 of 600')

    simulate(scenario)


def test_a_level_that_does_not_exist_leads_to_the_map(simulate):
    async def scenario(user):
        for number in ('0', '201', 'abc', '-1', '9' * 5000):
            assert (await user.http_client.get(f'/journey/{number}')).status_code == 404
            await open_refusal(user, f'/journey/{number}')
            await sees(user, 'problem', 'There is no such level')
            assert (await find(user, 'Go to the map')).props['href'] == '/journey'

    simulate(scenario)
