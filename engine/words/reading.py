"""Reading letters off squares: the runs that they make, and the words in those."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from engine.words.block import Square

SHORTEST_WORD = 3


class Word(NamedTuple):
    """Letters that start on a square, and read to the right or down."""

    text: str
    row: int
    col: int
    down: bool

    @property
    def squares(self) -> tuple[Square, ...]:
        """From its first letter to its last."""
        steps = range(len(self.text))
        return tuple((self.row + step, self.col) if self.down else (self.row, self.col + step) for step in steps)


class Entry(NamedTuple):
    """One of the stretches of squares that a grid was built from. Bars mark where two meet. It holds no letters."""

    row: int
    col: int
    direction: Literal['across', 'down']
    length: Annotated[int, Field(ge=1, le=1000)]

    @property
    def squares(self) -> tuple[Square, ...]:
        """From its first letter to its last."""
        down, across = (1, 0) if self.direction == 'down' else (0, 1)
        return tuple((self.row + down * step, self.col + across * step) for step in range(self.length))

    def read(self, letters: Mapping[Square, str]) -> Word | None:
        """What its squares spell, or None while one of them is empty.

        >>> Entry(0, 5, 'across', 3).read(spread(['envoydab']))
        Word(text='dab', row=0, col=5, down=False)
        """
        text = ''.join(letters.get(square, '') for square in self.squares)
        return Word(text, self.row, self.col, self.direction == 'down') if len(text) == self.length else None


def spread(rows: Sequence[str]) -> dict[Square, str]:
    """The letter on each square of a full grid."""
    return {(row, col): letter for row, line in enumerate(rows) for col, letter in enumerate(line)}


def runs(letters: Mapping[Square, str]) -> Iterator[Word]:
    """Every unbroken run of letters, across and then down."""
    squares = sorted(letters)
    for down, across in (0, 1), (1, 0):
        for row, col in squares:
            if (row - down, col - across) not in letters:
                text, square = '', (row, col)
                while square in letters:
                    text += letters[square]
                    square = square[0] + down, square[1] + across
                yield Word(text, row, col, bool(down))


def find_words(letters: Mapping[Square, str], dictionary: Container[str]) -> tuple[Word, ...]:
    """Each occurrence of a word, overlapping ones too.

    >>> [word.text for word in find_words(spread(['heart']), {'he', 'hear', 'ear', 'art', 'rae'})]
    ['hear', 'ear', 'art']
    """
    return tuple(
        Word(text[start:end], row + start, col, down) if down else Word(text[start:end], row, col + start, down)
        for text, row, col, down in runs(letters)
        for start in range(len(text))
        for end in range(start + SHORTEST_WORD, len(text) + 1)
        if text[start:end] in dictionary
    )
