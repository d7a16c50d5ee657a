"""Word blocks. The names in `__all__` are public; the modules behind them are not.

>>> puzzle = Puzzle.new(load_level(1))
>>> while not puzzle.full:
...     puzzle = puzzle.hint().puzzle
>>> puzzle.stars(dictionary())
2
"""

from engine.words.block import Block
from engine.words.level import Level, best_layout, frame
from engine.words.pack import (
    DAILY_COUNT,
    LEVEL_COUNT,
    DamagedLevelError,
    Summary,
    UnknownLevelError,
    catalogue,
    daily_number,
    dictionary,
    load_daily,
    load_level,
)
from engine.words.puzzle import Hint, IllegalPlacementError, Puzzle
from engine.words.reading import Entry, Word
from engine.words.seating import Frame, LayoutName

__all__ = [
    'DAILY_COUNT',
    'LEVEL_COUNT',
    'Block',
    'DamagedLevelError',
    'Entry',
    'Frame',
    'Hint',
    'IllegalPlacementError',
    'LayoutName',
    'Level',
    'Puzzle',
    'Summary',
    'UnknownLevelError',
    'Word',
    'best_layout',
    'catalogue',
    'daily_number',
    'dictionary',
    'frame',
    'load_daily',
    'load_level',
]
