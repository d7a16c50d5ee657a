"""A sample of each rule set, to choose by: a picture of its board, its name and one line."""

from collections.abc import Callable
from functools import cache

from nicegui import html

from engine.blocks import RULE_SETS, Bitboard, Rules, RuleSet, shape_of
from engine.blocks.board import squares_of
from engine.blocks.deal import COLOURS
from ui.blocks.pictures import small_board
from ui.blocks.titles import board_size, rules_name
from ui.language import Translator

PIECES_SHOWN = 5


def rules_sample(t: Translator, rules: Rules, words: Callable[[Translator, Rules], str]) -> None:
    """Build it inside an element of the class `sample`."""
    small_board(RULE_SETS[rules].geometry, _squares(rules)).props('aria-hidden=true')
    with html.div():
        html.b(rules_name(t, rules))
        html.small(board_size(RULE_SETS[rules])).classes('quiet').props('dir=ltr translate=no')
        html.p(words(t, rules)).classes('quiet')


@cache
def _squares(rules: Rules) -> tuple[str, ...]:
    """A box that is about to clear, or with no boxes a row, and the shapes that are most the rule set's own."""
    rule_set = RULE_SETS[rules]
    masks = rule_set.geometry
    full = masks.box_masks[len(masks.box_masks) // 2] if masks.box_masks else masks.row_masks[-1]
    marks, taken = dict.fromkeys(squares_of(full), ' data-filled=2 data-lit'), _with_rim(rule_set, full)
    first_colour = list(RULE_SETS).index(rules)
    for number, name in enumerate(_typical_shapes(rule_set)[:PIECES_SHOWN]):
        free = (placed for placed in masks.placements(shape_of(name)).values() if not placed & taken)
        placed = next(free, 0)
        marks |= dict.fromkeys(squares_of(placed), f' data-filled={(first_colour + 3 * number) % COLOURS}')
        taken |= _with_rim(rule_set, placed)
    return tuple(f'<i{marks.get(square, "")}></i>' for square in range(masks.size**2))


def _typical_shapes(rule_set: RuleSet) -> list[str]:
    """Those first that it deals most often beside the other rule sets. Of a shape's turns, only one is listed."""

    def share(one: RuleSet, name: str) -> float:
        return one.weights.get(name, 0) / len(one.weighted_shapes)

    def lead(name: str) -> float:
        return share(rule_set, name) / sum(share(other, name) for other in RULE_SETS.values())

    kinds: dict[tuple[int, ...], str] = {}
    for name in sorted(rule_set.weights, key=lead, reverse=True):
        shape = shape_of(name)
        kinds.setdefault((len(shape.cells), *sorted((shape.height, shape.width))), name)
    return list(kinds.values())


def _with_rim(rule_set: RuleSet, squares: Bitboard) -> Bitboard:
    """These squares, and those beside them."""
    size, cols = rule_set.size, rule_set.geometry.col_masks
    return squares | (squares & ~cols[-1]) << 1 | (squares & ~cols[0]) >> 1 | squares << size | squares >> size
