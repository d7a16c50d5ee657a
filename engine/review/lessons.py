"""A costly tray as a lesson: the position, what was played, the coach's plan, and the verdict on a new try."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.blocks import Game, Move
from engine.coach import TrayReview, room
from engine.coach.review import STUCK, TRIVIAL
from engine.review.reasons import Reason, Why, advice, faults, turns_of

Mark = Literal['close', 'safe', 'no better']
"""Close to the coach's room; short of that, but better than the run; or neither."""


class Judgement(NamedTuple):
    """What a try at a lesson came to."""

    mark: Mark
    room: float | None
    """The room that it left, or None if a piece is left over."""
    reasons: list[Reason]


class Lesson(NamedTuple):
    """A tray that cost the player room, or the run."""

    start: Game
    """The position as the tray was dealt. No tray follows it."""
    tray: TrayReview

    @property
    def move(self) -> int:
        """The number of its position: how many moves came before it."""
        return self.tray.first_move

    @property
    def ended_the_run(self) -> bool:
        return self.tray.cost == STUCK

    @property
    def faults(self) -> list[Reason]:
        """What was wrong with the way that it was played in the run."""
        return faults(self.start, self.tray.played, self.tray.best.moves)

    @property
    def advice(self) -> Reason:
        return advice(self.start, self.tray.best.moves)

    def judge(self, moves: Sequence[Move]) -> Judgement | None:
        """The verdict on a try of one move or more, or None while it could still go either way."""
        turns = turns_of(self.start, moves)
        game = turns[-1].game
        if shapes := [piece.shape for piece in game.tray if piece]:
            if game.geometry.fits_all(game.board, shapes):
                return None
            if game.over:
                return Judgement('no better', None, faults(self.start, moves, self.tray.best.moves))
            dead = next((shape for shape in shapes if not game.geometry.fits(game.board, shape)), None)
            return Judgement(
                'no better', None, [Reason(Why.DEAD_PIECE if dead else Why.DEAD_END, turns[-1].placed, dead)]
            )

        left = room(game.board, game.rules)
        if left > (1 - TRIVIAL) * self.tray.room_after_coach:
            return Judgement('close', left, [])
        # The page shows whole percentages, and must not call 31% better than 31%.
        better = self.ended_the_run or round(100 * left) > round(100 * self.tray.room_after_player)
        return Judgement('safe' if better else 'no better', left, faults(self.start, moves, self.tray.best.moves))
