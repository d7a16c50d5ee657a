"""Where a run was lost: each tray as the player placed it, beside the coach's plan from the same position."""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from typing import NamedTuple

from engine.blocks import RULE_SETS, Bitboard, Game, Move, Piece, Rules, shape_of
from engine.coach.planner import Plan, plan

STUCK = 2.0
"""The cost of getting stuck on a tray that could have been placed. Any other cost is at most 1."""
TRIVIAL = 0.15


class TrayReview(NamedTuple):
    """One tray of a run."""

    first_move: int
    """The number of moves played before it."""
    pieces: tuple[Piece | None, ...]
    """The tray as it was dealt, by slot."""
    played: tuple[Move, ...]
    best: Plan
    room_after_player: float
    room_after_coach: float
    cost: float
    """The share of the coach's room that the player gave up, from 0 to 1; or 2, for getting stuck needlessly."""
    rooms: tuple[float, ...]
    """The room after each of the player's moves."""


def room(board: Bitboard, rules: Rules = 'classic') -> float:
    """The share of its places that the next piece can expect to find free: 1 on an empty board, 0 on a full one.

    >>> room(0), round(room(0xFFFFFFFF), 2)
    (1.0, 0.4)
    """
    rule_set = RULE_SETS[rules]
    size, all_squares = rule_set.size, rule_set.geometry.all_squares
    if not 0 <= board <= all_squares:
        raise ValueError(f'under {rules} the board is {size}×{size}: a number from 0 to 2**{size**2} - 1')
    empty, total = board ^ all_squares, 0.0
    for weight, places, offsets in _dealt_shapes(rules):
        free = places
        for offset in offsets:
            free &= empty >> offset
        total += weight * free.bit_count() / places.bit_count()
    return total / len(rule_set.weighted_shapes)


def review_trays(start: Game, moves: Sequence[Move]) -> list[TrayReview]:
    """A review of each tray that the moves touch, from a position at the start of one. Raises `IllegalMoveError`."""
    return list(_each_tray(start, moves))


def review_stretch(start: Game, moves: Sequence[Move], seconds: float) -> list[TrayReview]:
    """As `review_trays`, but it begins no tray after so many seconds. The first is always reviewed."""
    deadline, trays = time.monotonic() + seconds, []
    for tray in _each_tray(start, moves):
        trays.append(tray)
        if time.monotonic() >= deadline:
            break
    return trays


def costliest(trays: Iterable[TrayReview], count: int = 3) -> list[TrayReview]:
    """The trays that cost most, in playing order. Of equal costs the later counts for more, being nearer the end."""
    costly = sorted((tray for tray in trays if tray.cost >= TRIVIAL), key=lambda tray: (-tray.cost, -tray.first_move))
    return sorted(costly[: max(count, 0)], key=lambda tray: tray.first_move)


def _each_tray(start: Game, moves: Sequence[Move]) -> Iterator[TrayReview]:
    game, done = start, 0
    while done < len(moves):
        # An empty tray still takes a move, so that it is refused like any other illegal one.
        played = tuple(Move(*move) for move in moves[done : done + max(_pieces_left(game), 1)])
        tray, game = _review(game, played)
        yield tray
        done += len(played)


def _review(start: Game, played: tuple[Move, ...]) -> tuple[TrayReview, Game]:
    best = plan(start)
    coach_room = room(reduce(Game.play, best.moves, start).board, start.rules)
    game, rooms = start, []
    for move in played:
        game = game.play(move)
        rooms.append(room(game.board, game.rules))

    if best.placed < _pieces_left(start):  # the deal's fault: nobody could have gone on
        cost = 0.0
    elif len(played) < best.placed:
        cost = STUCK if game.over else 0.0
    else:
        cost = max(0.0, 1 - rooms[-1] / coach_room)
    return TrayReview(start.played, start.tray, played, best, rooms[-1], coach_room, cost, tuple(rooms)), game


@cache
def _dealt_shapes(rules: Rules) -> list[tuple[int, Bitboard, list[int]]]:
    """For each shape, its weight, its corners on an empty board, and how many bits after a corner its squares lie."""
    geometry = RULE_SETS[rules].geometry
    return [
        (weight, geometry.corners(0, shape), [row * geometry.size + col for row, col in shape.cells])
        for name, weight in RULE_SETS[rules].weights.items()
        for shape in [shape_of(name)]
    ]


def _pieces_left(game: Game) -> int:
    return sum(piece is not None for piece in game.tray)
