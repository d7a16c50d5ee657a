"""The first two moves of a tray: every way to play one piece, and every way to follow it with another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.blocks import Bitboard, Shape
from engine.blocks.shapes import SHAPES_CACHED
from engine.coach.arrays import Boards, Counts, Flags, Indices, Packing

Route = tuple[tuple[int, Bitboard], ...]
"""Placements in no particular order: for each, the piece's index among the shapes, and the squares it covers."""


@lru_cache(maxsize=SHAPES_CACHED)
def masks_of(packing: Packing, shape: Shape) -> Boards:
    return packing.pack(list(packing.geometry.placements(shape).values()))


@dataclass(slots=True)
class Placements:
    """Every place of every piece in a tray on an empty board, one piece after another."""

    masks: Boards
    squares: list[Bitboard]
    """The masks as plain numbers."""
    pieces: Counts
    """For each mask, the index of its piece."""
    starts: list[int]
    """For each piece, the index of its first mask."""

    def route(self, *indices: int) -> Route:
        return tuple([(self.pieces.item(index), self.squares[index]) for index in indices])


@dataclass(slots=True)
class FirstMoves:
    """Every legal first move. Each array has an entry for each move."""

    placements: Indices
    masks: Boards
    pieces: Counts
    cleared: Flags
    boards: Boards
    """The board after the move and its clear."""


@dataclass(slots=True)
class SecondMoves:
    """Every legal second move, after every first. Each array but `fits` has an entry for each such pair."""

    fits: Flags
    """A row for each first move and a column for each placement: whether that placement can come second."""
    in_fits: Indices
    """Where the pair is in the flattened `fits`."""
    parents: Indices
    """The first move that it follows."""
    placements: Indices
    cleared: Flags
    boards: Boards


def placements_of(packing: Packing, shapes: Sequence[Shape]) -> Placements:
    masks = [masks_of(packing, shape) for shape in shapes]
    squares: list[Bitboard] = []
    starts = []
    for shape in shapes:
        starts.append(len(squares))
        squares += packing.geometry.placements(shape).values()
    pieces = np.arange(len(shapes), dtype=np.uint8).repeat([of_one.shape[1] for of_one in masks])
    return Placements(np.concatenate(masks, axis=1), squares, pieces, starts)


def first_moves(packing: Packing, start: Boards, tray: Placements) -> FirstMoves:
    placements = packing.is_empty(tray.masks & start).nonzero()[0]
    masks = tray.masks.take(placements, axis=1)
    boards = masks | start
    return FirstMoves(placements, masks, tray.pieces.take(placements), packing.sweep(boards), boards)


def second_moves(packing: Packing, first: FirstMoves, tray: Placements) -> SecondMoves:
    fits = packing.fits(first.boards, tray.masks) & (first.pieces[:, None] != tray.pieces)
    in_fits = fits.ravel().nonzero()[0]
    parents = in_fits // len(tray.pieces)
    placements = in_fits - parents * len(tray.pieces)
    boards = first.boards.take(parents, axis=1) | tray.masks.take(placements, axis=1)
    return SecondMoves(fits, in_fits, parents, placements, packing.sweep(boards), boards)
