"""Play again changes the page in place, in every mode of the block game."""

import pytest
from nicegui.testing import UserInteraction

from engine.runs.service import Runs
from tests.support import games
from tests.support.games import outage
from tests.support.simulated import choices, play, sees, until
from tests.support.tabs import addresses, find, named, press, tab_of
from ui import paths


def friends_game(services):
    return games.finish(services, services.runs.free('bo', 'classic', 'demo'))


STARTS = {
    'daily': lambda services: services.runs.daily('ada'),
    'free': lambda services: services.runs.free('ada', 'classic', 'demo'),
    'challenge': lambda services: services.challenges.take_up('ada', services.challenges.share(friends_game(services))),
    'retry': lambda services: services.replays.retry('ada', friends_game(services).id, 3),
}


def place_of(user):
    return choices(user)['run'], choices(user)['move']


@pytest.mark.parametrize('mode', STARTS)
def test_a_refused_press_changes_nothing_and_a_double_press_starts_one_game_that_a_reload_keeps(
    simulate, services, monkeypatch, mode
):
    ended = games.finish(services, STARTS[mode](services))
    started, next_after = [], Runs.next_after

    def start(runs, run):
        started.append(next_after(runs, run))
        return started[-1]

    async def scenario(user):
        page, given = await user.open(paths.resume(ended)), addresses(user)
        with outage(Runs, 'next_after'):
            await press(user, 'play-again')
            await sees(user, 'notice', 'can’t reach the saved games')
        assert (bool(named(user, 'game-over')), given) == (True, [])

        monkeypatch.setattr(Runs, 'next_after', start)
        UserInteraction(user, {await find(user, 'play-again')}, None).trigger('click').trigger('click')
        await until(lambda: given and not named(user, 'game-over'))
        await play(user, started[0].game.legal_moves()[:1])
        assert (user.client, len(started)) == (page, 1)
        reloaded = tab_of('ada')
        await reloaded.open(given[-1])
        assert place_of(reloaded) == place_of(user) == (started[0].id, started[0].began + 1)

    simulate(scenario)
