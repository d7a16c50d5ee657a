"""Feats, the kinds of clear. Each feat has its own words, look and sound."""

from typing import Literal

from engine.blocks import Bitboard, Clearing, RuleSet
from ui.language import Translator

Feat = Literal['clear', 'streak', 'double', 'crossing', 'triple', 'sweep']

LONG_CHAIN = 4
BUZZ_PER_LINE = 18  # ms of vibration


def feat_of(rows: int, cols: int, board_after: Bitboard, chain: int) -> Feat:
    """The highest feat earned by a clear of so many rows and columns.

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


def combo_of(rule_set: RuleSet, chain: int) -> int:
    """The chain as a player sees and hears it. Where there are no combos, every clear is a first one."""
    return chain if rule_set.has_combos else min(chain, 1)


def buzz_for(lines: int) -> int:
    return BUZZ_PER_LINE * lines


def feat_words(t: Translator, feat: Feat, cleared: Clearing, multiplier: float) -> str:
    """The cheer that flies up from a clear."""
    match feat:
        case 'streak':
            return combo_words(t, multiplier)
        case 'double':
            # Translators: A cheer for clearing two lines with one piece.
            return t('Double')
        case 'crossing':
            # Translators: A cheer for clearing a row and a column with one piece.
            return t('Cross')
        case 'triple' if cleared.lines == 3:
            # Translators: A cheer for clearing three lines with one piece.
            return t('Triple')
        case 'triple' if cleared.boxes:
            # Translators: A cheer for clearing four or more lines and boxes with one piece.
            return t('{number} at once', number=cleared.lines)
        case 'triple':
            return t.plural('{count} line', '{count} lines', cleared.lines)
        case 'sweep':
            # Translators: A cheer for emptying the whole board.
            return t('All clear')
        case 'clear':
            return ''


def combo_words(t: Translator, multiplier: float) -> str:
    return t('Combo ×{multiplier}', multiplier=multiplier)
