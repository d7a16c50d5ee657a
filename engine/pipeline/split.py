"""Where the bars go: each row and column of a grid, split into the words that it was built from."""

from collections.abc import Iterator, Mapping

from engine.pipeline.errors import BuildError
from engine.words import Entry, Level
from engine.words.reading import SHORTEST_WORD, runs, spread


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
