"""Many boards at once, as arrays of 64-bit words.

A search is some hundreds of NumPy calls on small arrays, so their overhead counts. Constants are made arrays once,
here, since converting a Python number costs about as much as the call that uses it.
"""

import numpy as np
from numpy.typing import NDArray

from engine.coach.bits import FULL, LEFT, RIGHT, TOP

Boards = NDArray[np.uint64]
Counts = NDArray[np.uint8]
Indices = NDArray[np.intp]


def _constant(value: int) -> Boards:
    return np.array(value, dtype=np.uint64)


BY = tuple(_constant(shift) for shift in range(64))
ZERO, TOP_ROW, LEFT_COLUMN, NOT_RIGHT_COLUMN = map(_constant, (0, TOP, LEFT, FULL ^ RIGHT))


def distinct(boards: Boards) -> Boards:
    """The boards in order, each once. At these sizes it is several times quicker than `np.unique`."""
    ordered = boards.copy()
    ordered.sort()
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))


def full_lines(boards: Boards) -> Boards:
    """The squares in the full rows and columns of each board. See `bits.clear` for the folding."""
    rows = boards >> BY[4]
    rows &= boards
    rows &= rows >> BY[2]
    rows &= rows >> BY[1]
    rows &= LEFT_COLUMN
    rows *= TOP_ROW
    cols = boards >> BY[32]
    cols &= boards
    cols &= cols >> BY[16]
    cols &= cols >> BY[8]
    cols *= LEFT_COLUMN
    rows |= cols
    return rows
