"""A player's try at a lesson. Nothing of it is stored."""

import secrets
from dataclasses import dataclass, field, replace

from engine.blocks import Game, Move, Turn
from engine.review.lessons import Judgement, Lesson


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
