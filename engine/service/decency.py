"""Whether a name is obscene or a slur, in the languages that the game speaks.

A listed word counts only as a word of the name, or as several in a row, so "Scunthorpe" passes and "c u n t" does not.
"""

import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import Any, NamedTuple

import regex

LANGUAGES = ('english', 'spanish', 'portuguese', 'french', 'german', 'russian', 'japanese', 'arabic')
SHORTEST_JAPANESE_STEM = 4  # Japanese has no spaces, so its longer words count anywhere
SHORTEST_WITH_PLURAL = 5  # a shorter word with an s is too often somebody's name
# What is typed for a letter: digits, signs, and the Cyrillic and Greek letters that look Latin.
AS_LATIN = str.maketrans('0134578@$!аеорсухіκοι', 'oieastbasiaeopcyxikoi')
AS_CYRILLIC = str.maketrans('0346@aeopcyxk', 'озчбааеорсухк')
READINGS: tuple[dict[int, Any], ...] = (
    {},
    AS_LATIN,
    AS_LATIN | {ord('1'): 'l', ord('0'): 'u', ord('v'): 'u'},
    AS_CYRILLIC,
)

_WORD = regex.compile(r'[\p{L}\p{M}]+|\p{So}')
_JAPANESE = regex.compile(r'[\p{Hiragana}\p{Katakana}\p{Han}]')
_UNSEEN = regex.compile(r'[[\p{Mn}\p{Cf}\u0640]--[\u3099\u309a]]', regex.V1)  # the two are Japanese voicing marks


class Lists(NamedTuple):
    words: frozenset[str]
    stems: tuple[str, ...]
    initialled: frozenset[str]


def is_obscene(name: str) -> bool:
    """
    >>> is_obscene('Scunthorpe'), is_obscene('S h 1 t')
    (False, True)
    """
    lists = _lists()
    apart = regex.sub(r'(?<=\p{Ll})(?=\p{Lu})', ' ', unicodedata.normalize('NFKC', name))  # as in "BigWord"
    for reading in READINGS:
        as_typed, words = (_WORD.findall(_plain(text).translate(reading)) for text in (name, apart))
        if any(stem in form for word in as_typed for form in _unstretched(word) for stem in lists.stems):
            return True
        for first in range(len(words)):
            if ' '.join(words[first : first + 2]) in lists.initialled:
                continue
            if any(form in lists.words for joined in accumulate(words[first:]) for form in _unstretched(joined)):
                return True
    return False


def _plain(text: str) -> str:
    """Without case, width, accents, or anything that cannot be seen."""
    return _UNSEEN.sub('', unicodedata.normalize('NFKD', text).casefold())


def _unstretched(word: str) -> Iterator[str]:
    yield word
    if regex.search(r'(.)\1\1', word):
        yield from (regex.sub(r'(.)\1\1+', shorter, word) for shorter in (r'\1', r'\1\1'))


@cache
def _lists() -> Lists:
    from glin_profanity.data.dictionary import dictionary  # here, since the commands have no need of it

    def joined(entry: str) -> str:
        return ''.join(_WORD.findall(_plain(entry).translate(AS_LATIN if entry.isascii() else {})))

    changes = tomllib.loads((files('engine.service') / 'decency.toml').read_text('utf-8'))
    harmless, extra, stems = ({*map(joined, changes[part].split())} for part in ('harmless', 'words', 'stems'))
    listed = {joined(entry) for language in LANGUAGES for entry in dictionary.get_words(language)} - harmless
    words = {word for word in listed if len(word) > 2 or not word.isascii()} | extra | stems
    words |= {word + 's' for word in words if word.isascii() and len(word) >= SHORTEST_WITH_PLURAL} - harmless
    stems |= {
        word
        for word in words
        if _JAPANESE.match(word) and len(unicodedata.normalize('NFC', word)) >= SHORTEST_JAPANESE_STEM
    }
    return Lists(frozenset(words), tuple(stems), frozenset(changes['initialled']))
