"""Filling a grid by a beam search, so that every row and column reads as words, and finding where those meet."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import log1p
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from engine.pipeline.lexicon import LETTERS, NEVER, ROOT, Floats, Ints, Lexicon
from engine.pipeline.workers import BuildError
from engine.words import Entry, Level
from engine.words.reading import SHORTEST_WORD, runs, spread

# What a word is worth, as a natural logarithm. Every word costs something, so that a line prefers few and long ones.
BY_LENGTH = {3: -3.0, 4: -1.5, 5: 0.0, 6: 1.2, 7: 2.2, 8: 3.0, 9: 3.5, 10: 4.0}
BY_SIZE = {10: 0.0, 20: -0.1, 35: -0.5}
REUSE_PENALTY = 1.6  # against a word, times the logarithm of how often the pack has used it, in any form
NOISE = 1.0  # at random, so that no two grids chase the same words
BEAM = 8000
WIDENINGS = 7
FAMILY_BITS = 2048  # families that share a bit keep each other out of a grid, which costs little
CROSSING_POWER = 0.8  # the power of a letter's frequency that stands for how easy it is to cross


class Filling(NamedTuple):
    """A filled rectangle of letters, not yet cut."""

    letters: list[str]
    words: list[str]
    """The words that the rows and columns are made of."""


def fill(lexicon: Lexicon, rows: int, cols: int, seed: str, uses: Mapping[str, int], beam: int = BEAM) -> Filling:
    """A clean grid in which no word comes twice. `uses` counts the words of the pack so far."""
    random = Random(seed)
    reuses: Counter[str] = Counter()
    for word, stem in lexicon.stems.items():
        reuses[stem] += uses.get(word, 0)
    worth = [
        BY_LENGTH[len(word)] + BY_SIZE[size] - REUSE_PENALTY * log1p(reuses[lexicon.stems[word]])
        for word, size in lexicon.sizes.items()
    ]
    for attempt in range(WIDENINGS):
        scores = np.array([score + NOISE * random.random() for score in worth])
        # A search that finds no grid is tried again with a wider beam and looser scores.
        if grid := _Beam(lexicon, rows, cols, scores * 0.8**attempt).search(int(beam * 1.6**attempt)):
            return grid
    raise BuildError(f'no {rows}×{cols} grid can be filled from these words')


class _Beam:
    """Grids filled up to the same square. Line 0 is the row being filled, and line 1 + c is column c."""

    def __init__(self, lexicon: Lexicon, rows: int, cols: int, scores: Floats) -> None:
        self.lexicon, self.rows, self.cols = lexicon, rows, cols
        self.worth = lexicon.by_node(scores)
        # The first row and column are crossed only by initials, and the last only by finals.
        self.outlooks = [
            lexicon.outlook(scores, lexicon.letter_shares(part) ** CROSSING_POWER, max(rows, cols))
            for part in (slice(1), slice(None), slice(-1, None))
        ]
        self.nodes = np.zeros((1, 1 + cols), np.int32)
        self.guards = np.zeros((1, 1 + cols), np.int16)
        self.used = np.zeros((1, FAMILY_BITS // 8), np.uint8)
        self.scores = np.zeros(1, np.int32)
        self.trail: list[tuple[Ints, Ints, Ints]] = []

    def search(self, width: int) -> Filling | None:
        for row in range(self.rows):
            self.guards[:, 0] = 0
            for col in range(self.cols):
                self._step(row, col, width)
                if not len(self.scores):
                    return None
        return self._trace(int(self.scores.argmax()))

    def _step(self, row: int, col: int, width: int) -> None:
        lexicon, lines = self.lexicon, (0, 1 + col)
        lefts = self.cols - col - 1, self.rows - row - 1
        outlooks = self._outlook(row, self.rows), self._outlook(col, self.cols)
        nodes = [self.nodes[:, line].copy() for line in lines]
        shared = lexicon.options[lefts[0]].take(nodes[0]) & lexicon.options[lefts[1]].take(nodes[1])
        bits = np.flatnonzero(np.unpackbits(shared.astype('<i4').view(np.uint8), bitorder='little').view(bool))
        parents, letters = bits >> 5, bits & 31

        # A letter may carry a word on or end it, across and down: four ways to go for each.
        base, children, gains = self.scores.copy(), [], []
        for node, left, outlook in zip(nodes, lefts, outlooks, strict=True):
            base -= outlook[left + 1].take(node)
            child = lexicon.child.take(node.take(parents) * LETTERS + letters)
            children.append(child)
            gains.append(np.stack([outlook[left].take(child), self.worth.take(child) + outlook[left, ROOT]]))
        scores = ((base.take(parents) + gains[0])[:, None] + gains[1][None]).ravel()
        picks = np.flatnonzero(scores > NEVER // 2)
        if len(picks) > width:
            live = scores.take(picks)
            picks = picks[live >= np.partition(live, -width)[-width]]
        ways, pairs = np.divmod(picks, max(len(parents), 1))
        parents, letters = parents.take(pairs), letters.take(pairs)
        self.nodes, self.guards = self.nodes.take(parents, 0), self.guards.take(parents, 0)
        self.used, self.scores = self.used.take(parents, 0), scores.take(picks)
        for line, child, ended in zip(lines, children, (ways >> 1, ways & 1), strict=True):
            self._advance(line, letters, child.take(pairs), np.flatnonzero(ended))
        self.trail.append((parents.astype(np.int32), letters.astype(np.int8), ways.astype(np.int8)))
        if self.scores.max(initial=NEVER) <= NEVER // 2:
            self.scores = self.scores[:0]

    def _advance(self, line: int, letters: Ints, nodes: Ints, ended: Ints) -> None:
        """Move one line of every grid on. A grid that offends or repeats itself is marked, and is not carried on."""
        guards = self.lexicon.guard.take(self.guards[:, line] * LETTERS + letters)
        self.guards[:, line] = guards
        self.scores[guards < 0] = NEVER
        families = self.lexicon.family.take(nodes.take(ended)) % FAMILY_BITS
        byte, bit = families >> 3, (1 << (families & 7)).astype(np.uint8)
        self.scores[ended[self.used[ended, byte] & bit > 0]] = NEVER
        self.used[ended, byte] |= bit
        nodes[ended] = ROOT
        self.nodes[:, line] = nodes

    def _outlook(self, line: int, lines: int) -> Ints:
        return self.outlooks[0 if line == 0 else 2 if line == lines - 1 else 1]

    def _trace(self, index: int) -> Filling:
        squares = []
        for parents, letters, ways in reversed(self.trail):
            squares.append((ascii_lowercase[letters[index]], int(ways[index])))
            index = int(parents[index])
        squares.reverse()
        across = ''.join(f'{letter} ' if way >> 1 else letter for letter, way in squares)
        down = ''.join(
            f'{letter} ' if way & 1 else letter for col in range(self.cols) for letter, way in squares[col :: self.cols]
        )
        text = across.replace(' ', '')
        rows = [text[start : start + self.cols] for start in range(0, len(text), self.cols)]
        return Filling(rows, across.split() + down.split())


def splits(line: str, building: Mapping[str, int]) -> Iterator[list[str]]:
    """Every way to read a line as building words, end to end."""
    if not line:
        yield []
    for end in range(SHORTEST_WORD, len(line) + 1):
        if line[:end] in building:
            yield from ([line[:end], *rest] for rest in splits(line[end:], building))


def split(line: str, building: Mapping[str, int]) -> list[str]:
    """The fewest words; then the commoner, by their SCOWL sizes; then the most even in length.

    >>> split('cartsold', {'car': 10, 'cart': 20, 'carts': 35, 'sold': 10, 'old': 10})
    ['cart', 'sold']
    """

    def cost(words: list[str]) -> tuple[int, int, int]:
        return len(words), sum(building[word] for word in words), sum(len(word) ** 2 for word in words)

    best = min(splits(line, building), key=cost, default=None)
    if best is None:
        raise BuildError(f'"{line}" does not read as building words from end to end')
    return best


def with_entries(level: Level, building: Mapping[str, int]) -> Level:
    """The level with its entries: across in reading order, and then down."""
    entries = []
    for line in runs(spread(level.letters)):
        start = 0
        for word in split(line.text, building):
            entries.append(Entry(*line.squares[start], 'down' if line.down else 'across', len(word)))
            start += len(word)
    return Level(**level.model_dump() | {'entries': entries})
