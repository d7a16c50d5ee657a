"""A draft as the query of an address, such as `board=fe00000000000000&tray=dot,101-111&rules=arcade&chain=3`."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import urlencode

from engine.blocks import COMMON_SHAPES, RULE_SETS, ShapeError, shape_of
from engine.blocks.board import STANDARD_SIZE as SIZE
from engine.blocks.deal import TRAY_SIZE
from engine.coach.positions import MAX_CHAIN
from engine.errors import RefusedError
from engine.refusals import Refusal
from ui import paths
from ui.play.piece import Square
from ui.solver.draft import Draft

LAST_SQUARE = SIZE**2 - 1
# A drawing's own marks mean something else in an address.
TO_DIGITS, FROM_DIGITS = str.maketrans('#./', '10-'), str.maketrans('10-', '#./')


def write_address(draft: Draft) -> str:
    return paths.solver(write_query(draft))


def write_query(draft: Draft) -> str:
    """Whatever is at its default is left out."""
    game = draft.game
    parts = {
        'board': _write_squares(draft.filled),
        'tray': ','.join(_write_shape(shape_id or '') for shape_id in draft.tray).rstrip(','),
        'rules': '' if game.rules == 'classic' else game.rules,
        'chain': str(game.chain) if game.chain else '',
        'spare': str(game.spare_moves) if game.quiet_moves else '',
        'check': _write_squares(draft.doubtful),
        'step': str(draft.step + 1) if draft.plan else '',
    }
    return urlencode({name: value for name, value in parts.items() if value}, safe=',')


def read_draft(query: Mapping[str, str]) -> Draft:
    """The position in an address. Raises `RefusedError`. A plan is not in the address: see `read_step`."""
    rules = next((name for name in RULE_SETS if name == query.get('rules', 'classic').lower()), None)
    if rules is None:
        raise RefusedError(Refusal.UNKNOWN_RULES, choices=tuple(RULE_SETS))
    names = query.get('tray', '').split(',')
    if len(names) > TRAY_SIZE:
        raise RefusedError(Refusal.TOO_MANY_PIECES, limit=TRAY_SIZE)
    return Draft.of(
        filled=_read_squares(query, 'board'),
        tray=[_read_shape(name) if name else None for name in names],
        rules=rules,
        chain=_read_count(query, 'chain', MAX_CHAIN) or 0,
        spare_moves=_read_count(query, 'spare', RULE_SETS[rules].spare_moves),
        doubtful=_read_squares(query, 'check'),
    )


def read_step(query: Mapping[str, str]) -> int | None:
    """The move of the plan that was on the board, from 0; or None if there was no plan."""
    step = _read_count(query, 'step', TRAY_SIZE)
    return step - 1 if step else None


def _write_squares(squares: Iterable[Square]) -> str:
    """Two hexadecimal digits a row, from the top, with the leftmost square as the highest bit."""
    bits = sum(1 << LAST_SQUARE - (row * SIZE + col) for row, col in squares)
    return f'{bits:016x}' if bits else ''


def _read_squares(query: Mapping[str, str], name: str) -> list[Square]:
    digits = query.get(name) or '0' * 16
    if not re.fullmatch('[0-9a-fA-F]{16}', digits):
        raise RefusedError(Refusal.BAD_SQUARES, part=name)
    return [divmod(index, SIZE) for index, bit in enumerate(f'{int(digits, 16):064b}') if bit == '1']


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
