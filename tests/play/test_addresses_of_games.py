"""An address opens the game that it names, or says why it cannot."""

import pytest

from engine.blocks import Game
from engine.runs.modes import FreeMode
from tests.support import games
from tests.support.simulated import choices, play, sees
from ui import paths


def one_move(services, run):
    return games.play(services, run, run.game.legal_moves()[:1])


@pytest.mark.parametrize('day', ['2026-12-01', '0001-01-01'])
def test_an_earlier_day_opens_as_practice_and_can_be_finished(simulate, day):
    async def scenario(user):
        await user.open(paths.daily(day))
        await sees(user, 'caption', 'Practice')
        await play(user, games.poor_moves(Game.new('classic', f'daily:{day}')))
        await sees(user, 'play-again', 'Play again')

    simulate(scenario)


def test_a_challenge_and_a_retry_go_on_after_their_source_is_deleted(simulate, services):
    source = games.finish(services, services.runs.free('bo', 'classic', 'demo'))
    challenge = one_move(services, services.challenges.take_up('ada', services.challenges.share(source)))
    retry = one_move(services, services.replays.retry('ada', source.id, 3))
    services.players.erase('bo', 'bo')
    while services.players.erase_some_runs():
        pass

    async def scenario(user):
        for run in (challenge, retry):
            for path in (paths.resume(run), paths.series(run)):
                await user.open(path)
                assert (choices(user)['run'], choices(user)['move']) == (run.id, run.game.played)

    simulate(scenario)


def test_a_new_free_game_is_not_the_one_left_unfinished(simulate, services):
    old = one_move(services, services.runs.free('ada', 'classic'))

    async def scenario(user):
        await user.open(paths.new_free_game('classic'))
        assert choices(user)['move'] == 0
        await user.open(paths.free('classic'))
        assert choices(user)['run'] == old.id

    simulate(scenario)


def test_each_page_of_a_classic_10_by_10_game_says_that_it_needs_8_by_8(simulate, services):
    start = Game.new('classic', 'ten', 10)
    fresh = FreeMode('classic', 'ten').new_run('ada').model_copy(update={'game': start, 'start': start})
    run = games.finish(services, fresh)

    async def scenario(user):
        for path in (paths.review(run.id), paths.lesson(run.id, 3), paths.retry(run.id, 3), paths.resume(run)):
            response = await user.http_client.get(path)
            assert (response.status_code, 'this page only works with 8' in response.text) == (400, True)
        await user.open(paths.DRILLS)
        assert choices(user)['move'] == 0

    simulate(scenario)
