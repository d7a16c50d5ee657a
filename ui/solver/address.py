"""A draft as the query of an address, such as `board=fe00000000000000&tray=dot,101-111&rules=arcade&chain=3`."""

import math
import re
from collections.abc import Collection, Mapping
from urllib.parse import urlencode

from engine.blocks import COMMON_SHAPES, RULE_SETS, ShapeError, shape_of
from engine.blocks.deal import TRAY_SIZE
from engine.coach.notation import RULES_BY_SIZE
from engine.coach.positions import MAX_CHAIN, USUAL_RULES
from engine.errors import RefusedError
from engine.refusals import Refusal
from ui import paths
from ui.play.piece import Square
from ui.solver.draft import Draft

# A drawing's own marks mean something else in an address.
TO_DIGITS, FROM_DIGITS = str.maketrans('#./', '10-'), str.maketrans('10-', '#./')


def write_address(draft: Draft) -> str:
    return paths.solver(write_query(draft))


def write_query(draft: Draft) -> str:
    """Whatever is at its default is left out."""
    game = draft.game
    parts = {
        'board': _write_squares(draft.filled, game.size),
        'tray': ','.join(_write_shape(shape_id or '') for shape_id in draft.tray).rstrip(','),
        'rules': '' if game.rules == USUAL_RULES else game.rules,
        'chain': str(game.chain) if game.chain else '',
        'spare': str(game.spare_moves) if game.quiet_moves else '',
        'check': _write_squares(draft.doubtful, game.size),
        'step': str(draft.step + 1) if draft.plan else '',
    }
    return urlencode({name: value for name, value in parts.items() if value}, safe=',')


def read_draft(query: Mapping[str, str]) -> Draft:
    """The position in an address. Raises `RefusedError`. A plan is not in the address: see `read_step`."""
    by_length = {size * _row_digits(size): choices[0] for size, choices in RULES_BY_SIZE.items()}
    asked = query.get('rules', by_length.get(len(query.get('board', '')), USUAL_RULES)).lower()
    rules = next((name for name in RULE_SETS if name == asked), None)
    if rules is None:
        raise RefusedError(Refusal.UNKNOWN_RULES, choices=tuple(RULE_SETS))
    names = query.get('tray', '').split(',')
    if len(names) > TRAY_SIZE:
        raise RefusedError(Refusal.TOO_MANY_PIECES, limit=TRAY_SIZE)
    return Draft.of(
        filled=_read_squares(query, 'board', RULE_SETS[rules].size),
        tray=[_read_shape(name) if name else None for name in names],
        rules=rules,
        chain=_read_count(query, 'chain', MAX_CHAIN) or 0,
        spare_moves=_read_count(query, 'spare', RULE_SETS[rules].spare_moves),
        doubtful=_read_squares(query, 'check', RULE_SETS[rules].size),
    )


def read_step(query: Mapping[str, str]) -> int | None:
    """The move of the plan that was on the board, from 0; or None if there was no plan."""
    step = _read_count(query, 'step', TRAY_SIZE)
    return step - 1 if step else None


def _row_digits(size: int) -> int:
    return math.ceil(size / 4)


def _write_squares(squares: Collection[Square], size: int) -> str:
    """A hexadecimal number for each row, from the top, with the leftmost square as the highest bit."""
    rows = [0] * size
    for row, col in squares:
        rows[row] |= 1 << size - 1 - col
    return ''.join(f'{bits:0{_row_digits(size)}x}' for bits in rows) if squares else ''


def _read_squares(query: Mapping[str, str], name: str, size: int) -> list[Square]:
    width = _row_digits(size)
    digits = query.get(name) or '0' * size * width
    is_whole = len(digits) == size * width and re.fullmatch('[0-9a-fA-F]+', digits)
    rows = [int(digits[start : start + width], 16) for start in range(0, len(digits), width)] if is_whole else []
    if not rows or max(rows) >> size:
        raise RefusedError(Refusal.BAD_SQUARES, part=name)
    return [(row, col) for row, bits in enumerate(rows) for col in range(size) if bits >> size - 1 - col & 1]


def _write_shape(shape_id: str) -> str:
    return shape_id if shape_id in COMMON_SHAPES else shape_id.translate(TO_DIGITS)


def _read_shape(name: str) -> str:
    try:
        return shape_of(name if name in COMMON_SHAPES else name.translate(FROM_DIGITS)).id
    except ShapeError:
        raise RefusedError(Refusal.UNKNOWN_PIECE, piece=name[:30]) from None


def _read_count(query: Mapping[str, str], name: str, most: int) -> int | None:
    digits = query.get(name)
    if not digits:
        return None
    if not re.fullmatch('[0-9]{1,9}', digits) or int(digits) > most:
        raise RefusedError(Refusal.NUMBER_OUT_OF_RANGE, part=name, most=most)
    return int(digits)
