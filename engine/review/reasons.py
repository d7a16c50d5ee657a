"""Why a way to play a tray was worse than the coach's, in sentences that are true of the position."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from engine.blocks import RULE_SETS, Bitboard, Game, Move, Shape, Turn, geometry, shape_of
from engine.coach import room
from engine.coach.bits import BOTTOM, FULL, LEFT, RIGHT, TOP
from engine.review.wording import kind_of, lie_of, lines_named, listed, spelled

MOST_NAMED = 3
EIGHT = geometry(8)


class Reason(NamedTuple):
    """A sentence about a position, and the squares to mark while it is read."""

    text: str
    squares: Bitboard
    legend: str
    """What the marked squares are."""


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
            lines, name = lines_named(turn.rows, turn.cols), lie_of(_shape_in(start, best[number].slot))
            text = f'Clear {lines} first.' if number == 0 else f'Prepare {lines}, then clear with the {name}.'
            return Reason(text, turn.emptied, 'what to clear')
    name = lie_of(_shape_in(start, best[0].slot))
    return Reason(f'Start with the {name}. This plan needs no clear.', turns[0].placed, 'where it goes')


def turns_of(start: Game, moves: Sequence[Move]) -> list[Turn]:
    """What each move of one tray does. No new tray is dealt."""
    turns, game = [], start.model_copy(update={'finite': True})
    for move in moves:
        turns.append(game.turn(move))
        game = turns[-1].game
    return turns


def no_place_for(shapes: Sequence[Shape]) -> str:
    """Pieces that are in the tray, as the end of "no place for …"."""
    return listed([f'the {name}' for name in dict.fromkeys(map(lie_of, shapes))], 'or') + ' in the tray'


def holes_of(board: Bitboard) -> Bitboard:
    """The empty squares with a filled square or the edge on all four sides."""
    walled = (board << 1 | LEFT) & (board >> 1 | RIGHT) & (board << 8 | TOP) & (board >> 8 | BOTTOM)
    return walled & ~board & FULL


def _stuck(start: Game, turns: Sequence[Turn]) -> Reason:
    after = turns[-1].game
    shapes = [piece.shape for piece in after.tray if piece]
    text = f'This left no place for {no_place_for(shapes)}.'
    for shape in shapes:
        for before in reversed([start, *(turn.game for turn in turns)]):
            if place := _nearest_place(shape, before.board, after.board):
                return Reason(text, place, f'a place that the {lie_of(shape)} had')
    shape = shapes[0]
    needed = f'{text} Only a clear could have made one.'
    return Reason(needed, _nearest_place(shape, 0, after.board), f'where the {lie_of(shape)} comes nearest to fitting')


def _lost_shapes(after: Game, coached: Game) -> Iterator[Reason]:
    """The shapes that could be dealt next, which fit the coach's board and not this one."""
    dealt = sorted(map(shape_of, RULE_SETS[after.rules].weights), key=lambda shape: -len(shape.cells))
    lost = [shape for shape in dealt if EIGHT.fits(coached.board, shape) and not EIGHT.fits(after.board, shape)]
    names: dict[str, Shape] = {}
    for shape in lost:
        # A name is used only if nothing that goes by it fits.
        for name_of in (kind_of, lie_of):
            if not any(name_of(other) == name_of(shape) and EIGHT.fits(after.board, other) for other in dealt):
                names.setdefault(name_of(shape), shape)
                break
    if named := list(names)[:MOST_NAMED]:
        shape = names[named[0]]
        yield Reason(
            f'This left no place for {listed([f"the {name}" for name in named], "or")}.',
            _nearest_place(shape, coached.board, after.board),
            f'a place that the coach keeps for the {named[0]}',
        )


def _new_holes(start: Game, after: Game, coached: Game) -> Iterator[Reason]:
    closed, unavoided = (holes_of(game.board) & ~holes_of(start.board) for game in (after, coached))
    if (count := closed.bit_count()) > unavoided.bit_count():
        if count == 1:
            yield Reason('This closed a one-square hole.', closed, 'the hole')
        else:
            yield Reason(f'This closed {spelled(count, "one-square hole")}.', closed, 'the holes')


def _less_room(turns: Sequence[Turn], coached: Game) -> Reason:
    after = turns[-1].game
    if (more := after.board.bit_count() - coached.board.bit_count()) > 0:
        text = f'This left {spelled(more, "more square")} filled than the coach does, by clearing less.'
        return Reason(text, after.board & ~coached.board, 'filled here, and empty on the coach’s board')
    left, kept = room(after.board, after.rules), room(coached.board, after.rules)
    placed = reduce(or_, (turn.placed for turn in turns)) & after.board
    text = f'This broke up the free squares: {left:.0%} room, where the coach leaves {kept:.0%}.'
    return Reason(text, placed or after.board, 'these pieces' if placed else 'what is left')


def _nearest_place(shape: Shape, free_on: Bitboard, board: Bitboard) -> Bitboard:
    """Of the places free on one board, the one least blocked on another; 0 if there is none."""
    places = (squares for squares in EIGHT.placements(shape).values() if not squares & free_on)
    return min(places, key=lambda squares: (squares & board).bit_count(), default=0)


def _shape_in(game: Game, slot: int) -> Shape:
    piece = game.tray[slot]
    assert piece is not None  # the plan plays it
    return piece.shape
