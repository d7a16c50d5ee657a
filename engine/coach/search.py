"""Choosing a plan: find every end board, judge them, and play out every route to the best."""

from engine.blocks import RULE_SETS, Bitboard, Game, Move, Shape
from engine.coach.chains import CHAIN_JUDGE, ChainJudge
from engine.coach.endings import Endings, endings
from engine.coach.risk import JUDGE, Judge
from engine.coach.routes import Playout, play_out


def search(game: Game, judge: Judge = JUDGE, chain_judge: ChainJudge = CHAIN_JUDGE) -> tuple[tuple[Move, ...], int]:
    """The best moves for a tray, and their points."""
    slots = [slot for slot, piece in enumerate(game.tray) if piece]
    shapes = [piece.shape for piece in game.tray if piece]
    if not shapes or not (found := endings(game.board, shapes)).placed:
        return (), 0
    if found.placed < len(shapes):
        # The run ends whatever the board looks like, so only points are left to play for.
        best = min(play_out(game, found.routes()), key=lambda playout: (-playout.points, playout.order))
    elif RULE_SETS[game.rules].spare_moves:
        best = chain_judge.best(game, found)
    else:
        best = _safest(game, found, judge)
    return tuple(_move(slots[piece], shapes[piece], mask) for piece, mask in best.order), best.points


def _safest(game: Game, found: Endings, judge: Judge) -> Playout:
    """Of the routes to the safest boards, the one that pays most."""
    safest = judge.safest(found.boards)
    rank = {end: place for place, end in enumerate(safest)}
    playouts = (playout for playout in play_out(game, found.routes(safest)) if playout.board in rank)
    return min(playouts, key=lambda playout: (-playout.points, rank[playout.board], playout.order))


def _move(slot: int, shape: Shape, mask: Bitboard) -> Move:
    row, col = divmod((mask & -mask).bit_length() - 1, 8)
    return Move(slot, row, col - shape.cells[0][1])  # the first filled square need not be the corner of the box
