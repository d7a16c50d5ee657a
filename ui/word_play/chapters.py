"""The levels in named chapters, so that a player can find one."""

from typing import NamedTuple

from engine.words import LEVEL_COUNT
from ui.language import later

NAMES = (
    # Translators: The name of a chapter of levels. Each is a kind of writing, from short to long.
    later('First Letters'),
    # Translators: A chapter of levels.
    later('Small Talk'),
    # Translators: A chapter of levels.
    later('Postcards'),
    # Translators: A chapter of levels.
    later('Notes in the Margin'),
    # Translators: A chapter of levels.
    later('Headlines'),
    # Translators: A chapter of levels.
    later('Short Stories'),
    # Translators: A chapter of levels.
    later('Verses'),
    # Translators: A chapter of levels.
    later('Fables'),
    # Translators: A chapter of levels.
    later('Letters Home'),
    # Translators: A chapter of levels.
    later('Essays'),
    # Translators: A chapter of levels.
    later('Mysteries'),
    # Translators: A chapter of levels.
    later('Chronicles'),
    # Translators: A chapter of levels.
    later('Epics'),
    # Translators: A chapter of levels.
    later('The Last Word'),
)
LENGTH = LEVEL_COUNT // len(NAMES)


class Chapter(NamedTuple):
    """Levels in a row. Word the name with `t`."""

    name: str
    levels: range


CHAPTERS = tuple(Chapter(name, range(1 + at * LENGTH, 1 + (at + 1) * LENGTH)) for at, name in enumerate(NAMES))
