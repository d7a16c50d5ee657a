"""Many boards at once, as arrays of words.

A board of more than 64 squares does not fit a word, so each board is cut into bands of whole rows, a word for each
band. An array of boards has a row for each band and a column for each board.

A search is some hundreds of NumPy calls on small arrays, so their overhead counts. Constants are made arrays once,
here, since converting a Python number costs about as much as the call that uses it.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.blocks import Bitboard, Geometry
from engine.blocks.board import Fold

Boards = NDArray[np.unsignedinteger[Any]]
Keys = NDArray[Any]
"""One value for each board, which can be sorted and compared."""
Counts = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

CHUNK = 16_384  # boards; so many stay in the processor's cache through a run of calls


class Packing:
    """How the boards of one geometry lie in arrays, and what can be done to them there. Get it from `packing`.

    >>> from engine.blocks import geometry
    >>> nine = packing(geometry(9, 3))
    >>> nine.pack([1, 1 << 27]).tolist()
    [[1, 0], [0, 1], [0, 0]]
    """

    def __init__(self, geometry: Geometry) -> None:
        size, box_side = geometry.size, geometry.box_side
        step = box_side or 1  # no box may lie in two bands
        rows = max(rows for rows in range(step, 64 // size + 1, step) if size % rows == 0)
        self.geometry = geometry
        self.bands = size // rows
        self._width = rows * size
        self._word = np.dtype(np.uint32 if self._width <= 32 else np.uint64)
        self._key = self._word if self.bands == 1 else np.dtype(f'S{self.bands * self._word.itemsize}')
        self.by = tuple(map(self._constant, range(self._width)))
        """The amounts that a word can be shifted by."""
        self.zero = self._constant(0)
        self.all_squares = self._constant(geometry.all_squares)
        self.not_last_column = self._constant(geometry.all_squares ^ geometry.col_masks[-1])
        self._rows = self._fold(Fold.of(1, size, rows, size))
        self._columns = self._fold(Fold.of(rows, 1, rows, size))
        self._boxes = self._fold(Fold.of(box_side, box_side, rows, size)) if box_side else None

    def pack(self, boards: Sequence[Bitboard]) -> Boards:
        band = (1 << self._width) - 1
        words = [[board >> start & band for board in boards] for start in self._starts()]
        return np.array(words, dtype=self._word)

    def unpack(self, boards: Boards) -> list[Bitboard]:
        first, *others = boards.tolist()
        unpacked: list[Bitboard] = first
        for start, words in zip(self._starts()[1:], others, strict=True):
            unpacked = [board | word << start for board, word in zip(unpacked, words, strict=True)]
        return unpacked

    def keys(self, boards: Boards) -> Keys:
        return np.ascontiguousarray(boards.T).view(self._key)[:, 0]

    def boards_of(self, keys: Keys) -> Boards:
        return np.ascontiguousarray(keys[:, None].view(self._word).T)

    def is_empty(self, boards: Boards) -> Flags:
        squares = boards[0]
        for band in range(1, self.bands):
            squares = squares | boards[band]
        empty: Flags = squares == self.zero
        return empty

    def count(self, boards: Boards) -> Counts:
        """The number of squares of each board."""
        in_bands = np.bitwise_count(boards)
        total: Counts = in_bands[0]
        for band in range(1, self.bands):
            total += in_bands[band]
        return total

    def fits(self, boards: Boards, masks: Boards) -> Flags:
        """A row for each board and a column for each mask: whether they share no square."""
        shared = boards[0, :, None] & masks[0]
        for band in range(1, self.bands):
            shared |= boards[band, :, None] & masks[band]
        free: Flags = shared == self.zero
        return free

    def up(self, boards: Boards, rows: int = 1) -> Boards:
        """Each board moved up by fewer rows than a band has. Its last rows become empty."""
        shift = rows * self.geometry.size
        moved = boards >> self.by[shift]
        if self.bands > 1:
            moved[:-1] |= boards[1:] << self.by[self._width - shift] & self.all_squares
        return moved

    def down(self, boards: Boards, rows: int = 1) -> Boards:
        """The opposite of `up`."""
        shift = rows * self.geometry.size
        moved = boards << self.by[shift] & self.all_squares
        if self.bands > 1:
            moved[1:] |= boards[:-1] >> self.by[self._width - shift]
        return moved

    def full_regions(self, boards: Boards) -> Boards:
        """The squares in the full rows, columns and boxes of each board."""
        in_every_band = boards[0]
        for band in range(1, self.bands):
            in_every_band = in_every_band & boards[band]
        full = self._rows.regions(boards)
        full |= self._columns.regions(in_every_band)
        if self._boxes:
            full |= self._boxes.regions(boards)
        return full

    def full_boxes(self, boards: Boards) -> Counts:
        """The number of full boxes of each board, if its geometry has boxes."""
        assert self._boxes is not None
        return self.count(self._boxes.firsts(boards))

    def sweep(self, boards: Boards) -> Flags:
        """Empty the full regions of each board, in place, and say which boards had any."""
        if boards.shape[1] > CHUNK:
            return joined([self.sweep(chunk) for chunk in chunks(boards)])
        full = self.full_regions(boards)
        boards ^= full
        return ~self.is_empty(full)

    def _starts(self) -> range:
        return range(0, self.bands * self._width, self._width)

    def _constant(self, value: int) -> Boards:
        """The first band of a board that is the same in every band, or a small number."""
        return np.array(value % (1 << self._width), dtype=self._word)

    def _fold(self, fold: Fold) -> '_ArrayFold':
        return _ArrayFold([self.by[shift] for shift in fold.shifts], *map(self._constant, (fold.firsts, fold.region)))


class _ArrayFold:
    """A `Fold` of one band, for arrays."""

    def __init__(self, shifts: Sequence[Boards], firsts: Boards, region: Boards) -> None:
        self._first_shift, *self._shifts = shifts
        self._firsts, self._region = firsts, region

    def firsts(self, words: Boards) -> Boards:
        full = words >> self._first_shift
        full &= words
        for shift in self._shifts:
            full &= full >> shift
        full &= self._firsts
        return full

    def regions(self, words: Boards) -> Boards:
        full = self.firsts(words)
        full *= self._region
        return full


packing = cache(Packing)


def distinct(keys: Keys) -> Keys:
    """The keys in order, each once. At these sizes it is several times quicker than `np.unique`."""
    ordered = keys.copy()
    ordered.sort()
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))


def chunks(boards: Boards) -> Iterator[Boards]:
    """Views of the boards, at least one. Work on one at a time is quicker, and needs little memory."""
    return (boards[:, start : start + CHUNK] for start in range(0, max(boards.shape[1], 1), CHUNK))


def joined(parts: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """The results for some chunks as one array. A lone part is not copied."""
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=-1)
