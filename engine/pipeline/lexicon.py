"""The words that grids are built from, as arrays, so that a beam search can advance all its grids at once."""

from collections import Counter
from collections.abc import Mapping
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from engine.pipeline.vocabulary import forms
from engine.words.clean import blocklist

Ints = NDArray[np.integer]
Floats = NDArray[np.float64]

ROOT = 0
LETTERS = len(ascii_lowercase)
LONGEST_LINE = 17
NEVER = -(10**8)
"""The score of an impossible line. Scores are whole thousandths of a natural logarithm, so that ties are exact."""


class Lexicon:
    """A trie. A row or column is at the node of its unfinished word, and goes back to `ROOT` when a word ends."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        self.words, self.sizes = list(sizes), sizes
        prefixes = sorted({word[:length] for word in sizes for length in range(len(word) + 1)})
        node = {prefix: index for index, prefix in enumerate(prefixes)}
        self.ends = np.array([node[word] for word in self.words], np.int32)
        self.parent = np.array([node[prefix[:-1]] for prefix in prefixes[1:]], np.int32)
        self.letter = np.array([ascii_lowercase.index(prefix[-1]) for prefix in prefixes[1:]], np.int32)
        self.child = np.zeros((len(prefixes), LETTERS), np.int32)
        self.child[self.parent, self.letter] = np.arange(1, len(prefixes))

        stems = {form: word for word in sorted(sizes, key=len, reverse=True) for form in forms(word)}
        self.stems = {word: stems[word] for word in self.words}
        """`eat` for `eats` and `eating`: to a player they are one word over again."""
        by_length = sorted(set(self.stems.values()), key=lambda stem: (len(stem), stem))
        family = {stem: index for index, stem in enumerate(by_length)}
        self.family = np.zeros(len(prefixes), np.int32)
        self.family[self.ends] = [family[stem] for stem in self.stems.values()]

        self.options = self._options()
        self.guard = _guard()

    def letter_shares(self, part: slice) -> Floats:
        """How common each letter is in one part of the short words, which are most of any grid."""
        counts = Counter(letter for word in self.words if len(word) <= 5 for letter in word[part])
        return np.array([(counts[letter] + 1) / (counts.total() + LETTERS) for letter in ascii_lowercase])

    def by_node(self, scores: Floats) -> Ints:
        """For each node, the score of the word that ends there."""
        table = np.full(len(self.child), NEVER, np.int32)
        table[self.ends] = np.round(1000 * scores)
        return table

    def outlook(self, scores: Floats, crossable: Floats, length: int) -> Ints:
        """By squares left and by node, the score of all the ways to finish a line with whole words.

        `crossable` says how readily the lines that cross this one take each letter.
        """
        worth = np.zeros(len(self.child))
        worth[self.ends] = np.exp(scores)
        ways = np.zeros((length + 1, len(self.child)))
        ways[0, ROOT] = 1
        for left in range(length):
            onward = (ways[left] + worth * ways[left, ROOT])[1:] * crossable[self.letter]
            ways[left + 1] = np.bincount(self.parent, onward, len(self.child))
        with np.errstate(divide='ignore'):
            return np.array(np.maximum(np.round(1000 * np.log(ways)), NEVER), np.int32)

    def _options(self) -> Ints:
        """By squares left after this one and by node, a bit for each letter that does not strand the line."""
        alive = self.outlook(np.zeros(len(self.words)), np.ones(LETTERS), LONGEST_LINE) > NEVER
        is_end = self.by_node(np.zeros(len(self.words))) > NEVER
        bits = [(row | is_end & row[ROOT])[1:] * 2.0**self.letter for row in alive]
        return np.array([np.bincount(self.parent, row, len(self.child)) for row in bits]).astype(np.int32)


def _guard() -> Ints:
    """An automaton that follows a line across its word joins. A letter that completes an offence leads to −1."""
    blocked = blocklist()
    tails = sorted({entry[:length] for entry in blocked for length in range(len(entry))})
    state = {tail: index for index, tail in enumerate(tails)}

    def after(text: str) -> int:
        if text.endswith(blocked):
            return -1
        return next(state[text[start:]] for start in range(len(text) + 1) if text[start:] in state)

    return np.array([[after(tail + letter) for letter in ascii_lowercase] for tail in tails], np.int32)
