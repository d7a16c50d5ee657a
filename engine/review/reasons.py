"""Why a way to play a tray was worse than the coach's, as facts about the position."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import reduce
from operator import or_
from typing import NamedTuple

from engine.blocks import Bitboard, Game, Move, Shape, Turn, shape_of


class Why(Enum):
    """What a reason says. The comments say which squares it marks."""

    STUCK = auto()  # a place that the piece left in the tray once had
    NEEDED_A_CLEAR = auto()  # where the piece left in the tray comes nearest to fitting
    LOST_SHAPE = auto()  # a place that the coach keeps for a shape which no longer fits
    HOLES = auto()  # the new one-square holes
    CLEARED_LESS = auto()  # those that are filled here, and empty on the coach's board
    SPLIT_SPACE = auto()  # the pieces that were played, or else all that is filled
    DEAD_END = auto()  # the piece just played, after which the others cannot all go down
    DEAD_PIECE = auto()  # the same, where one of them has no place and cannot get one
    CLEAR_FIRST = auto()  # what the coach's first move clears
    PREPARE_A_CLEAR = auto()  # what a later move of the coach clears
    NO_CLEAR_NEEDED = auto()  # where the coach's first piece goes


class Reason(NamedTuple):
    """A fact about a position, the squares to mark while it is read, and the one shape that it is about, if any."""

    why: Why
    squares: Bitboard
    shape: Shape | None = None


def faults(start: Game, played: Sequence[Move], best: Sequence[Move]) -> list[Reason]:
    """What is wrong with the board that `played` leaves, the worst first. The marks belong on that board."""
    turns = turns_of(start, played)
    after = turns[-1].game
    if any(after.tray):
        return [_stuck(start, turns)]
    coached = turns_of(start, best)[-1].game
    found = [*_lost_shapes(after, coached), *_new_holes(start, after, coached)]
    return found or [_less_room(turns, coached)]


def advice(start: Game, best: Sequence[Move]) -> Reason:
    """How the coach's plan begins. The marks belong on the board at the start."""
    turns = turns_of(start, best)
    for number, turn in enumerate(turns):
        if turn.emptied:
            why = Why.CLEAR_FIRST if number == 0 else Why.PREPARE_A_CLEAR
            return Reason(why, turn.emptied, _shape_in(start, best[number].slot))
    return Reason(Why.NO_CLEAR_NEEDED, turns[0].placed, _shape_in(start, best[0].slot))


def turns_of(start: Game, moves: Sequence[Move]) -> list[Turn]:
    """What each move of one tray does. No new tray is dealt."""
    turns, game = [], start.model_copy(update={'finite': True})
    for move in moves:
        turns.append(game.turn(move))
        game = turns[-1].game
    return turns


def _stuck(start: Game, turns: Sequence[Turn]) -> Reason:
    after = turns[-1].game
    shapes = [piece.shape for piece in after.tray if piece]
    for shape in shapes:
        for before in reversed([start, *(turn.game for turn in turns)]):
            if place := _nearest_place(shape, before.board, after):
                return Reason(Why.STUCK, place, shape)
    return Reason(Why.NEEDED_A_CLEAR, _nearest_place(shapes[0], 0, after), shapes[0])


def _lost_shapes(after: Game, coached: Game) -> Iterator[Reason]:
    """The largest shape that could be dealt next, which fits the coach's board and not this one."""
    dealt, fits = map(shape_of, after.rule_set.weights), after.geometry.fits
    lost = [shape for shape in dealt if fits(coached.board, shape) and not fits(after.board, shape)]
    if shape := max(lost, key=lambda shape: len(shape.cells), default=None):
        yield Reason(Why.LOST_SHAPE, _nearest_place(shape, coached.board, after), shape)


def _new_holes(start: Game, after: Game, coached: Game) -> Iterator[Reason]:
    holes = start.geometry.holes
    closed, unavoided = (holes(game.board) & ~holes(start.board) for game in (after, coached))
    if closed.bit_count() > unavoided.bit_count():
        yield Reason(Why.HOLES, closed)


def _less_room(turns: Sequence[Turn], coached: Game) -> Reason:
    after = turns[-1].game
    if after.board.bit_count() > coached.board.bit_count():
        return Reason(Why.CLEARED_LESS, after.board & ~coached.board)
    placed = reduce(or_, (turn.placed for turn in turns)) & after.board
    return Reason(Why.SPLIT_SPACE, placed or after.board)


def _nearest_place(shape: Shape, free_on: Bitboard, game: Game) -> Bitboard:
    """Of the places free on one board, the one least blocked on the game's; 0 if there is none."""
    places = (squares for squares in game.geometry.placements(shape).values() if not squares & free_on)
    return min(places, key=lambda squares: (squares & game.board).bit_count(), default=0)


def _shape_in(game: Game, slot: int) -> Shape:
    piece = game.tray[slot]
    assert piece is not None  # the plan plays it
    return piece.shape
