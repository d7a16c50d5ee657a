"""The simulated players against the game's own rules, and the levels that the maker makes."""

from functools import reduce

import numpy as np
import pytest

from engine.blocks import Game, Goal
from engine.journey.making.aims import Aim
from engine.journey.making.designs import Design, DesignError
from engine.journey.making.maker import make
from engine.journey.making.players import CAREFUL, CARELESS, CASUAL, NEVER, Dice, play
from engine.journey.positions import GOALS

BOARD = ('*a=..=a*', 'a......a', *['........'] * 4, 'X-....-X', 'bb*..*bb')
TRAYS = [['#*', '##/##', '###'], ['#/*/#', '####', '##/#.'], ['###/###', '*', '#/#']] * 3


@pytest.mark.parametrize('player', [CARELESS, CASUAL, CAREFUL])
@pytest.mark.parametrize('goal', [Goal(gems=5, ice=2), Goal(lines=4, score=200)])
def test_each_try_replays_in_the_game_with_the_same_counts_and_ending(player, goal):
    start = Game.from_level(BOARD, TRAYS, goal)
    tries = play(start, player, 12, Dice('replay'))
    for index, pieces in enumerate(tries.pieces_to(goal)):
        game = start
        for piece, move in enumerate(tries.line(index)):
            game = game.play(move)
            gained = [goal.parts.get(name, 0) - game.needed.get(name, 0) for name in GOALS]
            assert tries.gained[piece, :, index].tolist() == gained
        assert game.over
        assert pieces == (game.played if game.won else NEVER)


def test_more_care_wins_more():
    start = Game.from_level(BOARD, TRAYS[:6], Goal(gems=7, ice=3))
    wins = [play(start, player, 100, Dice('care')).pieces_to(start.goal) for player in (CARELESS, CASUAL, CAREFUL)]
    careless, casual, careful = ((pieces < NEVER).sum() for pieces in wins)
    assert careless < casual < careful


def test_a_player_does_not_see_later_trays():
    starts = [Game.from_level(BOARD, [TRAYS[0], later], Goal(score=900)) for later in TRAYS[1:3]]
    assert np.array_equal(*(play(start, CAREFUL, 20, Dice('blind')).moves[:3] for start in starts))


def test_a_level_depends_only_on_its_seed_and_design_and_meets_its_aim():
    design = Design(63, 'Gates', BOARD, ('gems', 'ice'), gem_pieces=True, trays=(('##', '#*', '###'),))
    level, rates, _ = make('trial', design)
    assert level == make('trial', design).level != make('another', design).level
    assert reduce(Game.play, level.solution, level.start).won
    assert len(level.solution) <= level.par <= 3 * len(level.trays) - 6
    assert level.trays[0] == design.trays[0]
    assert rates.casual == pytest.approx(Aim.of(design).casual, abs=0.1)


def test_a_design_that_cannot_be_won_is_refused():
    with pytest.raises(DesignError, match='level 5: the careful player seldom wins'):
        make('trial', Design(5, 'No room', ('X.X.X.X.', '.X.X.X.X') * 4, ('lines',)))
