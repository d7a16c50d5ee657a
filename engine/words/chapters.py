"""The levels in named chapters, so that a player can find one."""

from typing import NamedTuple

from engine.words.pack import LEVEL_COUNT

NAMES = (
    'First Letters',
    'Small Talk',
    'Postcards',
    'Notes in the Margin',
    'Headlines',
    'Short Stories',
    'Verses',
    'Fables',
    'Letters Home',
    'Essays',
    'Mysteries',
    'Chronicles',
    'Epics',
    'The Last Word',
)
LENGTH = LEVEL_COUNT // len(NAMES)


class Chapter(NamedTuple):
    """A named run of levels."""

    name: str
    levels: range


CHAPTERS = tuple(Chapter(name, range(1 + at * LENGTH, 1 + (at + 1) * LENGTH)) for at, name in enumerate(NAMES))
