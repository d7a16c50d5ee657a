"""Many positions of one level at once, as arrays: their moves, and what each is worth to a player.

`docs/journey.md` specifies the worth. The shipped pack was made with it, and the harness has its own copy.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from engine.blocks import RULE_SETS, Game, Move, Piece, geometry
from engine.blocks.goal import CRACKED, GEM, ICE, STONE, GoalName
from engine.coach.arrays import Boards, Flags, Indices, packing

Numbers = NDArray[np.int32]

GOALS: tuple[GoalName, ...] = get_args(GoalName)
GOAL_WORTH = (160, 240, 60, 2)  # for each of `GOALS`
SQUARE_WORTH, LINE_WORTH, CRACK_WORTH, ROOM_WORTH, EDGE_COST, WIN_WORTH = 12, 100, 120, 40, 8, 100_000

_ARCADE = RULE_SETS['arcade']
_CLEAR_POINTS = np.array([_ARCADE.clear_points(lines, 0) for lines in range(17)], np.int32)
_LINES = np.array(geometry().regions, np.uint64)[:, None]

# A level is 8×8, so its board is one word, and its arrays have no axis for bands.
_PACKING = packing(geometry())
BY, ZERO, NOT_RIGHT_COLUMN = _PACKING.by, _PACKING.zero, _PACKING.not_last_column
TOP_ROW, *_, _BOTTOM_ROW = (np.array(row, np.uint64) for row in geometry().row_masks)
LEFT_COLUMN = np.array(geometry().col_masks[0], np.uint64)
_SIDES, _ENDS, _NOT_BOTTOM = LEFT_COLUMN | ~NOT_RIGHT_COLUMN, TOP_ROW | _BOTTOM_ROW, ~_BOTTOM_ROW


def full_lines(boards: Boards) -> Boards:
    """The squares in the full rows and columns of each board."""
    full: Boards = _PACKING.full_regions(boards[None])[0]
    return full


def _count(boards: Boards) -> Numbers:
    return np.bitwise_count(boards).astype(np.int32)


class Tray:
    """Every move of a tray's pieces on an empty board. A move's index here stands for it."""

    def __init__(self, pieces: Sequence[Piece | None]) -> None:
        self.moves: list[Move] = []
        self.spans: dict[int, slice] = {}
        squares: list[int] = []
        gems: list[int] = []
        for slot, piece in enumerate(pieces):
            if piece:
                carried = sum(1 << 8 * row + col for row, col in piece.gems)
                places = geometry().placements(piece.shape)
                self.spans[slot] = slice(len(squares), len(squares) + len(places))
                self.moves += [Move(slot, row, col) for row, col in places]
                squares += places.values()
                gems += [carried << 8 * row + col for row, col in places]
        self.squares, self.gems = np.array(squares, np.uint64), np.array(gems, np.uint64)
        self.slots = np.array([1 << move.slot for move in self.moves], np.uint8)


class Positions(NamedTuple):
    """Each field has an entry for each position, along its last axis."""

    board: Boards
    gems: Boards
    ice: Boards
    cracked: Boards
    stone: Boards
    missing: Numbers
    """A row for each of `GOALS`, with 0 for one that is reached or is no part of the goal."""
    chain: Numbers
    quiet_moves: Numbers
    earned: Numbers
    """The part of the worth that the moves so far have earned."""
    used: NDArray[np.uint8]
    """A bit for each slot of the tray that has been played."""

    @classmethod
    def of(cls, game: Game) -> Self:
        """The one position of a game."""
        gems, ice, cracked, stone = (
            np.array([sum(1 << square for square, held in enumerate(game.colours) if held == mark)], np.uint64)
            for mark in (GEM, ICE, CRACKED, STONE)
        )
        missing = np.array([[game.needed.get(name, 0)] for name in GOALS], np.int32)
        chain, quiet_moves, earned = np.array([[game.chain], [game.quiet_moves], [0]], np.int32)
        board = np.array([game.board], np.uint64)
        return cls(board, gems, ice, cracked, stone, missing, chain, quiet_moves, earned, np.zeros(1, np.uint8))

    def take(self, indices: Indices) -> 'Positions':
        return Positions._make(field.take(indices, axis=-1) for field in self)

    @property
    def won(self) -> Flags:
        return np.asarray(~self.missing.any(axis=0))

    def legal(self, tray: Tray) -> tuple[Indices, Indices]:
        """Every legal move, as the index of its position and its index in the tray. They come slot by slot."""
        origins, moves = [], []
        for slot, span in tray.spans.items():
            holding = np.flatnonzero(self.used & 1 << slot == 0)
            fits = np.flatnonzero(self.board[holding, None] & tray.squares[span] == ZERO)
            origin = fits // (span.stop - span.start)
            origins.append(holding[origin])
            moves.append(fits - origin * (span.stop - span.start) + span.start)
        return np.concatenate(origins), np.concatenate(moves)

    def after(self, tray: Tray, origins: Indices, moves: Indices) -> 'Positions':
        """The position after each of these legal moves."""
        board, gems, ice, cracked, stone, missing, chain, quiet_moves, earned, used = self.take(origins)
        placed = tray.squares[moves]
        board |= placed
        gems |= tray.gems[moves]
        used |= tray.slots[moves]
        size = _count(placed)
        earned += SQUARE_WORTH * size
        scored = np.minimum(missing[3], size)
        missing[3] -= scored
        earned += GOAL_WORTH[3] * scored

        # Few moves clear anything, so the rest of the rules are applied to those alone.
        covered = full_lines(board)
        at = np.flatnonzero(covered != ZERO)
        covered, longer = covered[at], chain[at] + 1
        lines = (covered & _LINES == _LINES).sum(axis=0, dtype=np.int32)
        collected, melted, hit_ice = covered & gems[at], covered & cracked[at], covered & ice[at]
        board[at] ^= covered & ~(hit_ice | stone[at])
        gems[at] ^= collected
        ice[at] ^= hit_ice
        cracked[at] ^= melted | hit_ice
        points = _CLEAR_POINTS[lines] * longer + _ARCADE.empty_board_points * (board[at] == ZERO)
        gained = np.minimum(missing[:, at], np.stack((_count(collected), _count(melted), lines, points)))
        missing[:, at] -= gained
        earned[at] += LINE_WORTH * lines + np.array(GOAL_WORTH, np.int32) @ gained

        survives = (chain > 0) & (quiet_moves < _ARCADE.spare_moves)
        chain, quiet_moves = chain * survives, (quiet_moves + 1) * survives
        chain[at], quiet_moves[at] = longer, 0
        return Positions(board, gems, ice, cracked, stone, missing, chain, quiet_moves, earned, used)

    def worth(self) -> Numbers:
        board, empty = self.board, ~self.board
        edges = np.bitwise_count((board ^ board >> BY[1]) & NOT_RIGHT_COLUMN)
        edges += np.bitwise_count((board ^ board >> BY[8]) & _NOT_BOTTOM)
        edges += np.bitwise_count(empty & _SIDES) + np.bitwise_count(empty & _ENDS)
        room = empty & empty >> BY[1] & NOT_RIGHT_COLUMN
        room &= room >> BY[1]
        room &= room >> BY[8] & room >> BY[16]
        worth: Numbers = self.earned - EDGE_COST * edges.astype(np.int32)
        worth += (room != ZERO) * np.int32(ROOM_WORTH) + self.won * np.int32(WIN_WORTH)

        needs_gems, needs_ice = self.missing[:2] > 0
        wanted = self.gems * needs_gems | (self.ice | self.cracked) * needs_ice
        if wanted.any():
            worth += CRACK_WORTH * _count(self.cracked) * needs_ice
            rows, columns = _lines_through(wanted)
            for lines, masks in ((board & rows, _LINES[:8]), (board & columns, _LINES[8:])):
                for mask in masks:
                    filled = np.bitwise_count(lines & mask)
                    worth += filled * filled
        return worth


def _lines_through(squares: Boards) -> tuple[Boards, Boards]:
    """The rows, and the columns, that hold any of these squares."""
    rows = squares | squares >> BY[4]
    rows |= rows >> BY[2]
    rows |= rows >> BY[1]
    columns = squares | squares >> BY[32]
    columns |= columns >> BY[16]
    columns |= columns >> BY[8]
    return (rows & LEFT_COLUMN) * TOP_ROW, (columns & TOP_ROW) * LEFT_COLUMN
