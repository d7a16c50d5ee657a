"""What words mean: model-written, or from WordNet. The file is read when a word is first asked for."""

from functools import cache
from typing import NamedTuple

from engine.words import pack

DITTO = '~'
"""In the file, it stands in a clue for the word's definition."""


class Meaning(NamedTuple):
    """A word in its everyday sense."""

    word: str
    grammar: str
    """Such as `noun`, or `plural of dab`."""
    definition: str
    clue: str
    """For a word that is an entry somewhere: a line that holds no form of the word. Otherwise empty."""

    @property
    def base(self) -> str:
        """The word that this is a form of, or the word itself."""
        return self.grammar.partition(' of ')[2] or self.word


def define(word: str) -> Meaning | None:
    """None for a word that the glossary lacks, or if the glossary is damaged.

    >>> define('sleds').grammar
    'plural of sled'
    """
    try:
        text = _text()
    except (OSError, UnicodeDecodeError):
        return None
    start = text.find(f'\n{word}\t') + 1
    fields = text[start : text.find('\n', start)].split('\t')
    if not start or not word.isalpha() or len(fields) != len(Meaning._fields):
        return None
    _, grammar, definition, clue = fields
    return Meaning(word, grammar, definition, clue.replace(DITTO, definition))


@cache
def _text() -> str:
    """One string to search, which takes far less memory than a dict of the lines."""
    return (pack.DATA / pack.GLOSSARY).read_text('ascii')
