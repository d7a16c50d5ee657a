"""The verdict on a lost game, and the second chance that follows an avoidable one."""

from functools import reduce
from itertools import islice

import pytest

from engine.blocks import RULE_SETS, Game
from engine.coach import plan
from engine.review.service import STRIDE, Replay
from engine.runs.modes import FreeMode
from tests.support import games
from tests.support.careers import link
from tests.support.simulated import element, play, sees, shown, until
from tests.support.tabs import find, parts, press, sees_game, tab_of, words_of
from ui import paths
from ui.review.reviewer import SHORT_WALK


def survives(game):
    """By trying every move, with no shortcut."""
    return not any(game.tray) or any(survives(game.play(move)) for move in game.legal_moves())


@pytest.mark.parametrize('rules', RULE_SETS)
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
        await play(user, games.until_hopeless(last_tray, moves[last_tray.played :]))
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


def coached(game):
    while moves := plan(game).moves:
        game = game.play(moves[0])
        yield moves[0]


def moves_to_avoidable_loss(game):
    """Some good trays, then poor moves, with as many good ones as make the end avoidable."""
    good = list(islice(coached(game), 30))
    for count in range(0, len(good), 3):
        moves = (*good[:count], *games.poor_moves(reduce(Game.play, good[:count], game)))
        if plan(reduce(Game.play, moves[: len(moves) // 3 * 3], game)).placed == 3:
            return moves
    raise AssertionError('every end was unavoidable')


def avoidable_loss(services, run):
    return games.play(services, run, moves_to_avoidable_loss(run.game))


def test_a_dailys_second_chance_is_refused_as_its_review_is(simulate, services):
    run = avoidable_loss(services, services.runs.daily('ada'))
    start = services.replays.open('ada', run.id).last_tray
    other = services.runs.daily('phone')
    games.play(services, other, other.game.legal_moves()[:1])

    async def statuses(user):
        return [(await user.http_client.get(f'/replay/{run.id}{tail}')).status_code for tail in ('', '/chance')]

    async def scenario(user):
        assert await statuses(tab_of('stranger')) == [400, 400]
        await user.open('/')
        await find(user, 'second-chance')
        assert next(words_of(one) for one in parts(user, 'game-over') if 'primary' in one.classes) == 'Share'
        await press(user, 'second-chance')
        await find(user, 'goal')
        link(services, 'phone', to='ada')
        await play(user, plan(start).moves)
        assert services.runs.saved_retry('ada', run.id, start.played) is None
        assert await statuses(user) == [400, 400]

    simulate(scenario)


def test_a_party_has_no_second_chance(simulate, services, clock):
    parties = services.parties
    code = parties.open('bo', 'Otter').code
    parties.join('ada', code, 'Ada')
    parties.hosting.start_round('bo', code)
    clock.utc = '2026-12-25T12:01'
    lives = parties.lives('ada', code)
    run = lives.run
    for move in moves_to_avoidable_loss(run.game):
        lives, _ = parties.play('ada', lives, games.drop(lives.run, move))

    async def scenario(user):
        assert (await user.http_client.get(paths.second_chance(run.id))).status_code == 400
        parties.hosting.end_round('bo', code)
        clock.utc = '2026-12-25T12:02'
        await user.open(paths.second_chance(run.id))
        await find(user, 'review-of')
        await sees(user, 'verdict', 'could have fit')
        assert element(user, 'second-chance') is None

    simulate(scenario)


def test_a_challenges_ending_has_the_verdict_and_a_second_chance(simulate, services):
    challenge = services.challenges.share(games.finish(services, services.runs.free('bo', 'classic', 'demo')))
    run = avoidable_loss(services, services.challenges.take_up('ada', challenge))

    async def scenario(user):
        await user.open(paths.resume(run))
        await sees(user, 'verdict', 'could have fit')
        assert element(user, 'verdict').props['data-avoidable'] == 'true'
        await press(user, 'second-chance')
        await find(user, 'goal')
        assert element(user, 'first-game').props['href'] == paths.resume(run)

    simulate(scenario)


def test_a_long_game_is_walked_in_the_worker_for_its_verdict(simulate, services, monkeypatch):
    run = services.runs.free('ada', 'classic', 'long')
    good = games.good_moves('long', SHORT_WALK + 30)
    moves = [*good, *games.poor_moves(reduce(Game.play, good, run.game))]
    games.store_with_moves(
        services, run.model_copy(update={'game': reduce(Game.play, moves, run.game), 'ended': True}), moves
    )
    played, play_here = [], Game.play
    monkeypatch.setattr(Game, 'play', lambda game, move: played.append(move) or play_here(game, move))

    async def scenario(user):
        await user.open('/free?seed=long')
        await find(user, 'verdict')
        assert len(played) < STRIDE * 2

    simulate(scenario)


def test_a_second_chance_has_its_own_and_both_lead_back_to_the_first_game(simulate, services):
    first = avoidable_loss(services, services.runs.free('ada', 'classic', 'demo'))
    replay = services.replays.open('ada', first.id)
    second = services.runs.go_on(replay.new_retry('ada', replay.last_tray.played), plan(replay.last_tray).moves)
    second = avoidable_loss(services, second)
    assert services.runs.first_game(replay.new_retry('bo', replay.last_tray.played)) is None
    assert services.runs.first_game(replay.new_retry('ada', 0)) is None

    async def scenario(user):
        await user.open(paths.series(second))
        await press(user, 'second-chance')
        await find(user, 'goal')
        start = services.replays.open('ada', second.id).last_tray
        await play(user, plan(start).moves)
        await sees(user, 'caption', 'Practice')
        assert element(user, 'first-game').props['href'] == paths.resume(first)
        await press(user, 'first-game')
        await press(user, 'go-on')
        await sees_game(user, reduce(Game.play, plan(start).moves, start))

    simulate(scenario)
