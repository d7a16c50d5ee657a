"""A player's try at a lesson, of which nothing is stored, and judging a drop in it or in a drill."""

import secrets
from dataclasses import dataclass, field, replace

from engine.blocks import Game, Move, Turn
from engine.refusals import Refusal, RefusedError
from engine.review.lessons import Judgement, Lesson
from engine.runs.drop import Drop, turn_of


@dataclass(frozen=True)
class LessonTry:
    """The moves tried so far, and the verdict once there is one."""

    lesson: Lesson
    game: Game
    moves: tuple[Move, ...] = ()
    judgement: Judgement | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def stamp(self) -> str:
        return f'{self.id}/{len(self.moves)}'

    def after(self, move: Move, turn: Turn) -> 'LessonTry':
        moves = (*self.moves, move)
        return replace(self, game=turn.game, moves=moves, judgement=self.lesson.judge(moves))


def turn_in_try(drop: Drop, try_id: str, game: Game, *, is_open: bool) -> tuple[Move, Turn]:
    return turn_of(drop, try_id, game, None if is_open else RefusedError(Refusal.TRY_OVER))


def play_lesson(lesson_try: LessonTry, drop: Drop) -> tuple[LessonTry, Turn]:
    move, turn = turn_in_try(drop, lesson_try.id, lesson_try.game, is_open=lesson_try.judgement is None)
    return lesson_try.after(move, turn), turn
