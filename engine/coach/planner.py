"""Plans a tray. The search is imported on first use, so that a process which only shows plans never loads NumPy."""

from typing import NamedTuple

from engine.blocks import Game, Move


class Plan(NamedTuple):
    """Moves for the pieces in a tray, in playing order, and what they pay together."""

    moves: tuple[Move, ...]
    points: int

    @property
    def placed(self) -> int:
        """How many pieces the plan places. Fewer than the tray holds means that no order fits them all."""
        return len(self.moves)


def can_plan(game: Game) -> bool:
    """Whether the coach knows this board: it is of its rule set's size, and has no goal."""
    return game.size == game.rule_set.size and not game.goal


def plan(game: Game) -> Plan:
    """The coach's way to play the pieces left in the tray. It never looks at the trays to come.

    It places as many as can be placed, leaves the safest board, and among equally safe plans takes the most points.
    Under arcade it also weighs the chain that is left for the next tray.
    Raises `ValueError` unless the board is of its rule set's size and has no goal.
    """
    from engine.coach.search import search

    if game.goal:
        raise ValueError('the coach knows nothing of goals, and this position has one')
    if not can_plan(game):
        size = game.rule_set.size
        raise ValueError(f'the coach plays {game.rules} on {size}×{size}, and this board is {game.size}×{game.size}')
    return Plan(*search(game))
