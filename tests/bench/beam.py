"""The baseline: a pure-Python beam search of width 12 for 8×8, which weighs points, filled squares and exposed edges.

It is written for speed, as the coach is: bitboards, lines found by folding, and no duplicate states in the beam.
"""

from heapq import nlargest
from operator import itemgetter

from engine.blocks import COMMON_SHAPES, RULE_SETS, Game, Move, geometry
from engine.coach import Plan

WIDTH = 12
POINT, FILLED, EDGE = 1, 4, 8
BEAM_RULES = [name for name, rule_set in RULE_SETS.items() if rule_set.geometry is geometry(8)]

_MASKS = {shape.id: tuple(geometry(8).placements(shape).values()) for shape in COMMON_SHAPES.values()}
_PLACES = {mask: place for shape in COMMON_SHAPES.values() for place, mask in geometry(8).placements(shape).items()}
FULL = geometry(8).all_squares
TOP, *_, BOTTOM = geometry(8).row_masks
LEFT, *_, RIGHT = geometry(8).col_masks
_HAS_RIGHT, _HAS_BELOW = FULL ^ RIGHT, FULL ^ BOTTOM


def beam_plan(game: Game) -> Plan:
    rule_set = RULE_SETS[game.rules]
    slots = tuple(slot for slot, piece in enumerate(game.tray) if piece)
    beam = [(0, game.board, slots, (game.chain, game.quiet_moves), 0, ())]
    for _ in slots:
        children = {}
        for _, parent, left, chain, points, path in beam:
            chain_if_clear = rule_set.chain_after(*chain, cleared=True)
            chain_if_quiet = rule_set.chain_after(*chain, cleared=False)
            # One slot for each shape: twins would only repeat the work.
            for shape_id, slot in {game.tray[slot].shape_id: slot for slot in left}.items():
                rest = tuple(other for other in left if other != slot)
                found = children.setdefault(rest, {})
                size = len(COMMON_SHAPES[shape_id].cells)
                quiet_points = points + size * rule_set.square_points
                for mask in _MASKS[shape_id]:
                    if parent & mask:
                        continue
                    board = parent | mask
                    rows = board & board >> 4
                    rows &= rows >> 2
                    rows &= rows >> 1 & LEFT
                    cols = board & board >> 32
                    cols &= cols >> 16
                    cols &= cols >> 8
                    if rows or cols:
                        emptied = rows * TOP | cols * LEFT
                        board ^= emptied
                        lines, links = rows.bit_count() + cols.bit_count(), chain_if_clear
                        total = points + rule_set.points(size, lines, emptied.bit_count(), links[0], not board)
                    else:
                        total, links = quiet_points, chain_if_quiet
                    if board in found and found[board][4] >= total:
                        continue
                    edges = ((board ^ board >> 1) & _HAS_RIGHT).bit_count()
                    edges += ((board ^ board >> 8) & _HAS_BELOW).bit_count()
                    value = POINT * total - FILLED * board.bit_count() - EDGE * edges
                    found[board] = (value, board, rest, links, total, (path, slot, mask))
        states = [state for found in children.values() for state in found.values()]
        if not states:
            break
        beam = nlargest(WIDTH, states, key=itemgetter(0))

    *_, points, path = beam[0]
    moves = []
    while path:
        path, slot, mask = path
        moves.append(Move(slot, *_PLACES[mask]))
    return Plan(tuple(reversed(moves)), points)
