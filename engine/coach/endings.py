"""Every board that a tray can end on: all orders and all places, with the clears in between.

Only boards are tracked here, in arrays of 64-bit words. Points depend on the order and the chain, so they are left
until a board is chosen, and then every route to it is scored. That is why dropping a duplicate loses nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.blocks import Bitboard, Shape
from engine.coach.arrays import ZERO, Boards, Counts, Indices, distinct, full_lines
from engine.coach.openings import Route, first_moves, masks_of, placements_of, second_moves

# What two placements do together. Three can be played with no clear before the last if their pairs add up to under 3.
QUIET, CLEARING, OVERLAPPING = 0, 1, 3


class Batch(NamedTuple):
    """Some boards as the last piece lands, and how they were reached. That is worked out only when asked."""

    boards: Boards
    routes: Callable[[int], list[Route]]
    """From an index among the boards to the placements that led there."""
    earlier_clears: Callable[[], Counts]
    """For each board, `Endings.clears` without the last move."""


class Endings:
    """The boards left once as many pieces as can be, `placed`, are down. A board may appear more than once."""

    def __init__(self, placed: int, batches: list[Batch]) -> None:
        self.placed = placed
        self.boards = np.concatenate([batch.boards for batch in batches])
        self._emptied_last = full_lines(self.boards)
        self.boards ^= self._emptied_last
        self._batches = batches

    def clears(self) -> Counts:
        """For each board, a number in which bit `n` is set if move `n` of some route to it clears a line."""
        earlier = np.concatenate([batch.earlier_clears() for batch in self._batches])
        return earlier | _bit_if_any(self._emptied_last, self.placed - 1)

    def routes(self, ends: Sequence[Bitboard] | None = None) -> Iterator[Route]:
        """Every route to one of these boards, or to any."""
        if ends is None:
            indices = list(range(len(self.boards)))
        else:
            indices = [index for end in ends for index in (self.boards == end).nonzero()[0].tolist()]
        for index in indices:
            for batch in self._batches:
                if index < len(batch.boards):
                    yield from batch.routes(index)
                    break
                index -= len(batch.boards)


def endings(board: Bitboard, shapes: Sequence[Shape]) -> Endings:
    """Where one to three pieces can take a board."""
    tree = _MoveTree(board, shapes)
    if not len(tree.second.boards):
        return Endings(min(len(tree.first.boards), 1), [tree.after_one_move()])
    if len(shapes) == 3:
        clearing = tree.clearing_pairs()
        batches = [tree.without_early_clear(clearing), *tree.after_early_clear(clearing)]
        if any(len(batch.boards) for batch in batches):
            return Endings(3, batches)
    return Endings(2, [tree.after_two_moves()])


class _MoveTree:
    """The first two moves of a tray, and the ways to stop there or go on. A pair is the index of a second move."""

    def __init__(self, board: Bitboard, shapes: Sequence[Shape]) -> None:
        self.start = np.array(board, dtype=np.uint64)
        self.shapes = shapes
        self.tray = placements_of(shapes)
        self.first = first_moves(self.start, self.tray)
        self.second = second_moves(self.first, self.tray)

    def after_one_move(self) -> Batch:
        first = self.first
        return Batch(
            boards=first.boards | first.emptied,
            routes=lambda move: [self.tray.route(first.placements[move])],
            earlier_clears=lambda: np.zeros(len(first.boards), np.uint8),
        )

    def after_two_moves(self) -> Batch:
        return Batch(
            boards=self.second.boards | self.second.emptied,
            routes=lambda pair: [self._route(pair)],
            earlier_clears=lambda: _bit_if_any(self.first.emptied, 0).take(self.second.parents),
        )

    def clearing_pairs(self) -> Indices:
        """The pairs in which either move clears something."""
        emptied: Boards = self.first.emptied.take(self.second.parents) | self.second.emptied
        return emptied.nonzero()[0]

    def without_early_clear(self, clearing: Indices) -> Batch:
        """The plans whose first two moves clear nothing. Order cannot change their board, so each is made once."""
        together = self._together(clearing)
        _, b_starts, c_starts = self.first.pieces.searchsorted((0, 1, 2)).tolist()
        spans = slice(b_starts), slice(b_starts, c_starts), slice(c_starts, None)
        ab, ac, bc = (self._between(together, spans, one, other) for one, other in ((0, 1), (0, 2), (1, 2)))
        a, b = (ab < OVERLAPPING).nonzero()
        total = ac.take(a, axis=0)
        total += bc.take(b, axis=0)
        total += ab[a, b, None]
        found = (total < OVERLAPPING).ravel().nonzero()[0]
        masks = self.first.masks
        a_masks, b_masks, c_masks = masks[spans[0]].take(a), masks[spans[1]].take(b), masks[spans[2]]

        def routes(index: int) -> list[Route]:
            pair, c = divmod(found.item(index), len(c_masks))
            return [((0, a_masks.item(pair)), (1, b_masks.item(pair)), (2, c_masks.item(c)))]

        boards = ((self.start | a_masks | b_masks)[:, None] | c_masks).take(found)
        return Batch(boards, routes, earlier_clears=lambda: np.zeros(len(boards), np.uint8))

    def _together(self, clearing: Indices) -> Counts:
        """What each first move does together with each other one: `QUIET`, `CLEARING` or `OVERLAPPING`."""
        second = self.second
        together = (~second.fits).view(np.uint8) * np.uint8(OVERLAPPING)
        if len(clearing):
            # After a clear a piece may land where the first one stood, which only `after_early_clear` may allow.
            overlap = self.first.masks.take(second.parents.take(clearing))
            overlap &= self.tray.masks.take(second.placements.take(clearing))
            together.put(second.in_fits.take(clearing), np.where(overlap, OVERLAPPING, CLEARING))
        return together.take(self.first.placements, axis=1)

    def _between(self, together: Counts, spans: Sequence[slice], one: int, other: int) -> Counts:
        block = together[spans[one], spans[other]]
        if self.shapes[one].id == self.shapes[other].id:  # twins that swap places make the same board
            block[self.first.masks[spans[one], None] > self.first.masks[spans[other]]] = OVERLAPPING
        return block

    def after_early_clear(self, clearing: Indices) -> Iterator[Batch]:
        """The plans whose first or second move clears something, a batch for each piece that can come last."""
        if len(clearing):
            used = self.first.pieces.take(self.second.parents.take(clearing))
            used += self.tray.pieces.take(self.second.placements.take(clearing))
            for last in range(3):
                if len(pairs := clearing[used == 3 - last]):  # the three indices add up to 3
                    yield self._finish(pairs, last)

    def _finish(self, pairs: Indices, last: int) -> Batch:
        masks = masks_of(self.shapes[last])
        reached = self.second.boards.take(pairs)
        parents = distinct(reached)
        found = (parents[:, None] & masks == ZERO).ravel().nonzero()[0]

        def routes(index: int) -> list[Route]:
            parent, place = divmod(found.item(index), len(masks))
            return [(*self._route(n), (last, masks.item(place))) for n in pairs[reached == parents[parent]].tolist()]

        def earlier_clears() -> Counts:
            by_pair = _bit_if_any(self.first.emptied.take(self.second.parents.take(pairs)), 0)
            by_pair |= _bit_if_any(self.second.emptied.take(pairs), 1)
            by_parent = np.zeros(len(parents), np.uint8)
            np.bitwise_or.at(by_parent, parents.searchsorted(reached), by_pair)
            by_board: Counts = by_parent.take(found // len(masks))
            return by_board

        return Batch((parents[:, None] | masks).take(found), routes, earlier_clears)

    def _route(self, pair: int) -> Route:
        return self.tray.route(self.first.placements[self.second.parents[pair]], self.second.placements[pair])


def _bit_if_any(emptied: Boards, bit: int) -> Counts:
    flags: Counts = (emptied != ZERO).view(np.uint8) * np.uint8(1 << bit)
    return flags
