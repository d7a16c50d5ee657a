"""The Journey's ten chapters. An element with `data-chapter` has that chapter's colour as `--chapter`."""

from engine.journey.level import CHAPTER_LENGTH, LEVELS
from ui.language import Translator, later

NAMES = (
    # Translators: The ten chapters of the Journey are places. This is the first.
    later('Meadow'),
    later('Glacier'),
    later('Canyon'),
    later('Harbour'),
    later('Jungle'),
    later('Desert'),
    later('Coral reef'),
    later('Castle'),
    later('Volcano'),
    later('Night sky'),
)
CHAPTERS = range(1, LEVELS // CHAPTER_LENGTH + 1)


def chapter_name(t: Translator, chapter: int) -> str:
    return t(NAMES[chapter - 1])


def levels_of(chapter: int) -> range:
    """
    >>> levels_of(2)
    range(21, 41)
    """
    return range((chapter - 1) * CHAPTER_LENGTH + 1, chapter * CHAPTER_LENGTH + 1)
