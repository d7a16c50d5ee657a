"""Whether a name is obscene or a slur, in the languages that the game speaks. `decency.toml` has each kind of word."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import regex

LANGUAGES = ('english', 'spanish', 'portuguese', 'french', 'german', 'russian', 'japanese', 'arabic')
SHORTEST_KANA_STEM = 4  # Japanese has no spaces, so its longer words count anywhere
SHORTEST_WITH_PLURAL = 5  # a shorter word with an s is too often somebody's name
SHORTEST_COMPOUND = 6
SHORTEST_DISGUISED = 4  # "Dick" may be a name, but "D1ck" is not
MOST_PIECES = 12
SHORTEST_SPLIT = 7  # initials and names join up into a shorter word by chance, as in "C. Ono"
# What is typed for a letter: digits, signs, and the Cyrillic and Greek letters that look Latin.
AS_LATIN = str.maketrans('0134578@$!аеорсухіκοι', 'oieastbasiaeopcyxikoi')
AS_CYRILLIC = str.maketrans('0346@aeopcyxk', 'озчбааеорсухк')
AS_ARABIC_SOUNDS = str.maketrans({'2': 'a', '3': 'a', '5': 'kh', '7': 'h', '9': 'q'})
READINGS: tuple[dict[int, Any], ...] = (
    {},
    AS_LATIN,
    AS_LATIN | {ord('1'): 'l', ord('0'): 'u', ord('v'): 'u'},
    AS_CYRILLIC,
    AS_ARABIC_SOUNDS,
)
SAME_LETTERS = str.maketrans('ةى', 'هي') | str.maketrans({'œ': 'oe'})
# Arabic in Latin letters has no fixed spelling. The 3 stays, since it tells some rude words from names.
AS_ARABIZI = str.maketrans('eyo679-_.', 'iiuthq   ', "2'’") | str.maketrans({'5': 'kh', '8': 'gh'})

# In Japanese a word also ends where the script changes.
_WORD = regex.compile(
    r'[\p{Hiragana}ー]+|[\p{Katakana}ー]+|\p{Han}+|[[\p{L}\p{M}]--[\p{Hiragana}\p{Katakana}\p{Han}]]+|\p{So}', regex.V1
)
_JAPANESE = regex.compile(r'[\p{Hiragana}\p{Katakana}\p{Han}]')
_HAN = regex.compile(r'\p{Han}')
_UNSEEN = regex.compile(r'[[\p{Mn}\p{Cf}\u0640]--[\u3099\u309a]]', regex.V1)  # the two are Japanese voicing marks
_BEFORE_CAPITAL = regex.compile(r'(?<=\p{Ll})(?=\p{Lu})')
_STRETCHED = re.compile(r'(.)\1\1+')
_DOUBLED = re.compile(r'([a-z])\1+')


class Phrases(NamedTuple):
    """One language's words that are rude in certain company."""

    doubtful: frozenset[str]
    company: frozenset[str]

    def are_in(self, words: list[str]) -> bool:
        return any(
            word in self.doubtful and not self.company.isdisjoint(words[:place] + words[place + 1 :])
            for place, word in enumerate(words)
        )

    def splits(self, word: str) -> Iterator[list[str]]:
        """Each way to make the whole word from these, as "dick" and "face"."""
        if not word:
            yield []
        for end in range(2, len(word) + 1):
            if (part := word[:end]) in self.doubtful or part in self.company:
                yield from ([part, *rest] for rest in self.splits(word[end:]))


class Lists(NamedTuple):
    harmless: frozenset[str]
    harmless_phrases: re.Pattern[str]
    words: frozenset[str]
    however_split: frozenset[str]
    stems: re.Pattern[str]
    forms: re.Pattern[str]
    french: re.Pattern[str]
    arabizi: re.Pattern[str]
    phrases: tuple[Phrases, ...]


@lru_cache(maxsize=2048)  # a name is checked each time that it is read
def is_obscene(name: str) -> bool:
    """
    >>> is_obscene('Scunthorpe'), is_obscene('S h 1 t')
    (False, True)
    """
    lists, typed = _lists(), _plain(name)
    apart = _plain(_BEFORE_CAPITAL.sub(' ', unicodedata.normalize('NFKC', name)))  # as in "BigWord"
    if any(lists.arabizi.search(_arabizi(text)) for text in {typed, apart}):
        return True
    texts = {lists.harmless_phrases.sub(' ', text).translate(how) for text in (typed, apart) for how in READINGS}
    texts |= {_STRETCHED.sub(shorter, text) for text in texts for shorter in (r'\1', r'\1\1')}
    for words in map(_WORD.findall, texts):
        if any(map(_is_rude, words)) or _joins_up(words):
            return True
        disguised = {word for word in words if len(word) >= SHORTEST_DISGUISED and word not in typed}
        if any(each.are_in(words) or disguised & each.doubtful for each in lists.phrases):
            return True
    return False


def _is_rude(word: str) -> bool:
    lists = _lists()
    if word in lists.harmless:
        return False
    if word in lists.words or lists.stems.search(word) or lists.forms.fullmatch(word) or lists.french.fullmatch(word):
        return True
    return len(word) >= SHORTEST_COMPOUND and any(
        each.are_in(parts) for each in lists.phrases for parts in each.splits(word)
    )


def _joins_up(words: list[str]) -> bool:
    """Whether several words in a row spell a rude one, and not by chance."""
    lists = _lists()
    for first in range(len(words)):
        for end in range(first + 2, min(first + MOST_PIECES, len(words)) + 1):
            pieces = words[first:end]
            joined = ''.join(pieces)
            is_spelled_out = len(pieces) > 2 and all(len(piece) <= 2 for piece in pieces)
            if joined in lists.however_split or (len(joined) >= SHORTEST_SPLIT and joined in lists.words):
                return True
            if len(joined) >= SHORTEST_SPLIT and lists.french.fullmatch(joined):
                return True
            if (is_spelled_out or _JAPANESE.match(joined)) and _is_rude(joined):
                return True
    return False


def _plain(text: str) -> str:
    """Without case, width, accents, or anything that cannot be seen."""
    bare = _UNSEEN.sub('', unicodedata.normalize('NFKD', text).casefold())
    return unicodedata.normalize('NFC', bare).translate(SAME_LETTERS)


def _arabizi(text: str) -> str:
    """
    >>> _arabizi('charmoota'), _arabizi('sharrmou6a')
    ('sharmuta', 'sharmuta')
    """
    return _DOUBLED.sub(r'\1', text.translate(AS_ARABIZI).replace('ch', 'sh'))


def _loosely(form: str) -> str:
    """A pattern in which a doubled letter may be single, and an i may be left out.

    >>> _loosely('couille')
    'coui?ll?e'
    """
    return _DOUBLED.sub(r'\1\1?', form).replace('i', 'i?')


def _joined(entry: str) -> str:
    return ''.join(_WORD.findall(_plain(entry).translate(AS_LATIN if entry.isascii() else {})))


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile('|'.join(map(_plain, patterns)))


@cache
def _lists() -> Lists:
    from glin_profanity.data.dictionary import dictionary  # here, since the commands have no need of it

    def read(text: str) -> frozenset[str]:
        return frozenset(map(_joined, text.split()))

    def forms(kind: str) -> list[str]:
        return [form.format_map(ours['affixes']) for form in ours[kind].split()]

    ours = tomllib.loads((files('engine.players') / 'decency.toml').read_text('utf-8'))
    harmless, unmistakable = read(ours['harmless']), read(ours['unmistakable'])
    entries = [entry for language in LANGUAGES for entry in dictionary.get_words(language)]
    listed = {word for word in map(_joined, entries) if len(word) > 2 or not word.isascii()} - harmless
    words = listed | read(ours['words']) | unmistakable
    words |= {word + 's' for word in words if word.isascii() and len(word) >= SHORTEST_WITH_PLURAL} - harmless
    japanese = [
        word
        for word in words
        if _JAPANESE.match(word) and len(word) >= (2 if _HAN.search(word) else SHORTEST_KANA_STEM)
    ]
    return Lists(
        harmless,
        _any_of([rf'\b{phrase}\b' for phrase in ours['harmless_phrases']]),
        frozenset(words),
        unmistakable | (listed & {_joined(entry) for entry in entries if ' ' in entry}),
        _any_of(ours['stems'].split() + japanese),
        _any_of(forms('forms')),
        _any_of([_loosely(form) for form in forms('french')]),
        _any_of([rf'\b{form}\b'.replace('_', ' ?') for form in forms('arabizi')]),
        tuple(Phrases(read(each['doubtful']), read(each['company'])) for each in ours['phrases'].values()),
    )
