"""Playing out a route: each legal order of its placements, and what that order pays and hands on."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from engine.blocks import Bitboard, Game
from engine.coach.openings import Route


class Playout(NamedTuple):
    """Placements in playing order, and where they leave the game."""

    order: Route
    board: Bitboard
    points: int
    chain: int
    quiet_moves: int
    broke_chain: bool


def play_out(game: Game, routes: Iterable[Route]) -> Iterator[Playout]:
    """Each legal order of each route."""
    rule_set, sweep = game.rule_set, game.geometry.sweep
    for route in {tuple(sorted(route)) for route in routes}:
        for_squares = rule_set.square_points * sum(mask.bit_count() for _, mask in route)
        for order in permutations(route):
            board, chain, quiet_moves, points, broke_chain = (
                game.board,
                game.chain,
                game.quiet_moves,
                for_squares,
                False,
            )
            for _, mask in order:
                if board & mask:
                    break
                filled = board | mask
                board, lines = sweep(filled)
                if lines or chain:
                    chain, quiet_moves = rule_set.chain_after(chain, quiet_moves, lines > 0)
                    broke_chain = broke_chain or not chain
                if lines:
                    points += rule_set.points(0, lines, (filled ^ board).bit_count(), chain, not board)
            else:
                yield Playout(order, board, points, chain, quiet_moves, broke_chain)
