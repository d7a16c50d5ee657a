"""A drill from a player's own game: the tray that ended a run, if it could have been placed."""

from collections.abc import Sequence

from engine.blocks import Game, Move, geometry
from engine.coach import plan
from engine.drills.drill import Drill


def can_be_drill(game: Game) -> bool:
    """A drill is played on the plain 8×8 board, with no boxes and no level's goal."""
    return game.geometry is geometry() and not game.goal


def drill_from_loss(start: Game, moves: Sequence[Move]) -> Drill | None:
    """It plays the whole run through, so call it in the worker."""
    game = last_tray = start
    for move in moves:
        game = game.play(move)
        if game.draws != last_tray.draws:
            last_tray = game
    if not game.over or not any(game.tray) or not can_be_drill(game):
        return None
    tray = tuple(piece.shape_id for piece in last_tray.tray if piece)
    drill = Drill(number=0, rows=tuple(last_tray.rows), tray=tray, goal='place', rating=0)
    answer = plan(drill.start).moves
    return drill.model_copy(update={'answer': answer}) if len(answer) == len(tray) else None
