"""A set position, as a record stores it: in a form that a person can read and write."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, field_validator

from engine.blocks.deal import COLOURS, TRAY_SIZE, Piece, piece_id
from engine.blocks.game import MAX_SIZE, MIN_SIZE, Game
from engine.blocks.goal import MARKS, Goal
from engine.blocks.rules import Rules

MAX_COUNT = 10**15  # whole numbers up to here are exact in every reader of JSON
MAX_COMING = 999

Count = Annotated[StrictInt, Field(ge=0, le=MAX_COUNT)]
Colour = Annotated[StrictInt, Field(ge=0, lt=COLOURS)]


class Start(BaseModel):
    """Where a record begins, when that is not its rule set's empty board. Only the board and the tray must be given."""

    model_config = ConfigDict(frozen=True, extra='forbid')

    board: tuple[str, ...]
    """The rows, in `.` and `a` to `g` (or `#`), and a level's `MARKS`. Their number is the size of the board."""
    tray: tuple[str | None, ...] = Field(min_length=1, max_length=TRAY_SIZE)
    """A shape's id or drawing for each slot."""
    colours: tuple[Colour, Colour, Colour] = (1, 2, 3)
    """The colour of the piece in each slot."""
    finite: StrictBool = False
    chain: Count = 0
    spare_moves: Count | None = None
    score: Count = 0
    draws: Count = 0
    played: Count = 0
    goal: Goal | None = Field(default=None, exclude_if=lambda goal: goal is None)
    coming: tuple[str, ...] = Field(default=(), max_length=MAX_COMING, exclude_if=lambda coming: not coming)
    """A level's later pieces."""

    @field_validator('board')
    @classmethod
    def _is_square(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        if not MIN_SIZE <= len(rows) <= MAX_SIZE:
            raise ValueError(f'a board has {MIN_SIZE} to {MAX_SIZE} rows, not {len(rows)}')
        for number, row in enumerate(rows, start=1):
            if len(row) != len(rows) or not set(row) <= {*'.#abcdefg', *MARKS}:
                raise ValueError(f'row {number} must be {len(rows)} squares, each ".", "#" or a to g')
        return rows

    @field_validator('tray', 'coming')
    @classmethod
    def _holds_shapes(cls, names: tuple[str | None, ...]) -> tuple[str | None, ...]:
        return tuple(None if name is None else piece_id(name) for name in names)

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls.model_validate(
            {
                'board': game.rows,
                'tray': [piece.shape_id if piece else None for piece in game.tray],
                'colours': [piece.colour if piece else 0 for piece in game.tray],
                'spare_moves': game.spare_moves,
                **{name: getattr(game, name) for name in ('finite', 'chain', 'score', 'draws', 'played')},
                'goal': game.goal,
                'coming': game.coming,
            }
        )

    def game(self, rules: Rules, seed: str) -> Game:
        """The position itself. Raises `ValueError` if these rules do not allow it."""
        game = Game.from_rows(
            self.board, self.tray, rules, seed, self.chain, self.finite, self.spare_moves, self.goal, self.coming
        )
        slots = zip(game.tray, self.colours, strict=True)
        tray = tuple(Piece(piece.shape_id, colour) if piece else None for piece, colour in slots)
        return game.model_copy(update={'tray': tray, 'score': self.score, 'draws': self.draws, 'played': self.played})
