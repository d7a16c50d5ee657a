"""A block as the player sees it: an outline and letters, with nothing of where it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

Square = tuple[int, int]


@dataclass(frozen=True)
class Block:
    """Two blocks that are equal are twins: either may stand in for the other.

    >>> block = Block.cut(['cat', 'ore', 'wed'], [(1, 2), (2, 1), (2, 2)])
    >>> block.cells, block.letters, block.handle
    (((0, 1), (1, 0), (1, 1)), 'eed', (0, 1))
    """

    cells: tuple[Square, ...]
    """Relative to the top left of the block's box, in reading order."""
    letters: str
    """One for each cell."""

    @classmethod
    def cut(cls, letters: Sequence[str], squares: Sequence[Square]) -> Self:
        """The block that these squares of a grid make."""
        top, left = corner(squares)
        ordered = sorted(squares)
        return cls(
            tuple((row - top, col - left) for row, col in ordered), ''.join(letters[row][col] for row, col in ordered)
        )

    @property
    def height(self) -> int:
        """The rows of its box."""
        return self.cells[-1][0] + 1

    @property
    def width(self) -> int:
        """The columns of its box."""
        return max(col for _, col in self.cells) + 1

    @property
    def handle(self) -> Square:
        """The filled cell nearest the middle of the box; on a tie, the first in reading order."""
        mid_row, mid_col = (self.height - 1) / 2, (self.width - 1) / 2
        return min(self.cells, key=lambda cell: (cell[0] - mid_row) ** 2 + (cell[1] - mid_col) ** 2)

    def at(self, top: int, left: int) -> dict[Square, str]:
        """The letter on each square that the block covers when the corner of its box is here."""
        return {(top + row, left + col): letter for (row, col), letter in zip(self.cells, self.letters, strict=True)}


def corner(squares: Sequence[Square]) -> Square:
    """The top left of the box around some squares."""
    return min(row for row, _ in squares), min(col for _, col in squares)


def beside(square: Square) -> tuple[Square, ...]:
    """The four squares that share an edge with this one."""
    row, col = square
    return (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)


def is_connected(squares: Iterable[Square]) -> bool:
    unreached = set(squares)
    frontier = [unreached.pop()]
    while frontier:
        reached = unreached.intersection(beside(frontier.pop()))
        unreached -= reached
        frontier += reached
    return not unreached
