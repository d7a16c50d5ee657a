"""A try at a drill, judged after every move."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from engine.blocks import Bitboard, Game, IllegalMoveError, Move, Shape, geometry
from engine.drills.drill import Drill, Goal

Result = Literal['open', 'solved', 'failed']


class DrillTry(BaseModel):
    """The moves made in a drill so far. It is solved as its last piece lands, and failed once no route is left."""

    model_config = ConfigDict(frozen=True)

    drill: Drill
    game: Game
    moves: tuple[Move, ...] = ()
    lines: int = 0
    """The lines cleared so far."""
    result: Result = 'open'

    @classmethod
    def begin(cls, drill: Drill) -> Self:
        return cls(drill=drill, game=drill.start)

    def play(self, move: Move) -> Self:
        """The attempt after a move. Raises `IllegalMoveError`."""
        if self.result != 'open':
            raise IllegalMoveError('this attempt is over')
        turn = self.game.turn(move)
        lines = self.lines + turn.lines
        shapes = [piece.shape for piece in turn.game.tray if piece]
        result: Result = 'failed'
        if can_meet(self.drill.goal, turn.game.board, shapes, self.drill.lines - lines):
            result = 'open' if shapes else 'solved'
        return self.model_copy(
            update={'game': turn.game, 'moves': (*self.moves, move), 'lines': lines, 'result': result}
        )


def can_meet(goal: Goal, board: Bitboard, shapes: Sequence[Shape], lines_wanted: int) -> bool:
    """Whether some route places all these pieces and meets the goal. Two pieces take a few milliseconds at most."""
    if not shapes:
        return lines_wanted <= 0 and (goal != 'empty' or board == 0)
    for index, shape in enumerate(shapes):
        rest = [*shapes[:index], *shapes[index + 1 :]]
        for squares in geometry().placements(shape).values():
            if not board & squares:
                after, lines = geometry().sweep(board | squares)
                if can_meet(goal, after, rest, lines_wanted - lines):
                    return True
    return False
