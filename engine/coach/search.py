"""Choosing a plan: find every end board, judge them, and play out every route to the best."""

from engine.blocks import Bitboard, Game, Move, Shape
from engine.coach.chains import CHAIN_JUDGE
from engine.coach.endings import Endings, endings
from engine.coach.risk import Judge, judge_of
from engine.coach.routes import Playout, play_out


def search(game: Game, judge: Judge | None = None) -> tuple[tuple[Move, ...], int]:
    """The best moves for a tray, and their points."""
    judge = judge or judge_of(game.geometry)
    slots = [slot for slot, piece in enumerate(game.tray) if piece]
    shapes = [piece.shape for piece in game.tray if piece]
    if not shapes or not (found := endings(judge.packing, game.board, shapes)).placed:
        return (), 0
    if found.placed < len(shapes):
        # The run ends whatever the board looks like, so only points are left to play for.
        best = min(play_out(game, found.routes()), key=lambda playout: (-playout.points, playout.order))
    elif game.rule_set.spare_moves:
        best = CHAIN_JUDGE.best(game, found)
    else:
        best = _safest(game, found, judge)
    return tuple(_move(slots[piece], shapes[piece], mask, game.size) for piece, mask in best.order), best.points


def _safest(game: Game, found: Endings, judge: Judge) -> Playout:
    """Of the routes to the safest boards, the one that pays most."""
    shortlist = judge.shortlist(found.boards)
    safest = judge.safest(found.boards.take(shortlist, axis=1))
    rank = {end: place for place, end in enumerate(safest)}
    routes = found.routes(found.indices_of(safest, among=shortlist))
    playouts = (playout for playout in play_out(game, routes) if playout.board in rank)
    return min(playouts, key=lambda playout: (-playout.points, rank[playout.board], playout.order))


def _move(slot: int, shape: Shape, mask: Bitboard, size: int) -> Move:
    row, col = divmod((mask & -mask).bit_length() - 1, size)
    return Move(slot, row, col - shape.cells[0][1])  # the first filled square need not be the corner of the box
