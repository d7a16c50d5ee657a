"""What the solver's page shows, as one frozen model, and each way to change it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from engine.blocks import RULE_SETS, Game, Move, Piece, Rules, Turn
from engine.blocks.game import EMPTY
from engine.coach import Plan
from engine.coach.positions import MAX_CHAIN
from ui.play.piece import Square

PAINT = 'f'  # the colour of a square that was filled by hand


class Step(NamedTuple):
    """One move of a plan."""

    before: Game
    move: Move
    piece: Piece
    turn: Turn


class Draft(BaseModel):
    """A position that is being entered, and what the page has to say about it.

    A changed position is always a new draft, so no plan or message outlives the position that it is about.
    """

    model_config = ConfigDict(frozen=True)

    game: Game
    doubtful: frozenset[Square] = frozenset()
    """The squares that the reader of a screenshot was unsure of, and that nobody has painted since."""
    plan: Plan | None = None
    step: int = 0
    """Which move of the plan is on the board, from 0."""
    uncut: 'Draft | None' = None
    """The draft before a change of rules cut squares or the combo from it. Other rules may bring them back."""
    screenshot_note: str = ''
    text_note: str = ''

    @classmethod
    def of(
        cls,
        filled: Iterable[Square] = (),
        tray: Sequence[str | None] = (),
        rules: Rules = 'classic',
        chain: int = 0,
        spare_moves: int | None = None,
        doubtful: Iterable[Square] = (),
    ) -> 'Draft':
        """Squares beyond the rule set's board are dropped, and so is a chain that it does not count."""
        squares, size = set(filled), RULE_SETS[rules].size
        rows = [''.join(PAINT if (row, col) in squares else EMPTY for col in range(size)) for row in range(size)]
        chain = min(chain, MAX_CHAIN) if RULE_SETS[rules].has_combos else 0
        game = Game.from_rows(rows, tray, rules, chain=chain, finite=True, spare_moves=spare_moves)
        return cls(game=game, doubtful=frozenset(square for square in doubtful if max(square) < size))

    @property
    def filled(self) -> frozenset[Square]:
        return filled_squares(self.game.rows)

    @property
    def tray(self) -> list[str | None]:
        return shape_ids(self.game)

    @property
    def piece_count(self) -> int:
        return sum(piece is not None for piece in self.game.tray)

    @property
    def squares_cut(self) -> int:
        """How many filled squares the change to these rules left off the board."""
        return len(self.uncut.filled - self.filled) if self.uncut else 0

    @property
    def left_out(self) -> int:
        """How many pieces the plan has no space for. With any, the game ends."""
        return self.piece_count - self.plan.placed if self.plan else 0

    @property
    def goes_on(self) -> bool:
        """Whether there is a plan after which more pieces are dealt."""
        return bool(self.steps) and not self.left_out

    @property
    def steps(self) -> list[Step]:
        steps, game = [], self.game
        for move in self.plan.moves if self.plan else ():
            piece, turn = game.tray[move.slot], game.turn(move)
            assert piece is not None  # the move was legal
            steps.append(Step(game, move, piece, turn))
            game = turn.game
        return steps

    @property
    def current(self) -> Step | None:
        """The move that is on the board."""
        steps = self.steps
        return steps[self.step] if steps else None

    @property
    def shown(self) -> Game:
        """The position that the board and the tray show: the one before the current move."""
        current = self.current
        return current.before if current else self.game

    def with_position(
        self, filled: Iterable[Square], tray: Sequence[str | None], doubtful: Iterable[Square] = ()
    ) -> 'Draft':
        """Another board and tray, under the same rules and chain."""
        game = self.game
        return Draft.of(filled, tray, game.rules, game.chain, game.spare_moves, doubtful)

    def painted(self, squares: Iterable[Square], fill: bool) -> 'Draft':
        touched = frozenset(squares)
        filled = self.filled | touched if fill else self.filled - touched
        return self.with_position(filled, self.tray, self.doubtful - touched)

    def with_piece(self, slot: int, shape_id: str | None) -> 'Draft':
        tray = [shape_id if at == slot else held for at, held in enumerate(self.tray)]
        return self.with_position(self.filled, tray, self.doubtful)

    def with_rules(self, rules: Rules) -> 'Draft':
        """On a board of another size the squares keep their rows and columns."""
        whole = self.uncut or self
        draft = Draft.of(whole.filled, whole.tray, rules, whole.game.chain, doubtful=whole.doubtful)
        is_cut = (draft.filled, draft.game.chain) != (whole.filled, whole.game.chain)
        return draft.model_copy(update={'uncut': whole}) if is_cut else draft

    def with_chain(self, chain: int, spare_moves: int | None = None) -> 'Draft':
        if spare_moves is None:
            spare_moves = RULE_SETS[self.game.rules].spare_moves - self.game.quiet_moves
        return Draft.of(self.filled, self.tray, self.game.rules, chain, spare_moves, self.doubtful)

    def cleared(self) -> 'Draft':
        return Draft.of(rules=self.game.rules)

    def planned(self, plan: Plan | None, step: int = 0) -> 'Draft':
        """With a plan, shown at one of its moves: the nearest to `step` that it has."""
        last = plan.placed - 1 if plan else 0
        return self.model_copy(update={'plan': plan, 'step': max(0, min(step, last)), 'screenshot_note': ''})

    def after_plan(self) -> 'Draft':
        """The board and the chain that the plan leaves, with an empty tray."""
        steps = self.steps
        end = steps[-1].turn.game if steps else self.game
        return Draft.of(filled_squares(end.rows), (), end.rules, end.chain, end.spare_moves)

    def with_notes(self, *, screenshot: str = '', text: str = '') -> 'Draft':
        return self.model_copy(update={'screenshot_note': screenshot, 'text_note': text})


def filled_squares(rows: Sequence[str]) -> frozenset[Square]:
    return frozenset((row, col) for row, marks in enumerate(rows) for col, mark in enumerate(marks) if mark != EMPTY)


def shape_ids(game: Game) -> list[str | None]:
    return [piece.shape_id if piece else None for piece in game.tray]
