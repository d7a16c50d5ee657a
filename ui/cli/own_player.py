"""A user's own player function, given as `module:function`. Any error in it ends the command with one line."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from operator import index
from pathlib import Path
from pkgutil import resolve_name

from engine.blocks import Game, IllegalMoveError, Move, Rules
from ui.cli.terminal import fail


def load_player(name: str) -> Callable[[Game], Move]:
    """Import `module:function`, looking in the working directory first."""
    sys.path.insert(0, str(Path.cwd()))
    try:
        with redirect_stdout(sys.stderr):
            choose: Callable[[Game], Move] = resolve_name(name)
    except (Exception, SystemExit) as error:
        fail(f'--player {name} cannot be loaded: {type(error).__name__}: {error}')
    if not callable(choose):
        fail(f'--player {name} is not a function')
    return choose


def play_own(choose: Callable[[Game], Move], rules: Rules, seed: str) -> Iterator[tuple[Move, Game]]:
    """As `play_run`. What the player prints goes to standard error, so that it cannot spoil the records."""
    game = Game.new(rules, seed)
    while not game.over:
        place = f'seed {seed}, move {game.played + 1}'
        try:
            with redirect_stdout(sys.stderr):
                answer = choose(game)
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            fail(f'{place}: {type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})')
        try:
            move = Move(*map(index, answer))
            game = game.play(move)
        except TypeError:
            fail(f'{place}: the player returned {answer!r:.80}, which is not a Move')
        except IllegalMoveError as error:
            fail(f'{place}: illegal move: {error}')
        yield move, game
