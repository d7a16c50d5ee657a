from itertools import islice
from statistics import median

import pytest

from engine.blocks import RULE_SETS, Game, Move, Record
from engine.coach import play_run
from engine.coach.players import careless, thinking
from tests.bench.beam import BEAM_RULES, beam_plan
from tests.bench.coach import Tally, play

EMPTY = ['........'] * 8


def last_position(player, rules, seed, limit=600):
    return list(islice(play_run(player, rules, seed), limit))[-1][1]


@pytest.mark.parametrize('player', ['careless', 'thinking', 'coach'])
@pytest.mark.parametrize('rules', RULE_SETS)
def test_a_run_repeats_and_replays(player, rules):
    run = list(islice(play_run(player, rules, 'demo'), 40))
    assert run == list(islice(play_run(player, rules, 'demo'), 40))
    assert Record(rules=rules, seed='demo', moves=[move for move, _ in run]).replay() == run[-1][1]


@pytest.mark.parametrize('rules', RULE_SETS)
@pytest.mark.slow
def test_skill_pays(rules):
    def score(player):
        return median(last_position(player, rules, f'skill{number}').score for number in range(15))

    assert score('thinking') > 3 * score('careless')
    assert last_position('careless', rules, 'skill').over
    assert not last_position('coach', rules, 'skill').over


def test_careless_can_pick_any_legal_move():
    games = [Game.from_rows(EMPTY, ['rect3x3'], seed=str(seed)) for seed in range(400)]
    assert {careless(game)[0] for game in games} == set(games[0].legal_moves())


def test_thinking_takes_a_clear():
    assert thinking(Game.from_rows([*EMPTY[:7], '###.....'], ['dot', 'bar5-h'])) == [Move(1, 7, 3)]


def test_thinking_fills_a_hole():
    assert thinking(Game.from_rows([*EMPTY[:6], '.......#', '......#.'], ['dot'])) == [Move(0, 7, 7)]


@pytest.mark.parametrize('rules', BEAM_RULES)
def test_the_baseline_plays_by_the_rules(rules):
    game = Game.new(rules, 'demo')
    for _ in range(30):
        best, before = beam_plan(game), game.score
        for move in best.moves:
            game = game.play(move)
        assert (best.placed, best.points) == (3, game.score - before)


def test_the_benchmark_counts_a_loss_and_goes_on_with_the_next_tray():
    seen, tally = [], Tally()

    def gives_up_once(game):
        seen.append(game)
        best = beam_plan(game)
        return best._replace(moves=best.moves[:1]) if len(seen) == 2 else best

    for _ in islice(play(gives_up_once, tally, 'classic', 'demo'), 4):
        pass
    dealt = [game.tray for _, game in islice(play_run('coach', 'classic', 'demo0'), 2, 9, 3)]
    assert (tally.losses, tally.moves, seen[2].board) == (1, 10, 0)
    assert [game.tray for game in seen[1:]] == dealt
