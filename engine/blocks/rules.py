"""The rule sets: each one's board, pieces, deal and scoring."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Literal

from engine.blocks.board import STANDARD_SIZE, Geometry, geometry
from engine.blocks.shapes import ARCADE_WEIGHTS, BOXES_WEIGHTS, CLASSIC_WEIGHTS, TEN_WEIGHTS, TESSERA_WEIGHTS

Rules = Literal['classic', 'tessera', 'arcade', 'boxes', 'ten']
"""The name of a rule set."""


@dataclass(frozen=True)
class RuleSet:
    """A board, and a way to score and to deal.

    >>> RULE_SETS['classic'].points(placed=1, lines=2, emptied=15, chain=1)
    33
    >>> RULE_SETS['tessera'].points(placed=1, lines=2, emptied=15, chain=1)
    151
    """

    name: Rules
    weights: Mapping[str, int]
    deal_attempts: int
    square_points: int
    clear_points: Callable[[int, int], int]
    """From the number of regions cleared, and of squares emptied."""
    multiplier: Callable[[int], float]
    """From the chain, this placement included."""
    spare_moves: int = 0
    """How many quiet moves in a row a chain survives. A quiet move is one that clears nothing."""
    empty_board_points: int = 0
    deals_placeable_trays: bool = False
    """Whether an attempt at a deal needs a way to place all three pieces. Otherwise one piece that fits is enough."""
    size: int = STANDARD_SIZE
    """The side of a new game's board. A set position may have another."""
    box_side: int | None = None
    """If given, the board is divided into square boxes of this side, which clear as rows and columns do."""

    @property
    def geometry(self) -> Geometry:
        """A new game's board, and its regions that clear."""
        return geometry(self.size, self.box_side)

    @property
    def has_combos(self) -> bool:
        """Whether a chain multiplies the points of a clear."""
        return self.multiplier(2) > 1

    @cached_property
    def weighted_shapes(self) -> tuple[str, ...]:
        """Each shape's id, repeated as often as its weight, in the order of the deal."""
        return tuple(shape_id for shape_id, weight in self.weights.items() for _ in range(weight))

    def chain_after(self, chain: int, quiet_moves: int, cleared: bool) -> tuple[int, int]:
        """The chain after a placement, and the number of quiet moves in a row that it has then survived.

        >>> [RULE_SETS['arcade'].chain_after(5, quiet_moves, cleared=False) for quiet_moves in range(3)]
        [(5, 1), (5, 2), (0, 0)]
        """
        if cleared:
            return chain + 1, 0
        if chain and quiet_moves < self.spare_moves:
            return chain, quiet_moves + 1
        return 0, 0

    def points(self, placed: int, lines: int, emptied: int, chain: int, board_empty: bool = False) -> int:
        """What one placement pays."""
        # Only tessera multiplies by half steps, and its clears pay a multiple of ten, so no fraction is lost.
        for_clear = int(self.clear_points(lines, emptied) * self.multiplier(chain))
        return placed * self.square_points + for_clear + (self.empty_board_points if board_empty else 0)


_RULE_SETS: dict[Rules, RuleSet] = {
    'classic': RuleSet(
        name='classic',
        weights=CLASSIC_WEIGHTS,
        deal_attempts=1,
        square_points=3,
        clear_points=lambda lines, _emptied: 5 * lines * (lines + 1),
        multiplier=lambda chain: min(chain, 8),
    ),
    'tessera': RuleSet(
        name='tessera',
        weights=TESSERA_WEIGHTS,
        deal_attempts=6,
        square_points=1,
        clear_points=lambda _lines, emptied: 10 * emptied,
        multiplier=lambda chain: 1 + 0.5 * (chain - 1),
    ),
    'arcade': RuleSet(
        name='arcade',
        weights=ARCADE_WEIGHTS,
        deal_attempts=20,
        square_points=1,
        clear_points=lambda lines, _emptied: 10 if lines == 1 else 10 * lines * (lines - 1),
        multiplier=lambda chain: chain,
        spare_moves=2,
        empty_board_points=300,
        deals_placeable_trays=True,
    ),
    'boxes': RuleSet(
        name='boxes',
        weights=BOXES_WEIGHTS,
        deal_attempts=1,
        square_points=1,
        clear_points=lambda lines, _emptied: 9 * lines * (lines + 1),
        multiplier=lambda chain: min(chain, 8),
        size=9,
        box_side=3,
    ),
    'ten': RuleSet(
        name='ten',
        weights=TEN_WEIGHTS,
        deal_attempts=1,
        square_points=1,
        clear_points=lambda lines, _emptied: 5 * lines * (lines + 1),
        multiplier=lambda _chain: 1,
        size=10,
    ),
}
RULE_SETS: Mapping[Rules, RuleSet] = MappingProxyType(_RULE_SETS)
"""Each rule set, by its name. It cannot be changed."""
