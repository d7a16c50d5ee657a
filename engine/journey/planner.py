"""The hint: the careful player with no mistakes. NumPy is imported on first use, so only the worker loads it."""

from engine.blocks import Game, Move
from engine.blocks.board import STANDARD_SIZE

PLANS = 300
"""How many plans have every place of the tray's third piece judged."""


def hint(game: Game) -> Move:
    """A good move towards the goal. It never looks at the trays to come.

    If the tray can win, this begins a shortest win. Otherwise it begins a plan that places as many pieces as can be.
    Raises `ValueError` unless the game is an 8×8 level that is not over.

    >>> from engine.blocks import Goal
    >>> hint(Game.from_level(['aa*aaa..'] + ['........'] * 7, [['#/#', '##', '###']], Goal(gems=1)))
    Move(slot=1, row=0, col=6)
    """
    import numpy as np

    from engine.journey.positions import ZERO, Positions, Tray, full_lines

    if not game.goal or game.size != STANDARD_SIZE:
        raise ValueError('a hint needs an 8×8 level with a goal')
    if game.over:
        raise ValueError('the level is over, so there is no move to hint')
    tray, plans = Tray(game.tray), Positions.of(game)
    worth, first_moves = plans.worth(), None
    while not plans.won.any():
        origins, moves = plans.legal(tray)
        if not len(moves):
            break
        if len(worth) > PLANS:
            # Only a last piece follows so many plans. The lesser ones keep each clear and one quiet place, since
            # all quiet places gain the same. So no win is missed, and no way to place the whole tray.
            best = np.zeros(len(worth), np.bool_)
            best[np.argsort(-worth, kind='stable')[:PLANS]] = True
            clears = full_lines(plans.board[origins] | tray.squares[moves]) != ZERO
            kept = best[origins] | clears | (np.diff(origins, prepend=-1) != 0)
            origins, moves = origins[kept], moves[kept]
        plans = plans.after(tray, origins, moves)
        worth, first_moves = plans.worth(), moves if first_moves is None else first_moves[origins]
    assert first_moves is not None  # a game that is not over has a move
    return tray.moves[int(first_moves[worth.argmax()])]
