"""The way in to the search. It is apart from it so that a process which only shows plans never loads NumPy."""

from typing import NamedTuple

from engine.blocks import Game, Move

SIZE = 8  # a board must fit in one 64-bit word


class Plan(NamedTuple):
    """Moves for the pieces in a tray, in playing order, and what they pay together."""

    moves: tuple[Move, ...]
    points: int

    @property
    def placed(self) -> int:
        """How many pieces the plan places. Fewer than the tray holds means that no order fits them all."""
        return len(self.moves)


def plan(game: Game) -> Plan:
    """The coach's way to play the pieces left in the tray. It never looks at the trays to come.

    It places as many as can be placed, leaves the safest board, and among equally safe plans takes the most points.
    Under arcade it also weighs the chain that it hands on.
    Raises `ValueError` unless the board is 8×8.
    """
    from engine.coach.search import search

    if game.size != SIZE:
        raise ValueError(f'the coach plays {SIZE}×{SIZE}, and this board is {game.size}×{game.size}')
    return Plan(*search(game))
