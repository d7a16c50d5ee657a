"""The levels, the dailies and the dictionary that ship with the game. Nothing is read until it is asked for."""

from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from engine.words.level import Level
from engine.words.reading import find_words, spread

LEVEL_COUNT = 392
"""Levels are numbered from 1 to this. A number always names the same level."""
DAILY_COUNT = 371
"""Whole weeks, so that each daily keeps its weekday when they come round again."""
FIRST_DAILY = date(2026, 12, 21)  # a Monday
DATA = Path(__file__).parent / 'data'
LEVELS, CATALOGUE, DICTIONARY = 'levels.jsonl', 'catalogue.csv', 'dictionary.txt'
DAILIES, GLOSSARY = 'dailies.jsonl', 'glossary.tsv'


class UnknownLevelError(LookupError):
    """No level has that number. The message is fit for a player."""


class DamagedLevelError(ValueError):
    """A level cannot be read from the pack. The message is fit for a player."""


class Summary(NamedTuple):
    """What the level picker shows. `blocks` is how many there are, and `difficulty` runs from 1 to 5."""

    number: int
    rows: int
    cols: int
    blocks: int
    difficulty: int


@cache
def catalogue() -> tuple[Summary, ...]:
    """Every level, in order. It has a file of its own, so a damaged level is still listed."""
    _heading, *lines = (DATA / CATALOGUE).read_text('ascii').split()
    return tuple(Summary(*map(int, line.split(','))) for line in lines)


@cache
def dictionary() -> frozenset[str]:
    """The words that count."""
    return frozenset((DATA / DICTIONARY).read_text('ascii').split())


@cache
def load_level(number: int) -> Level:
    """A level, by its number from 1. Raises `UnknownLevelError` or `DamagedLevelError`."""
    if number not in range(1, LEVEL_COUNT + 1):
        raise UnknownLevelError(f'There is no level {number}. The levels run from 1 to {LEVEL_COUNT}.')
    return _load(LEVELS, number, f'Level {number}')


@cache
def load_daily(number: int) -> Level:
    """A daily, by its number from 1. Raises `UnknownLevelError` or `DamagedLevelError`."""
    if number not in range(1, DAILY_COUNT + 1):
        raise UnknownLevelError(f'There is no daily {number}. The dailies run from 1 to {DAILY_COUNT}.')
    return _load(DAILIES, number, 'This daily')


def daily_number(day: date) -> int:
    """Which daily a day has. After the last, they come round again in the same order.

    >>> daily_number(date(2026, 12, 21)), daily_number(date(2027, 12, 26)), daily_number(date(2027, 12, 27))
    (1, 371, 1)
    """
    return (day - FIRST_DAILY).days % DAILY_COUNT + 1


def _load(file: str, number: int, name: str) -> Level:
    damaged = DamagedLevelError(
        f'{name} is damaged and cannot be played. Try another; reinstalling Eightfold will mend this one.'
    )
    try:
        level = Level.model_validate_json(_stored(file, number))
        words = dictionary()
    except (OSError, UnicodeDecodeError, ValidationError) as error:
        raise damaged from error
    # A changed letter or target leaves valid JSON, and a level that nobody could win.
    if len(find_words(spread(level.letters), words)) != level.target:
        raise damaged
    if any(word.text not in words for word in level.answers):
        raise damaged
    return level


def _stored(file: str, number: int) -> bytes:
    """A level's line. It is found by how it starts, not by counting, so damage to other lines cannot move it."""
    _, start, rest = (DATA / file).read_bytes().partition(b'{"number":%d,' % number)
    return start + rest.partition(b'\n')[0].partition(b'{"number":')[0]
