"""What a stranger meets: the card, the switch for sound, the best, the button that gives up, and the menu."""

import pytest

from tests.support import games, places
from tests.support.simulated import element, play, sees, shown, until
from tests.support.tabs import find, marked, named, press

GAME = ['theme', 'blocks', 'sound', 'vibration', 'shortcuts', 'language']
WORDS = [*GAME[:-1], 'bars', 'language']


def offered(user):
    return [one.props['data-setting'] for one in marked(user, 'data-setting')]


def best_is_hidden(user):
    return 'data-alone' in element(user, 'best').parent_slot.parent.props


@pytest.mark.parametrize(
    'place',
    ['daily', 'free_play', 'challenge', 'journey_level', 'word_level', 'drill', 'lesson', 'retry', 'party_practice'],
)
def test_every_game_has_one_switch_for_sound_in_step_with_the_menus(simulate, services, place):
    async def scenario(user):
        await user.open(getattr(places, place)(services, 'ada')[0])
        (switch,) = named(user, 'sound')
        assert switch.props['aria-pressed'] is False
        await press(user, 'sound')
        await until(lambda: switch.props['aria-pressed'])
        await press(user, 'Menu')
        await find(user, 'Language')
        assert offered(user) == (WORDS if place == 'word_level' else GAME)
        in_menu = next(one for one in marked(user, 'data-setting') if one.props['data-setting'] == 'sound')
        assert in_menu.buttons[True].props['aria-pressed']

    simulate(scenario)


@pytest.mark.parametrize(
    ('path', 'settings'),
    [
        ('/privacy', ['theme', 'language']),
        ('/rules', ['theme', 'blocks', 'language']),
        ('/solve', ['theme', 'blocks', 'language']),
        ('/party', ['theme', 'blocks', 'sound', 'vibration', 'language']),
    ],
)
def test_the_menu_offers_only_what_acts_on_the_page(simulate, path, settings):
    async def scenario(user):
        await user.open(path)
        await press(user, 'Menu')
        await find(user, 'Language')
        assert offered(user) == settings

    simulate(scenario)


def test_the_best_shows_once_there_is_another_game_to_beat(simulate, services):
    async def scenario(user):
        await user.open('/')
        assert best_is_hidden(user)
        await play(user, [(0, 0, 0)])
        assert best_is_hidden(user)
        await user.open('/')
        assert best_is_hidden(user)
        await user.open('/free?seed=demo')
        assert not best_is_hidden(user)

    simulate(scenario)


def test_a_ranked_game_is_given_up_and_practice_is_started_over(simulate, services):
    async def scenario(user):
        await user.open('/')
        assert (await find(user, 'Give up')).props['textContent'] == 'Give up'
        assert not named(user, 'Start over')
        games.finish(services, services.runs.daily('ada'))
        await press(user, 'play-again')
        await sees(user, 'caption', 'Practice')
        assert 'gives-up' not in (await find(user, 'Start over')).classes

    simulate(scenario)


def test_the_dailys_card_offers_the_journey(simulate):
    async def scenario(user):
        await user.open('/')
        await press(user, 'first-levels')
        assert shown(user, 'to-map').startswith('Level 1')

    simulate(scenario)


@pytest.mark.parametrize('path', ['/', '/free?seed=demo'])
def test_the_card_does_not_come_back_with_the_second_game(simulate, services, path):
    async def scenario(user):
        await user.open(path)
        card = element(user, 'lesson')
        assert card.visible
        run = services.runs.daily('ada') if path == '/' else services.runs.free('ada', 'classic', 'demo')
        await play(user, list(games.poor_moves(run.game)))
        await press(user, 'play-again')
        await until(lambda: shown(user, 'score') == '0')
        assert not card.visible

    simulate(scenario)
