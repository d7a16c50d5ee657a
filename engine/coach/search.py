"""Choosing a plan: find every end board, keep the safest, and take the route to one of them that pays most."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from engine.blocks import RULE_SETS, Move, Rules, RuleSet, Shape
from engine.coach.bits import clear
from engine.coach.endings import Route, endings
from engine.coach.risk import JUDGE, Judge


def search(
    board: int, tray: Sequence[Shape | None], rules: Rules, chain: int, judge: Judge = JUDGE, quiet_moves: int = 0
) -> tuple[tuple[Move, ...], int]:
    """The best moves for a tray, and their points. It is handed no seed, so it cannot know what comes next."""
    slots = [slot for slot, shape in enumerate(tray) if shape]
    shapes = [shape for shape in tray if shape]
    if not shapes or not (found := endings(board, shapes)).placed:
        return (), 0
    # If a piece is left over the run ends whatever the board looks like, so only points are left to play for.
    safest = judge.safest(found.boards) if found.placed == len(shapes) else None
    rank = {end: place for place, end in enumerate(safest or ())}
    routes = {tuple(sorted(route)) for route in found.routes(safest)}
    scored = (
        (-points, rank.get(end, 0), order)
        for route in routes
        for order, end, points in _orders(board, route, RULE_SETS[rules], chain, quiet_moves)
        if safest is None or end in rank
    )
    loss, _, order = min(scored)
    return tuple(_move(slots[piece], shapes[piece], mask) for piece, mask in order), -loss


def _orders(
    start: int, route: Route, rule_set: RuleSet, start_chain: int, start_quiet: int
) -> Iterator[tuple[Route, int, int]]:
    """Each legal order of some placements, with the board that it leaves and the points that it pays."""
    for_squares = rule_set.points(sum(mask.bit_count() for _, mask in route), lines=0, emptied=0, chain=0)
    for order in permutations(route):
        board, chain, quiet_moves, points = start, start_chain, start_quiet, for_squares
        for _, mask in order:
            if board & mask:
                break
            filled = board | mask
            board, lines = clear(filled)
            chain, quiet_moves = rule_set.chain_after(chain, quiet_moves, cleared=lines > 0)
            if lines:
                points += rule_set.points(0, lines, (filled ^ board).bit_count(), chain, board_empty=not board)
        else:
            yield order, board, points


def _move(slot: int, shape: Shape, mask: int) -> Move:
    row, col = divmod((mask & -mask).bit_length() - 1, 8)
    return Move(slot, row, col - shape.cells[0][1])  # the first filled square need not be the corner of the box
