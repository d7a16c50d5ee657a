"""Reading and writing positions: a board and a tray, in any of the forms that people have them in."""

import re
from typing import NamedTuple

from engine.blocks import RULE_SETS, Game, Rules
from engine.coach.notation import RULES_BY_SIZE, PositionFault, Written
from engine.coach.notation import PositionError as PositionError
from engine.coach.position_json import is_json, read_json
from engine.coach.position_text import read_text

MAX_CHARACTERS = 2_000_000
MAX_POSITIONS = 10_000
MAX_CHAIN = 1_000_000
USUAL_RULES: Rules = 'classic'


class Attempt(NamedTuple):
    """What came of reading a text as boards of one size."""

    size: int
    positions: list[Written]
    """Those before any error."""
    error: PositionError | None

    @property
    def is_unclear(self) -> bool:
        """Whether a board of this size would fit among the blank cells in several places."""
        return self.error is not None and self.error.fault is PositionFault.UNCLEAR_BOARD


def read_positions(text: str, rules: Rules | None = None, chain: int = 0, spare_moves: int | None = None) -> list[Game]:
    """Every position in a text, which may be JSON. Raises `PositionError`.

    The boards must be of the rule set's size. With no rules, 8×8 is classic, and another size takes its only rule set.
    The chain has all its spare moves unless `spare_moves` gives fewer.

    >>> [game] = read_positions('XX000000' + '/00000000' * 7 + '\\nTray: dot, ##/#., #.#')
    >>> game.rows[0], [piece.shape_id for piece in game.tray if piece]
    ('aa......', ['dot', 'ell2-nw', '#.#'])
    >>> read_positions('........./' * 9 + ' tray: dot')[0].rules
    'boxes'
    """
    if rules is not None and rules not in RULE_SETS:
        raise PositionError(f'unknown rules {rules!r:.40}: choose {" or ".join(RULE_SETS)}')
    if not 0 <= chain <= MAX_CHAIN:
        raise PositionError(f'the chain must be from 0 to {MAX_CHAIN:,}')
    rule_set = RULE_SETS[rules or USUAL_RULES]
    if spare_moves is not None and not 0 <= spare_moves <= rule_set.spare_moves:
        raise PositionError(f'under {rule_set.name} a chain has from 0 to {rule_set.spare_moves} spare moves')
    if len(text) > MAX_CHARACTERS:
        raise PositionError(f'too large: the limit is {MAX_CHARACTERS:,} characters', PositionFault.TOO_LONG)

    attempt = _read(text, rule_set.size)
    if attempt.error and (other := _other_size(text, attempt)):
        choices = RULES_BY_SIZE[other.size]
        if rules is not None or len(choices) > 1:
            message = (
                f'the board is {other.size}×{other.size}, and {rule_set.name} is played on '
                f'{rule_set.size}×{rule_set.size}: choose the rules {" or ".join(choices)}'
            )
            error = PositionError(message, PositionFault.OTHER_SIZE, count=other.size)
            error.size = rule_set.size
            raise error.at(attempt.error.line)
        attempt, rule_set = other, RULE_SETS[choices[0]]
    if attempt.error:
        raise attempt.error
    if not attempt.positions:
        raise PositionError('no position found: it is empty', PositionFault.EMPTY).at(1)
    return [
        Game.from_rows(rows, tray, rule_set.name, chain=chain, spare_moves=spare_moves)
        for _, rows, tray in attempt.positions
    ]


def larger_size(text: str, size: int) -> int | None:
    """The largest size above this one at which a text reads too. A sheet's blank margin may be part of its board."""
    return next((other for other in reversed(RULES_BY_SIZE) if other > size and not _read(text, other).error), None)


def _read(text: str, size: int) -> Attempt:
    text = re.sub(r'\r\n?', '\n', text)
    positions: list[Written] = []
    try:
        for position in read_json(text, size) if is_json(text) else read_text(text, size):
            if len(positions) == MAX_POSITIONS:
                message = f'too many positions: the limit is {MAX_POSITIONS:,}'
                raise PositionError(message, PositionFault.TOO_LONG).at(position.line)
            positions.append(position)
    except PositionError as error:
        error.size = size
        return Attempt(size, positions, error)
    return Attempt(size, positions, None)


def _other_size(text: str, failed: Attempt) -> Attempt | None:
    """The text at the size that it is plainly of, if that is not the one that failed. It may still hold a mistake."""
    if failed.positions or failed.is_unclear:
        return None
    others = [_read(text, size) for size in RULES_BY_SIZE if size != failed.size]
    likely = [other for other in others if other.positions or other.is_unclear]
    if len(likely) > 1:
        sizes = ' or '.join(f'{other.size}×{other.size}' for other in likely)
        message = f'the board is ambiguous: it could be {sizes}. Write 0 in its empty squares, or choose its rules'
        raise PositionError(message, PositionFault.UNCLEAR_BOARD).at(1)
    return next(iter(likely or [other for other in others if _begins_well(other, failed)]), None)


def _begins_well(other: Attempt, failed: Attempt) -> bool:
    """Whether a board that neither size can read has the other size's rows. One row of that length may be a slip."""
    assert failed.error is not None
    wrong_size = failed.error.fault in (PositionFault.ROW_LENGTH, PositionFault.ROW_COUNT) and failed.error.row <= 1
    return wrong_size and failed.error.count == other.size and not (other.error and other.error.row in (1, 2))


def write_position(game: Game) -> str:
    """The board and the pieces left, as `read_positions` reads them. Colours and empty slots are not kept."""
    rows = [re.sub('[a-g]', '#', row) for row in game.rows]
    return '\n'.join([*rows, f'tray: {" ".join(piece.shape_id for piece in game.tray if piece)}', ''])
