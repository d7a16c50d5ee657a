"""Reading WordNet's database files: the senses of a word, and the words that it is a form of."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from engine.pipeline.workers import BuildError

PARTS = {'noun': 'noun', 'verb': 'verb', 'adjective': 'adj', 'adverb': 'adv'}
"""Each part of speech, and what its files are called."""
_COUNTED_AS = {'1': 'noun', '2': 'verb', '3': 'adjective', '4': 'adverb', '5': 'adjective'}
_ENDINGS = {
    'noun': 's: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y',
    'verb': 's: ies:y es: ed:e ed: ing:e ing:',
    'adjective': 'er:e est:e er: est:',
    'adverb': '',
}
"""A regular ending, and what it took the place of."""


class Sense(NamedTuple):
    """One meaning of a base word."""

    base: str
    part: str
    rank: int
    """Its place among the senses of this base and part, from 0 for the commonest."""
    uses: int
    """How often it was met in the texts that WordNet's makers tagged."""
    gloss: str
    """Without its examples."""
    topic: int
    """The number of the broad class that it is filed under, such as animals."""
    is_name: bool
    is_technical: bool
    usages: frozenset[str]
    """The labels on it, such as `slang` or `ethnic_slur`."""


class WordNet:
    """The database in one folder. Raises `BuildError` if it is not there."""

    def __init__(self, folder: Path) -> None:
        self._data = {part: _read(folder / f'data.{file}') for part, file in PARTS.items()}
        self._offsets: dict[tuple[str, str], list[int]] = {}
        self._irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        for part, file in PARTS.items():
            for base, _, count, *rest in _rows(folder / f'index.{file}'):
                self._offsets[base, part] = [int(offset) for offset in rest[-int(count) :]]
            for form, *bases in _rows(folder / f'{file}.exc'):
                self._irregular[form, part] += bases
        self._uses = {
            (key.partition('%')[0], _COUNTED_AS[key.partition('%')[2][0]], int(number) - 1): int(uses)
            for key, number, uses in _rows(folder / 'cntlist.rev')
        }

    def bases(self, word: str) -> list[tuple[str, str]]:
        """Each base and part of speech that a word can be, itself first."""
        found = [(word, part) for part in PARTS if (word, part) in self._offsets]
        for part in PARTS:
            rules = (rule.split(':') for rule in _ENDINGS[part].split())
            regular = [word.removesuffix(ending) + was for ending, was in rules if word.endswith(ending)]
            bases = [base for base in self._irregular.get((word, part)) or regular if (base, part) in self._offsets]
            # The first rule that fits is the right one: "hoped" is of "hope", and not of "hop".
            found += [(base, part) for base in bases[:1] if base != word and not word.endswith('ss')]
        return found

    def senses(self, base: str, part: str) -> list[Sense]:
        return [self._sense(base, part, rank, offset) for rank, offset in enumerate(self._offsets[base, part])]

    def _sense(self, base: str, part: str, rank: int, offset: int) -> Sense:
        words, pointers, gloss = self._synset(part, offset)
        return Sense(
            base=base,
            part=part,
            rank=rank,
            uses=self._uses.get((base, part, rank), 0),
            gloss=gloss.partition('"')[0].strip(' ;:,'),
            topic=int(self._data[part][offset + 9 : offset + 11]),
            is_name=base not in words or any(kind == '@i' for kind, _ in pointers),
            is_technical=any(kind in {';c', ';r'} for kind, _ in pointers),
            usages=frozenset(self._synset('noun', target)[0][0] for kind, target in pointers if kind == ';u'),
        )

    def _synset(self, part: str, offset: int) -> tuple[list[str], list[tuple[str, int]], str]:
        """The words, the pointers and the gloss on the line that starts at a byte of a data file."""
        data = self._data[part]
        head, _, gloss = data[offset : data.index('\n', offset)].partition(' | ')
        fields = head.split()
        end = 4 + 2 * int(fields[3], 16)
        words = [re.sub(r'\(.*', '', word) for word in fields[4:end:2]]
        starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        return words, [(fields[start], int(fields[start + 1])) for start in starts], gloss


def _read(path: Path) -> str:
    try:
        return path.read_bytes().decode('latin-1')  # a character for each byte, since offsets count bytes
    except OSError as error:
        raise BuildError(
            f'WordNet is missing: {path}: {error.strerror}. Install wordnet-base, or name its folder with --wordnet'
        ) from None


def _rows(path: Path) -> list[list[str]]:
    """The fields of each line, but for the licence, whose lines are indented."""
    return [line.split() for line in _read(path).splitlines() if line and not line.startswith(' ')]
