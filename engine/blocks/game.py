"""A position in a run, and the one way to change it: a move."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from engine.blocks.board import STANDARD_SIZE, Bitboard, Clearing, Geometry, geometry, squares_of
from engine.blocks.deal import COLOURS, TRAY_SIZE, deal
from engine.blocks.deal import Piece as Piece
from engine.blocks.rules import RULE_SETS, Rules, RuleSet

EMPTY = '.'
PAINTS = 'abcdefg'
MIN_SIZE, MAX_SIZE = 5, 16  # the longest bar must fit


class Move(NamedTuple):
    """A tray slot, and the square under the top left corner of its piece's box."""

    slot: int
    row: int
    col: int


class IllegalMoveError(ValueError):
    """The move cannot be played. The message says why."""


class Turn(NamedTuple):
    """What a move did."""

    game: 'Game'
    placed: Bitboard
    emptied: Bitboard
    rows: tuple[int, ...]
    cols: tuple[int, ...]
    points: int

    @property
    def cleared(self) -> Clearing:
        """All that it cleared, boxes included. It is not a field, so that a turn unpacks into six values."""
        return self.game.geometry.clear(self.game.board | self.emptied)

    @property
    def lines(self) -> int:
        """How many rows, columns and boxes it cleared."""
        return self.cleared.lines if self.game.rule_set.box_side else len(self.rows) + len(self.cols)


class Game(BaseModel):
    """A position. It holds no history, so a move costs the same however long the run is."""

    model_config = ConfigDict(frozen=True, extra='forbid')

    rules: Rules
    seed: str
    size: int = Field(ge=MIN_SIZE, le=MAX_SIZE)
    board: Bitboard
    """The filled squares. This is all that the rules look at."""
    colours: str = Field(pattern=r'^[.a-g]*$')
    """A letter for each square in reading order: `a` to `g`, or `.` where it is empty."""
    tray: tuple[Piece | None, ...] = Field(min_length=TRAY_SIZE, max_length=TRAY_SIZE)
    draws: int = Field(default=0, ge=0)
    score: int = Field(default=0, ge=0)
    chain: int = Field(default=0, ge=0)
    played: int = Field(default=0, ge=0)
    """The number of moves so far, which is the number of the next one."""
    # These two are left out of a dump at their defaults, which keeps most stored positions short.
    quiet_moves: int = Field(default=0, ge=0, exclude_if=lambda moves: moves == 0)
    """How many moves in a row the chain has survived without a clear."""
    finite: bool = Field(default=False, exclude_if=lambda finite: not finite)
    """Whether this tray is the last. The game is over once it is empty."""

    @field_validator('tray')
    @classmethod
    def _holds_pieces(cls, tray: tuple[Piece | None, ...]) -> tuple[Piece | None, ...]:
        if any(piece and piece.colour not in range(COLOURS) for piece in tray):
            raise ValueError(f'the tray holds an unknown colour: they run from 0 to {COLOURS - 1}')
        # A shape can be drawn in several ways, and has one id.
        return tuple(Piece(piece.shape.id, piece.colour) if piece else None for piece in tray)

    @model_validator(mode='after')
    def _is_consistent(self) -> Self:
        if len(self.colours) != self.size**2 or self.board != _filled(self.colours):
            raise ValueError(f'the board and its colours must describe the same {self.size}×{self.size} squares')
        geometry(self.size, self.rule_set.box_side)  # raises if the boxes do not tile this size
        if self.quiet_moves > (most := self.rule_set.spare_moves):
            raise ValueError(f'a chain survives {most} quiet moves under {self.rules}, not {self.quiet_moves}')
        return self

    @classmethod
    def new(cls, rules: Rules, seed: str, size: int | None = None) -> Self:
        """An empty board, of the rule set's size unless another is given, and the first tray."""
        if size is None:
            size = RULE_SETS[rules].size if rules in RULE_SETS else STANDARD_SIZE  # the model refuses unknown rules
        empty = cls(rules=rules, seed=seed, size=size, board=0, colours=EMPTY * size**2, tray=(None,) * TRAY_SIZE)
        tray, draws = deal(rules, seed, 0, 0, size)
        return empty.model_copy(update={'tray': tray, 'draws': draws})

    @classmethod
    def from_rows(
        cls,
        rows: Sequence[str],
        tray: Sequence[str | None],
        rules: Rules = 'classic',
        seed: str = '',
        chain: int = 0,
        finite: bool = False,
        spare_moves: int | None = None,
    ) -> Self:
        """A set position, from rows of `.` and `#` (or `a` to `g`), and up to three shape ids or drawings.

        A chain has all its spare moves, as it has after a clear, unless `spare_moves` gives fewer.

        >>> Game.from_rows(['#######.'] + ['........'] * 7, ['dot']).play(Move(0, 0, 7)).score
        13
        """
        colours = ''.join(rows).replace('#', PAINTS[0])
        names = [*tray, *[None] * (TRAY_SIZE - len(tray))]
        pieces = tuple(Piece(name, slot + 1) if name else None for slot, name in enumerate(names))
        game = cls(
            rules=rules,
            seed=seed,
            size=len(rows),
            board=_filled(colours),
            colours=colours,
            tray=pieces,
            chain=chain,
            finite=finite,
        )
        if spare_moves is None:
            return game
        most = RULE_SETS[rules].spare_moves
        if not 0 <= spare_moves <= most:
            raise ValueError(f'a chain has at most {most} spare moves under {rules}, and cannot have {spare_moves}')
        return game.model_copy(update={'quiet_moves': most - spare_moves if chain else 0})

    @property
    def rule_set(self) -> RuleSet:
        """The rule set that `rules` names."""
        return RULE_SETS[self.rules]

    @property
    def geometry(self) -> Geometry:
        """This board's size, and its regions that clear."""
        return geometry(self.size, RULE_SETS[self.rules].box_side)

    @property
    def rows(self) -> list[str]:
        """The board from the top, each row as its `colours`."""
        return [self.colours[start : start + self.size] for start in range(0, self.size**2, self.size)]

    @property
    def over(self) -> bool:
        """Whether no piece left in the tray fits."""
        return not any(piece and self.geometry.fits(self.board, piece.shape) for piece in self.tray)

    @property
    def multiplier(self) -> float:
        """What the last clear was multiplied by; 1 outside a combo."""
        return self.rule_set.multiplier(max(self.chain, 1))

    @property
    def spare_moves(self) -> int:
        """How many more quiet moves the chain survives; 0 if there is no chain."""
        return self.rule_set.spare_moves - self.quiet_moves if self.chain else 0

    def places(self, slot: int) -> list[tuple[int, int]]:
        """Where a slot's piece fits, in reading order. A dead piece and an empty slot have no places."""
        piece = self.tray[slot]
        return self.geometry.places(self.board, piece.shape) if piece else []

    def legal_moves(self) -> list[Move]:
        """By slot, then in reading order. It is empty exactly when the game is over."""
        return [Move(slot, row, col) for slot in range(TRAY_SIZE) for row, col in self.places(slot)]

    def play(self, move: Move) -> 'Game':
        """The position after a move. Raises `IllegalMoveError`."""
        return self.turn(move).game

    def turn(self, move: Move) -> Turn:
        """Like `play`, and also says what the move did."""
        slot, row, col = move
        rule_set, masks = self.rule_set, self.geometry
        piece, placed = self._check(masks, slot, row, col)
        rows, cols, _, emptied, board = cleared = masks.clear(self.board | placed)
        chain, quiet_moves = rule_set.chain_after(self.chain, self.quiet_moves, cleared=bool(emptied))
        points = rule_set.points(placed.bit_count(), cleared.lines, emptied.bit_count(), chain, board_empty=not board)

        colours = list(self.colours)
        for square in squares_of(placed | emptied):
            colours[square] = PAINTS[piece.colour] if board >> square & 1 else EMPTY

        tray, draws = (*self.tray[:slot], None, *self.tray[slot + 1 :]), self.draws
        if not any(tray) and not self.finite:
            tray, draws = deal(self.rules, self.seed, draws, board, self.size)

        after = {
            'board': board,
            'colours': ''.join(colours),
            'tray': tray,
            'draws': draws,
            'score': self.score + points,
            'chain': chain,
            'quiet_moves': quiet_moves,
            'played': self.played + 1,
        }
        return Turn(self.model_copy(update=after), placed, emptied, rows, cols, points)

    def _check(self, masks: Geometry, slot: int, row: int, col: int) -> tuple[Piece, Bitboard]:
        if slot not in range(TRAY_SIZE):
            raise IllegalMoveError(f'there is no slot {slot}')
        piece = self.tray[slot]
        if piece is None:
            raise IllegalMoveError(f'slot {slot} is empty')
        placed = masks.placements(piece.shape).get((row, col))
        if placed is None:
            raise IllegalMoveError(f'{piece.shape_id} at ({row}, {col}) hangs off the board')
        if placed & self.board:
            raise IllegalMoveError(f'{piece.shape_id} at ({row}, {col}) covers a filled square')
        return piece, placed


def _filled(colours: str) -> Bitboard:
    return sum(1 << square for square, colour in enumerate(colours) if colour != EMPTY)
