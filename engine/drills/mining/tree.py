"""Every way to play a tray, a move at a time, in arrays of 64-bit boards."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.blocks import Move, Shape, geometry

Boards = NDArray[np.uint64]
Indices = NDArray[np.intp]

ROWS, COLUMNS = geometry().row_masks, geometry().col_masks


class Layer(NamedTuple):
    """The positions after so many moves. Each array has an item for each sequence of moves that can be played."""

    boards: Boards
    used: NDArray[np.uint8]
    """A bit for each slot that has been played."""
    lines: NDArray[np.uint8]
    """The lines cleared since the start."""
    parent: Indices
    """The position in the layer before."""
    placement: Indices
    """The last move, as an index into `TrayPlacements.moves`."""

    def only(self, wanted: NDArray[np.bool_]) -> 'Layer':
        return Layer._make(column[wanted] for column in self)


def opening(board: int) -> Layer:
    """The layer before any move."""
    nothing, nowhere = np.zeros(1, np.uint8), np.zeros(1, np.intp)
    return Layer(np.array([board], np.uint64), nothing, nothing, nowhere, nowhere)


class TrayPlacements:
    """Three pieces, and all their placements on an empty board."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        places = [geometry().placements(shape) for shape in shapes]
        self.shapes = shapes
        self.moves = [(slot, *place) for slot, of_shape in enumerate(places) for place in of_shape]
        self.masks = np.array([mask for of_shape in places for mask in of_shape.values()], np.uint64)
        self.slot_bits = np.repeat(np.array([1, 2, 4], np.uint8), [len(of_shape) for of_shape in places])

    def after(self, layer: Layer) -> Layer:
        """The layer that one more move leads to."""
        fits = (layer.boards[:, None] & self.masks == 0) & (layer.used[:, None] & self.slot_bits == 0)
        parent, placement = np.divmod(np.flatnonzero(fits), len(self.masks))
        boards, lines = cleared(layer.boards[parent] | self.masks[placement])
        used = layer.used[parent] | self.slot_bits[placement]
        return Layer(boards, used, layer.lines[parent] + lines, parent, placement)

    def route(self, layers: Sequence[Layer], index: int) -> tuple[Move, ...]:
        """The moves that lead to one position of the last layer."""
        moves: list[Move] = []
        for layer in reversed(layers[1:]):
            moves.insert(0, Move(*self.moves[layer.placement[index]]))
            index = layer.parent[index]
        return tuple(moves)


def cleared(boards: Boards) -> tuple[Boards, NDArray[np.uint8]]:
    """The boards without their full lines, and how many each had."""
    # Folding a line onto its first square leaves that square set only if the whole line was.
    rows = boards & boards >> 4
    rows &= rows >> 2
    rows &= rows >> 1 & COLUMNS[0]
    cols = boards & boards >> 32
    cols &= cols >> 16
    cols &= cols >> 8
    return boards & ~(rows * ROWS[0] | cols * COLUMNS[0]), np.bitwise_count(rows) + np.bitwise_count(cols)
