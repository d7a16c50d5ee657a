"""How fine a clear is. Each feat has its own words, look and sound."""

from typing import Literal

from engine.blocks import Bitboard

Feat = Literal['clear', 'streak', 'double', 'crossing', 'triple', 'sweep']

LONG_CHAIN = 4
BUZZ_PER_LINE = 18  # ms of vibration
WORDS: dict[Feat, str] = {'double': 'Double', 'crossing': 'Crossing', 'triple': 'Triple', 'sweep': 'Clean sweep'}
MANY_LINES = {4: 'Four lines', 5: 'Five lines', 6: 'Six lines'}


def feat_of(rows: int, cols: int, board_after: Bitboard, chain: int) -> Feat:
    """The finest name for a clear of so many rows and columns.

    >>> feat_of(1, 1, 0b1, chain=1), feat_of(1, 0, 0b1, chain=4), feat_of(1, 0, 0, chain=1)
    ('crossing', 'streak', 'sweep')
    """
    if not board_after:
        return 'sweep'
    if rows + cols >= 3:
        return 'triple'
    if rows and cols:
        return 'crossing'
    if rows + cols == 2:
        return 'double'
    return 'streak' if chain >= LONG_CHAIN else 'clear'


def buzz_for(lines: int) -> int:
    return BUZZ_PER_LINE * lines


def feat_words(feat: Feat, lines: int, multiplier: float) -> str:
    if feat == 'streak':
        return f'Combo ×{multiplier:g}'
    if feat == 'triple' and lines in MANY_LINES:
        return MANY_LINES[lines]
    return WORDS.get(feat, '')
