"""The first two moves of a tray: every way to play one piece, and every way to follow it with another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.blocks import Bitboard, Shape, geometry
from engine.blocks.shapes import SHAPES_CACHED
from engine.coach.arrays import ZERO, Boards, Counts, Indices, full_lines
from engine.coach.planner import SIZE

Route = tuple[tuple[int, Bitboard], ...]
"""Placements in no particular order: for each, the piece's index among the shapes, and the squares it covers."""


@lru_cache(maxsize=SHAPES_CACHED)
def masks_of(shape: Shape) -> Boards:
    return np.array(list(geometry(SIZE).placements(shape).values()), dtype=np.uint64)


@dataclass(slots=True)
class Placements:
    """Every place of every piece in a tray on an empty board, one piece after another."""

    masks: Boards
    pieces: Counts
    """For each mask, the index of its piece."""

    def route(self, *indices: int) -> Route:
        return tuple((self.pieces.item(index), self.masks.item(index)) for index in indices)


@dataclass(slots=True)
class FirstMoves:
    """Every legal first move. Each array has an entry for each move."""

    placements: Indices
    masks: Boards
    pieces: Counts
    emptied: Boards
    boards: Boards
    """The board after the move and its clear."""


@dataclass(slots=True)
class SecondMoves:
    """Every legal second move, after every first. Each array but `fits` has an entry for each such pair."""

    fits: NDArray[np.bool_]
    """A row for each first move and a column for each placement: whether that placement can come second."""
    in_fits: Indices
    """Where the pair is in the flattened `fits`."""
    parents: Indices
    """The first move that it follows."""
    placements: Indices
    emptied: Boards
    boards: Boards


def placements_of(shapes: Sequence[Shape]) -> Placements:
    masks = [masks_of(shape) for shape in shapes]
    pieces = np.arange(len(shapes), dtype=np.uint8).repeat([len(of_one) for of_one in masks])
    return Placements(np.concatenate(masks), pieces)


def first_moves(start: Boards, tray: Placements) -> FirstMoves:
    placements = (tray.masks & start == ZERO).nonzero()[0]
    masks = tray.masks.take(placements)
    boards = masks | start
    emptied = full_lines(boards)
    boards ^= emptied
    return FirstMoves(placements, masks, tray.pieces.take(placements), emptied, boards)


def second_moves(first: FirstMoves, tray: Placements) -> SecondMoves:
    fits = (first.boards[:, None] & tray.masks == ZERO) & (first.pieces[:, None] != tray.pieces)
    in_fits = fits.ravel().nonzero()[0]
    parents = in_fits // len(tray.masks)
    placements = in_fits - parents * len(tray.masks)
    boards = first.boards.take(parents) | tray.masks.take(placements)
    emptied = full_lines(boards)
    boards ^= emptied
    return SecondMoves(fits, in_fits, parents, placements, emptied, boards)
