"""The coach under arcade, where it plays for the chain."""

from functools import reduce
from itertools import islice

import pytest

from engine.blocks import Game
from engine.coach import plan, play_run
from engine.coach.chains import CHAIN_JUDGE, PACKING
from tests.bench.beam import beam_plan
from tests.bench.coach import Tally, play
from tests.support.games import EMPTY

ONE_CLEAR = ['#######.', '###.....', *EMPTY[2:]]


def after_plan(game):
    return reduce(Game.play, plan(game).moves, game)


def test_it_saves_its_only_clear_for_last_and_hands_on_both_spare_moves():
    after = after_plan(Game.from_rows(ONE_CLEAR, ['dot', 'diag2-up', 'diag2-up'], 'arcade', chain=20))
    assert (after.chain, after.spare_moves) == (21, 2)


@pytest.mark.parametrize('spare_moves', [0, 1])
def test_it_clears_sooner_when_the_chain_cannot_wait(spare_moves):
    game = Game.from_rows(ONE_CLEAR, ['dot', 'diag2-up', 'diag2-up'], 'arcade', chain=20, spare_moves=spare_moves)
    assert after_plan(game).chain > 20


def test_it_empties_the_board_for_the_bonus_unless_that_risks_a_long_chain():
    def leaves_empty(chain):
        return not after_plan(Game.from_rows(['#######.', *EMPTY[1:]], ['dot'], 'arcade', chain=chain)).board

    assert (leaves_empty(0), leaves_empty(100)) == (True, False)


def test_a_chain_is_likelier_to_drop_with_fewer_spare_moves_and_on_an_empty_board():
    run = islice(play_run('coach', 'arcade', 'demo'), 30, 60)
    drop = CHAIN_JUDGE.chances(PACKING.pack([0, *(game.board for _, game in run)])).drop
    on_empty, in_play = drop[:, 0], drop[:, 1:].mean(axis=1)
    assert in_play[0] < in_play[1] < in_play[2]
    assert (on_empty > in_play).all()


def test_a_chain_that_cannot_be_saved_still_gets_a_plan():
    best = plan(Game.from_rows(EMPTY, ['dot'], 'arcade', chain=1_000_000, spare_moves=0))
    assert (best.placed, best.points) == (1, 1)


def test_it_outscores_the_beam_by_half_and_loses_no_more():
    coach, beam = Tally(), Tally()
    for planner, tally in ((plan, coach), (beam_plan, beam)):
        for _ in islice(play(planner, tally, 'arcade', 'test'), 400):
            pass
    assert coach.points / coach.moves > 1.5 * beam.points / beam.moves
    assert coach.losses <= beam.losses
