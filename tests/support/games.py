"""Positions and runs that many tests need."""

import json
from contextlib import contextmanager
from functools import cache, reduce
from itertools import islice
from pathlib import Path

import pytest

from engine.blocks import RULE_SETS, Game, Goal, Move
from engine.coach import plan, play_run
from engine.errors import StoreError
from engine.journey.level import pack
from engine.journey.mode import JourneyMode
from engine.runs import store as run_store
from engine.runs.drop import Drop
from engine.runs.modes import FreeMode
from ui import paths
from ui.server.runtime import threads

DATA = Path(__file__).parents[1] / 'data'
BOARD_A = ['#######.', '#######.', '...###.#', '#.#.#.##', '.#.#.#.#', '#.#.#.#.', '.#.#.#.#', '#.#.#.#.']
BOARD_B = ['#.#.#.#.', '.#.#.#.#', '#.#.#.#.', '.#.#.#.#', '#.#.#.#.', '.#.#.#.#', '#.#.#.##', '.#.#.#..']
EMPTY = ['........'] * 8
REVIVAL = Game.from_rows(BOARD_A, ['bar2-v', 'rect3x3', 'rect3x3'])
LAST_MOVE = Game.from_rows(BOARD_B, ['bar2-h', 'rect2x2', 'rect3x3'])
MARKED = Game.from_level(['Xa*=-b..', *EMPTY[1:]], [['#*', '#/#', '##/##']], Goal(gems=5))


def set_try(services, player, game):
    """Store a try that stands at a set position with a goal of gems, and return the path that resumes it."""
    level = next(level for level in pack() if level.teaches == 'gems')
    goal = Goal(**dict.fromkeys(level.goal.parts, 0) | game.needed)  # the page counts each part of the level's goal
    game = game.model_copy(update={'goal': goal})
    run = JourneyMode(level.number).new_run(player).model_copy(update={'game': game, 'start': game})
    run_store.RunStore(services.database).save(run, run, None, services.calendar.now())
    return paths.series(run)


def cases(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def drop(run, move):
    return Drop(run=run.id, move=run.game.played, slot=move[0], row=move[1], col=move[2])


def play(services, run, moves):
    for move in moves:
        run, _ = services.runs.play(run.player, run, drop(run, move))
    return run


def poor_moves(game):
    """A short game to its end: always the legal move in the middle of the list."""
    while legal := game.legal_moves():
        move = legal[len(legal) // 2]
        game = game.play(move)
        yield move


def poor_game(rules, seed):
    """A poor game's moves, and the position at which its last pieces were dealt."""
    start = Game.new(rules, seed)
    moves = list(poor_moves(start))
    return moves, reduce(Game.play, moves[: len(moves) // 3 * 3], start)


@cache
def seed_of_loss(rules='classic', *, avoidable):
    seeds = (f'end{number}' for number in range(100))
    return next(seed for seed in seeds if (plan(poor_game(rules, seed)[1]).placed == 3) == avoidable)


def until_hopeless(game, moves):
    """These moves of one tray, up to the first after which its other pieces cannot all be placed."""
    for move in moves:
        yield move
        game = game.play(move)
        if not game.geometry.fits_all(game.board, [piece.shape for piece in game.tray if piece]):
            return


def good_moves(seed, count, rules='classic'):
    return [move for move, _ in islice(play_run('coach', rules, seed), count)]


def finish(services, run):
    return play(services, run, poor_moves(run.game))


def store_with_moves(services, run, moves):
    """Store a new run that stands where these moves lead. It is far quicker than playing them."""
    stored = run_store.RunStore(services.database).save(run, run, None, services.calendar.now())
    rows = [{'run': run.id, 'number': number, **Move(*move)._asdict()} for number, move in enumerate(moves)]
    if rows:
        with services.database.write() as connection:
            connection.execute(run_store.moves.insert(), rows)
    return stored


def post(services, player, name, moves=1):
    """A ranked run of today's daily, given up after some moves and posted."""
    run = services.runs.daily(player)
    run = services.runs.give_up(play(services, run, list(poor_moves(run.game))[:moves]))
    services.daily.post(player, run.day, name)
    return run


@contextmanager
def outage(owner, method):
    """The store fails in this call until the block ends. It is not logged, since that would fail `simulate`."""

    def fail(*_):
        raise StoreError('locked')

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(threads.log, 'disabled', True)
        patch.setattr(threads, '_failed_at', threads._failed_at)  # to be put back
        patch.setattr(owner, method, fail)
        yield


def set_free_game(services, player, game):
    """Store a free game that stands at a set position, and return the path that resumes it."""
    run = FreeMode(game.rules, game.seed).new_run(player).model_copy(update={'game': game, 'start': game})
    run_store.RunStore(services.database).save(run, run, None, services.calendar.now())
    return paths.series(run)


def on_board(rules, top_rows, tray, chain=0):
    """A position of a rule set's own size, with these rows at the top left and a square filled at the bottom left."""
    size = RULE_SETS[rules].size
    rows = [*top_rows, *[''] * (size - len(top_rows) - 1), '#']
    return Game.from_rows([row.ljust(size, '.') for row in rows], tray, rules, 'set', chain)
