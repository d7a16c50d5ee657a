"""Judging a drop on a position that is no run: a drill, or a review's lesson."""

from engine.blocks import Game, IllegalMoveError, Move, Turn
from engine.refusals import Refusal
from engine.review.lesson_try import LessonTry
from engine.service.drop import Drop
from engine.service.errors import RefusedError


def turn_of(drop: Drop, try_id: str, game: Game, *, is_open: bool) -> tuple[Move, Turn]:
    """The move that a drop stands for, and what it does. Raises `RefusedError` unless it can be played."""
    drop.check(try_id, game.played)
    if not is_open:
        raise RefusedError(Refusal.TRY_OVER)
    if drop.row is None or drop.col is None:
        raise RefusedError(Refusal.PIECE_OFF_BOARD)
    move = Move(drop.slot, drop.row, drop.col)
    try:
        return move, game.turn(move)
    except IllegalMoveError:
        raise RefusedError(Refusal.PIECE_DOES_NOT_FIT) from None


def play_lesson(lesson_try: LessonTry, drop: Drop) -> tuple[LessonTry, Turn]:
    move, turn = turn_of(drop, lesson_try.id, lesson_try.game, is_open=lesson_try.judgement is None)
    return lesson_try.after(move, turn), turn
