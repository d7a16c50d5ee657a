"""How much room a board has, as a figure that a player can follow."""

from engine.blocks import COMMON_SHAPES, RULE_SETS, Bitboard, Rules
from engine.coach.bits import FULL, corners

_SHAPES = {shape.id: (corners(shape), [row * 8 + col for row, col in shape.cells]) for shape in COMMON_SHAPES.values()}


def room(board: Bitboard, rules: Rules = 'classic') -> float:
    """The share of its places that the next piece can expect to find free: 1 on an empty board, 0 on a full one.

    >>> room(0), round(room(0xFFFFFFFF), 2)
    (1.0, 0.4)
    """
    if not 0 <= board <= FULL:
        raise ValueError('room is measured on an 8×8 board: a number from 0 to 2**64 - 1')
    weights, empty, total = RULE_SETS[rules].weights, board ^ FULL, 0.0
    for shape_id, weight in weights.items():
        places, offsets = _SHAPES[shape_id]
        free = places
        for offset in offsets:
            free &= empty >> offset
        total += weight * free.bit_count() / places.bit_count()
    return total / sum(weights.values())
