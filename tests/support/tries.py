"""Levels of the Journey that are made for tests, and tries at them."""

import pytest

from engine.blocks import Goal, Move
from engine.journey import level as levels
from engine.journey.level import LEVELS, Level
from tests.support.games import EMPTY, play

WINNING_MOVE = (0, 7)
LAST_TRAY = ('*##/#../#..', '##*/..#/..#', '#../#../*##')
"""No other tray has these pieces, so a search finds them wherever they leak."""
# Any of the first six pieces wins, in the top right corner. Par is 1, so each number of stars is a few moves away.
MADE_PACK = tuple(
    Level(
        number=number,
        board=('Xa*=-bb.', *EMPTY[1:]),
        trays=(('#', '#', '#'), ('#', '#', '#'), LAST_TRAY),
        goal=Goal(gems=1),
        par=1,
        solution=(Move(0, *WINNING_MOVE),),
    )
    for number in range(1, LEVELS + 1)
)


@pytest.fixture
def made_pack(monkeypatch):
    monkeypatch.setattr(levels, 'pack', lambda: MADE_PACK)


def idle_move(number):
    """A try's move of this number, which brings the goal no nearer."""
    return Move(number % 3, 7, number)


def waste(services, run, count):
    return play(services, run, map(idle_move, range(run.game.played, run.game.played + count)))


def win(services, player, number, *, wasted=0, hinted=False):
    """A level of the made pack, won after some idle moves."""
    run = services.journey.open(player, number)
    run = waste(services, services.runs.assist(run) if hinted else run, wasted)
    return play(services, run, [Move(run.game.played % 3, *WINNING_MOVE)])


def solve(services, player, number):
    """A level of whichever pack is in use, won by its own solution."""
    return play(services, services.journey.open(player, number), levels.level(number).solution)


def lose(services, player, number):
    """A level of whichever pack is in use, lost by always making the move that scores least and does not win."""
    run = services.journey.open(player, number)
    while not run.ended:
        turns = {move: run.game.turn(move) for move in run.game.legal_moves()}
        run = play(services, run, [min(turns, key=lambda move: (turns[move].game.won, turns[move].points))])
    assert not run.game.won
    return run
