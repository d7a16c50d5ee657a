"""What a position spells, sorted as the page shows it."""

from functools import lru_cache
from typing import NamedTuple

from engine.words import Puzzle, Word, dictionary


class WordsFound(NamedTuple):
    """The words on the grid."""

    made: tuple[Word, ...]
    """Entries that hold a word."""
    failed: tuple[Word, ...]
    """Entries that are full, and hold no word."""
    bonus: tuple[Word, ...]
    """Words that are not whole entries."""


@lru_cache(maxsize=32)  # several views ask about each new position
def words_in(puzzle: Puzzle) -> WordsFound:
    made = puzzle.made(dictionary())
    failed = tuple(word for word in puzzle.entries().values() if word and word not in made)
    return WordsFound(made, failed, tuple(word for word in puzzle.words(dictionary()) if word not in made))
