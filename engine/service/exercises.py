"""Judging a drop on a position that is no run: a drill, or a review's lesson."""

from engine.blocks import Game, Move, Turn
from engine.refusals import Refusal, RefusedError
from engine.review.lesson_try import LessonTry
from engine.service.drop import Drop, turn_of


def turn_in_try(drop: Drop, try_id: str, game: Game, *, is_open: bool) -> tuple[Move, Turn]:
    return turn_of(drop, try_id, game, None if is_open else RefusedError(Refusal.TRY_OVER))


def play_lesson(lesson_try: LessonTry, drop: Drop) -> tuple[LessonTry, Turn]:
    move, turn = turn_in_try(drop, lesson_try.id, lesson_try.game, is_open=lesson_try.judgement is None)
    return lesson_try.after(move, turn), turn
