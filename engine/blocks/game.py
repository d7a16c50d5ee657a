"""A position in a run, and the one way to change it: a move."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from engine.blocks.board import STANDARD_SIZE, Bitboard, Clearing, Geometry, geometry, squares_of
from engine.blocks.deal import COLOURS, TRAY_SIZE, deal, draw, piece_id
from engine.blocks.deal import Piece as Piece
from engine.blocks.goal import CRACKED, GEM, MARKS, Goal, GoalName, Hit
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
    """Stone, and ice that only cracks, are not in it."""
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
    colours: str = Field(pattern=r'^[.a-g*=X-]*$')
    """A letter for each square in reading order: `a` to `g`, or `.` where it is empty. A level has `MARKS` too."""
    tray: tuple[Piece | None, ...] = Field(min_length=TRAY_SIZE, max_length=TRAY_SIZE)
    draws: int = Field(default=0, ge=0)
    score: int = Field(default=0, ge=0)
    chain: int = Field(default=0, ge=0)
    played: int = Field(default=0, ge=0)
    """The number of moves so far, which is the number of the next one."""
    # The rest are left out of a dump at their defaults, which keeps most stored positions short.
    quiet_moves: int = Field(default=0, ge=0, exclude_if=lambda moves: moves == 0)
    """How many moves in a row the chain has survived without a clear."""
    finite: bool = Field(default=False, exclude_if=lambda finite: not finite)
    """Whether no tray is dealt after this one and those `coming`. The game is over once they are empty."""
    goal: Goal | None = Field(default=None, exclude_if=lambda goal: goal is None)
    """What is still missing from a level's goal. It counts down."""
    coming: tuple[str, ...] = Field(default=(), exclude_if=lambda coming: not coming)
    """A level's later pieces, in order. They must never reach a browser."""

    @field_validator('tray')
    @classmethod
    def _holds_pieces(cls, tray: tuple[Piece | None, ...]) -> tuple[Piece | None, ...]:
        if any(piece and piece.colour not in range(COLOURS) for piece in tray):
            raise ValueError(f'the tray holds an unknown colour: they run from 0 to {COLOURS - 1}')
        return tuple(Piece(piece_id(piece.shape_id), piece.colour) if piece else None for piece in tray)

    @model_validator(mode='after')
    def _is_consistent(self) -> Self:
        if len(self.colours) != self.size**2 or self.board != _filled(self.colours):
            raise ValueError(f'the board and its colours must describe the same {self.size}×{self.size} squares')
        geometry(self.size, self.rule_set.box_side)  # raises if the boxes do not tile this size
        if self.quiet_moves > (most := self.rule_set.spare_moves):
            raise ValueError(f'a chain survives {most} quiet moves under {self.rules}, not {self.quiet_moves}')
        if len(self.coming) % TRAY_SIZE:
            raise ValueError(f'later pieces come {TRAY_SIZE} at a time')
        if not self.goal and (self.coming or self._has_marks):
            raise ValueError('gems, ice, stone and later pieces need a goal')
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
        goal: Goal | None = None,
        coming: Sequence[str] = (),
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
            goal=goal,
            coming=tuple(map(piece_id, coming)),
        )
        if spare_moves is None:
            return game
        most = RULE_SETS[rules].spare_moves
        if not 0 <= spare_moves <= most:
            raise ValueError(f'a chain has at most {most} spare moves under {rules}, and cannot have {spare_moves}')
        return game.model_copy(update={'quiet_moves': most - spare_moves if chain else 0})

    @classmethod
    def from_level(cls, rows: Sequence[str], trays: Sequence[Sequence[str]], goal: Goal, seed: str = '') -> Self:
        """The start of a level, which scores as arcade does. The seed only colours the pieces.

        >>> game = Game.from_level(['Xa*=bb..'] + ['........'] * 7, [['#*', '#/#', '##/##']], Goal(gems=2))
        >>> game = game.play(Move(0, 0, 6))
        >>> game.rows[0], game.score, game.won
        ('X..-....', 12, True)
        """
        pieces = [name for tray in trays for name in tray]
        return cls.from_rows(rows, [], 'arcade', seed, finite=True, goal=goal, coming=pieces)._with_coming_tray()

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
        """Whether no piece left in the tray fits, or a level is won."""
        return self.won or not any(piece and self.geometry.fits(self.board, piece.shape) for piece in self.tray)

    @property
    def won(self) -> bool:
        """Whether it is a level whose goal is reached."""
        return self.goal is not None and self.goal.reached

    @property
    def needed(self) -> dict[GoalName, int]:
        """What is still missing from each part of a level's goal."""
        return self.goal.parts if self.goal else {}

    @property
    def pieces_left(self) -> int:
        """Those in the tray, and a level's later ones."""
        return sum(piece is not None for piece in self.tray) + len(self.coming)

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
        return self.geometry.places(self.board, piece.shape) if piece and not self.won else []

    def legal_moves(self) -> list[Move]:
        """By slot, then in reading order. It is empty exactly when the game is over."""
        return [Move(slot, row, col) for slot in range(TRAY_SIZE) for row, col in self.places(slot)]

    def play(self, move: Move) -> 'Game':
        """The position after a move. Raises `IllegalMoveError`."""
        return self.turn(move).game

    def hit(self, move: Move) -> Hit:
        """What a move would empty, collect and crack. Raises `IllegalMoveError`."""
        piece, placed = self._check(self.geometry, *move)
        return Hit.of(self.colours, self.geometry.clear(self.board | placed).emptied, self._gems_at(piece, move))

    def turn(self, move: Move) -> Turn:
        """Like `play`, and also says what the move did."""
        slot, row, col = move
        rule_set, masks = self.rule_set, self.geometry
        piece, placed = self._check(masks, slot, row, col)
        rows, cols, _, emptied, board = cleared = masks.clear(self.board | placed)
        if self.goal:
            landed_gems = self._gems_at(piece, move)
            hit = Hit.of(self.colours, emptied, landed_gems) if emptied else Hit(0, 0, 0, 0)
            emptied, board = hit.emptied, (self.board | placed) ^ hit.emptied
        chain, quiet_moves = rule_set.chain_after(self.chain, self.quiet_moves, cleared=bool(cleared.emptied))
        points = rule_set.points(placed.bit_count(), cleared.lines, emptied.bit_count(), chain, board_empty=not board)

        colours = list(self.colours)
        for square in squares_of(placed | emptied):
            colours[square] = PAINTS[piece.colour] if board >> square & 1 else EMPTY
        goal = self.goal
        if goal:
            for square in squares_of(landed_gems & board | hit.cracked):
                colours[square] = GEM if landed_gems >> square & 1 else CRACKED
            goal = goal.less(gems=hit.gems.bit_count(), ice=hit.melted.bit_count(), lines=cleared.lines, score=points)

        tray, draws = (*self.tray[:slot], None, *self.tray[slot + 1 :]), self.draws
        if not any(tray) and not self.finite and not self.coming:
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
            'goal': goal,
        }
        game = self.model_copy(update=after)
        if self.coming and not any(tray) and not game.won:
            game = game._with_coming_tray()
        return Turn(game, placed, emptied, rows, cols, points)

    @property
    def _has_marks(self) -> bool:
        return any(mark in self.colours for mark in MARKS) or any(piece and piece.gems for piece in self.tray)

    def _with_coming_tray(self) -> Self:
        names = enumerate(self.coming[:TRAY_SIZE], start=self.draws)
        tray = tuple(Piece(name, draw(self.rules, self.seed, number).colour) for number, name in names)
        return self.model_copy(
            update={'tray': tray, 'draws': self.draws + TRAY_SIZE, 'coming': self.coming[TRAY_SIZE:]}
        )

    def _gems_at(self, piece: Piece, move: Move) -> Bitboard:
        _, top, left = move
        return sum(1 << ((top + row) * self.size + left + col) for row, col in piece.gems)

    def _check(self, masks: Geometry, slot: int, row: int, col: int) -> tuple[Piece, Bitboard]:
        if self.won:
            raise IllegalMoveError('the level is won')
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
