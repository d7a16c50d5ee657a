"""The verdict on a lost game, and the second chance that follows an avoidable one."""

from functools import reduce

import pytest

from engine.blocks import Game
from engine.coach import plan
from engine.review.service import Replay
from engine.runs.modes import FreeMode
from tests.support import games
from tests.support.simulated import element, play, sees, shown, until
from tests.support.tabs import find, press, sees_game


def survives(game):
    """By trying every move, with no shortcut."""
    return not any(game.tray) or any(survives(game.play(move)) for move in game.legal_moves())


@pytest.mark.parametrize('rules', ['classic', 'tessera', 'arcade'])
def test_the_verdict_is_what_trying_every_move_finds(rules):
    verdicts = set()
    for seed in (f'end{number}' for number in range(25)):
        moves, last_tray = games.poor_game(rules, seed)
        run = FreeMode(rules, seed).new_run('ada')
        replay = Replay(run.model_copy(update={'game': reduce(Game.play, moves, run.game)}), tuple(moves))
        assert replay.was_avoidable == survives(last_tray.model_copy(update={'finite': True}))
        verdicts.add(replay.was_avoidable)
    assert True in verdicts
    assert False in verdicts or rules == 'arcade'  # which deals pieces that fit


def test_a_second_chance_fails_is_shown_is_solved_and_goes_on_as_practice(simulate, services):
    seed = games.seed_of_loss(avoidable=True)
    moves, last_tray = games.poor_game('classic', seed)
    way = plan(last_tray).moves
    going_on = reduce(Game.play, way, last_tray)

    async def scenario(user):
        await user.open(f'/free?seed={seed}')
        await play(user, moves)
        await sees(user, 'verdict', 'could have fit')
        assert element(user, 'verdict').props['data-avoidable'] == 'true'
        first, page = services.runs.free('ada', 'classic', seed), user.client
        await press(user, 'second-chance')
        await find(user, 'goal')
        for move in moves[last_tray.played :]:
            if not element(user, 'failed'):
                await play(user, [move])
        await sees(user, 'failed', 'Not this time')
        assert services.runs.saved_retry('ada', first.id, last_tray.played) is None
        user.find('Show me').click()
        await find(user, 'shown')
        await press(user, 'try-again')
        await until(lambda: not element(user, 'shown'))
        await sees_game(user, last_tray)
        await play(user, way)
        await sees(user, 'caption', 'Practice')
        await sees_game(user, going_on)
        assert user.client is page

        retry = services.runs.saved_retry('ada', first.id, last_tray.played)
        assert (retry.game, retry.ranked, retry.best) == (going_on, False, 0)
        assert services.runs.free('ada', 'classic', seed) == first
        await press(user, 'first-game')
        await sees(user, 'final-score', f'{first.game.score:,}')
        await press(user, 'go-on')
        await sees_game(user, going_on)
        await play(user, games.poor_moves(going_on))
        await find(user, 'verdict')
        assert services.runs.best('ada', 'classic') == first.game.score

    simulate(scenario)


def test_an_end_that_nothing_could_avoid_and_a_game_given_up_have_no_second_chance(simulate, services):
    seed = games.seed_of_loss(avoidable=False)
    run = games.finish(services, services.runs.free('ada', 'classic', seed))
    stopped = services.runs.free('ada', 'classic', 'demo')
    stopped = services.runs.give_up(games.play(services, stopped, games.good_moves('demo', 30)))

    async def scenario(user):
        await user.open(f'/free?seed={seed}')
        await sees(user, 'verdict', 'no way')
        assert element(user, 'verdict').props['data-avoidable'] == 'false'
        assert element(user, 'second-chance') is None
        await user.open('/free?seed=demo')
        await sees(user, 'verdict', 'given up')
        assert 'data-avoidable' not in element(user, 'verdict').props
        assert shown(user, 'best-moment') == f'Longest combo: {stopped.longest_chain}'
        for one in (run, stopped):
            await user.open(f'/replay/{one.id}/chance')
            await find(user, 'review-of')

    simulate(scenario)


def test_a_second_chance_at_a_daily_is_refused_as_its_review_is(simulate, services):
    run = games.finish(services, services.runs.daily('bo'))

    async def scenario(user):
        refusals = [await user.http_client.get(f'/replay/{run.id}{tail}') for tail in ('', '/chance')]
        assert [answer.status_code for answer in refusals] == [400, 400]

    simulate(scenario)


def test_a_chain_of_second_chances_leads_back_to_the_players_own_first_game(services):
    seed = games.seed_of_loss(avoidable=True)
    first = games.finish(services, services.runs.free('ada', 'classic', seed))
    replay = services.replays.open('ada', first.id)
    start = replay.last_tray
    second = games.finish(services, services.runs.go_on(replay.new_retry('ada', start.played), plan(start).moves))
    again = services.replays.open('ada', second.id)
    third = Replay.new_retry(again, 'ada', again.last_tray.played - 3 * (not again.was_avoidable))
    assert services.runs.first_game(second) == first
    assert services.runs.first_game(third) == (first if again.was_avoidable else None)
    assert services.runs.first_game(replay.new_retry('bo', start.played)) is None
    assert services.runs.first_game(replay.new_retry('ada', 0)) is None
