"""What the browser sends when a piece is let go, in either game."""

from pydantic import BaseModel, ConfigDict, Field

from engine.blocks import Game, IllegalMoveError, Move, Turn
from engine.errors import RefusedError, StaleError, refuse_if
from engine.refusals import Refusal


class Drop(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra='forbid')

    run: str = Field(max_length=40)
    move: int = Field(ge=0)
    """The number of moves that the sender had seen. It makes a stale or repeated drop harmless."""
    slot: int = Field(ge=0, lt=100)
    row: int | None = Field(gt=-100, lt=100)
    col: int | None = Field(gt=-100, lt=100)
    """Row and column are None for a drop away from the grid, which sends a word block back to its seat."""

    def check(self, run: str, move: int) -> None:
        """Raise `StaleError` unless the drop was made in this position."""
        if (self.run, self.move) != (run, move):
            raise StaleError


def turn_of(drop: Drop, run: str, game: Game, closed: RefusedError | None) -> tuple[Move, Turn]:
    """The move that a drop in the block game stands for, and what it does. Raises `RefusedError` if it is refused.

    `closed` is the reason why this position takes no move, if there is one.
    """
    drop.check(run, game.played)
    refuse_if(closed)
    if drop.row is None or drop.col is None:
        raise RefusedError(Refusal.PIECE_OFF_BOARD)
    move = Move(drop.slot, drop.row, drop.col)
    try:
        return move, game.turn(move)
    except IllegalMoveError:
        raise RefusedError(Refusal.PIECE_DOES_NOT_FIT) from None
