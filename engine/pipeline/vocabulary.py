"""The two word lists, from SCOWL: everyday words to build grids from, and a larger list of words that count."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from engine.pipeline.workers import BuildError
from engine.words.clean import blocklist, read_list

DATA = Path(__file__).parent / 'data'
SIZES = (10, 20, 35, 40, 50)
"""SCOWL's sizes, from the commonest words. Each file holds only the words that its size adds."""
LONGEST_BUILDING_WORD = {10: 10, 20: 10, 35: 6}
"""By size. These are the words that were read through for `avoided.txt`."""
_WORD = re.compile(r'[a-z]{3,17}')  # no names, no apostrophes, no accents, and nothing longer than the tallest grid


class Vocabulary(NamedTuple):
    """The words that grids are built from, and the words that count."""

    building: dict[str, int]
    """Each word with its SCOWL size, in alphabetical order."""
    counting: frozenset[str]


def forms(word: str) -> set[str]:
    """A word and its regular forms. Some are not English, which does no harm in a list of what to leave out.

    >>> {'tries', 'tried', 'trying'} <= forms('try') and {'sobs', 'sobbed'} <= forms('sob')
    True
    """
    stems = {word, word + word[-1], word.removesuffix('e'), re.sub('y$', 'i', word)}
    return {word, word + 's'} | {stem + ending for stem in stems for ending in ('es', 'ed', 'ing')}


def read_vocabulary(scowl: Path) -> Vocabulary:
    """Raises `BuildError` if SCOWL is not in that folder."""
    uncounted = read_list((DATA / 'uncounted.txt').read_text('utf-8'))
    unfit = _expand(uncounted) | set(blocklist())
    roots = [entry.removesuffix('*') for entry in uncounted if entry.endswith('*')]
    counting = frozenset(
        word
        for size in SIZES
        for word in _read(scowl, size, ('english', 'american', 'british'))
        if word not in unfit and not any(root in word for root in roots)
    )
    avoided = _expand(re.sub('#.*', '', (DATA / 'avoided.txt').read_text('utf-8')).split())
    building = {
        word: size
        for size, longest in reversed(LONGEST_BUILDING_WORD.items())
        for word in _read(scowl, size, ('english', 'american'))
        if len(word) <= longest and word in counting and word not in avoided
        if not any(entry in word for entry in blocklist())
    }
    return Vocabulary(dict(sorted(building.items())), counting)


def _expand(entries: Iterable[str]) -> set[str]:
    return {word for entry in entries for word in (forms(entry[:-1]) if entry.endswith('+') else [entry])}


def _read(scowl: Path, size: int, spellings: Iterable[str]) -> list[str]:
    words = []
    for spelling in spellings:
        path = scowl / f'{spelling}-words.{size}'
        try:
            words += path.read_text('latin-1').split()
        except OSError as error:
            raise BuildError(
                f'SCOWL is missing: {path}: {error.strerror}. Install scowl, or name its folder with --scowl'
            ) from None
    return [word for word in words if _WORD.fullmatch(word)]
