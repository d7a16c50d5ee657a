"""Every board that a tray can end on: all orders and all places, with the clears in between.

Only boards are tracked here, in arrays of words. Points depend on the order and the chain, so they are left until a
board is chosen, and then every route to it is scored. That is why dropping a duplicate loses nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.blocks import Bitboard, Shape
from engine.coach.arrays import Boards, Counts, Flags, Indices, Packing, distinct
from engine.coach.openings import Route, first_moves, masks_of, placements_of, second_moves

# What two placements do together. Three can be played with no clear before the last if their pairs add up to under 3.
QUIET, CLEARING, OVERLAPPING = 0, 1, 3


class Batch(NamedTuple):
    """Some end boards, and how they were reached. Each part is worked out only when asked, which saves memory."""

    size: int
    boards: Callable[[], Boards]
    """The boards as the last piece lands."""
    routes: Callable[[int], list[Route]]
    """From an index among the boards to the placements that led there."""
    earlier_clears: Callable[[], Counts]
    """For each board, `Endings.clears` without the last move."""


class Endings:
    """The boards left once as many pieces as can be, `placed`, are down. A board may appear more than once."""

    def __init__(self, packing: Packing, placed: int, batches: list[Batch]) -> None:
        self.packing = packing
        self.placed = placed
        self.boards = np.concatenate([batch.boards() for batch in batches], axis=1)
        self._cleared_last = packing.sweep(self.boards)
        self._batches = batches

    def clears(self) -> Counts:
        """For each board, a number in which bit `n` is set if move `n` of some route to it clears a line."""
        earlier = np.concatenate([batch.earlier_clears() for batch in self._batches])
        return earlier | _as_bit(self._cleared_last, self.placed - 1)

    def indices_of(self, ends: Sequence[Bitboard], among: Indices | None = None) -> list[int]:
        """Every index, or every one of those given, at which one of these boards stands."""
        keys = self.packing.keys(self.boards if among is None else self.boards.take(among, axis=1))
        wanted = self.packing.keys(self.packing.pack(ends))
        found = (wanted[:, None] == keys).any(axis=0).nonzero()[0]
        indices: list[int] = (found if among is None else among.take(found)).tolist()
        return indices

    def routes(self, indices: Sequence[int] | None = None) -> Iterator[Route]:
        """Every route to the boards at these indices, or to any board."""
        for index in range(self.boards.shape[1]) if indices is None else indices:
            for batch in self._batches:
                if index < batch.size:
                    yield from batch.routes(index)
                    break
                index -= batch.size


def endings(packing: Packing, board: Bitboard, shapes: Sequence[Shape]) -> Endings:
    """Where one to three pieces can take a board."""
    tree = _MoveTree(packing, board, shapes)
    if not len(tree.second.parents):
        return Endings(packing, min(len(tree.first.pieces), 1), [tree.after_one_move()])
    if len(shapes) == 3:
        clearing = tree.clearing_pairs()
        batches = [tree.without_early_clear(clearing), *tree.after_early_clear(clearing)]
        if any(batch.size for batch in batches):
            return Endings(packing, 3, batches)
    return Endings(packing, 2, [tree.after_two_moves()])


class _MoveTree:
    """The first two moves of a tray, and the ways to stop there or go on. A pair is the index of a second move."""

    def __init__(self, packing: Packing, board: Bitboard, shapes: Sequence[Shape]) -> None:
        self.packing = packing
        self.start = packing.pack([board])
        self.shapes = shapes
        self.tray = placements_of(packing, shapes)
        self.first = first_moves(packing, self.start, self.tray)
        self.second = second_moves(packing, self.first, self.tray)

    def after_one_move(self) -> Batch:
        first = self.first
        return Batch(
            size=len(first.pieces),
            boards=lambda: self.start | first.masks,
            routes=lambda move: [self.tray.route(first.placements[move])],
            earlier_clears=lambda: np.zeros(len(first.pieces), np.uint8),
        )

    def after_two_moves(self) -> Batch:
        first, second = self.first, self.second
        return Batch(
            size=len(second.parents),
            boards=lambda: first.boards.take(second.parents, axis=1) | self.tray.masks.take(second.placements, axis=1),
            routes=lambda pair: [self._route(pair)],
            earlier_clears=lambda: _as_bit(first.cleared, 0).take(second.parents),
        )

    def clearing_pairs(self) -> Indices:
        """The pairs in which either move clears something."""
        cleared: Flags = self.first.cleared.take(self.second.parents) | self.second.cleared
        return cleared.nonzero()[0]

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
        b = b + b_starts
        masks, placements = self.first.masks, self.first.placements

        def boards() -> Boards:
            after_two = self.start | masks.take(a, axis=1) | masks.take(b, axis=1)
            return _landed(after_two, masks[:, c_starts:], found)

        def routes(index: int) -> list[Route]:
            pair, c = divmod(found.item(index), len(placements) - c_starts)
            return [self.tray.route(*map(placements.item, (a.item(pair), b.item(pair), c_starts + c)))]

        return Batch(len(found), boards, routes, earlier_clears=lambda: np.zeros(len(found), np.uint8))

    def _together(self, clearing: Indices) -> Counts:
        """What each first move does together with each other one: `QUIET`, `CLEARING` or `OVERLAPPING`."""
        second = self.second
        together = (~second.fits).view(np.uint8) * np.uint8(OVERLAPPING)
        if len(clearing):
            # After a clear a piece may land where the first one stood, which only `after_early_clear` may allow.
            overlap = self.first.masks.take(second.parents.take(clearing), axis=1)
            overlap &= self.tray.masks.take(second.placements.take(clearing), axis=1)
            together.put(second.in_fits.take(clearing), np.where(self.packing.is_empty(overlap), CLEARING, OVERLAPPING))
        return together.take(self.first.placements, axis=1)

    def _between(self, together: Counts, spans: Sequence[slice], one: int, other: int) -> Counts:
        block = together[spans[one], spans[other]]
        if self.shapes[one].id == self.shapes[other].id:  # twins that swap places make the same board
            places = self.first.placements[spans[one]]
            block[places[:, None] > places] = OVERLAPPING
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
        masks = masks_of(self.packing, self.shapes[last])
        places = masks.shape[1]
        reached = self.packing.keys(self.second.boards.take(pairs, axis=1))
        once = distinct(reached)
        parents = self.packing.boards_of(once)
        found = self.packing.fits(parents, masks).ravel().nonzero()[0]

        def routes(index: int) -> list[Route]:
            parent, place = divmod(found.item(index), places)
            ending = self.tray.route(self.tray.starts[last] + place)
            return [self._route(pair) + ending for pair in pairs[reached == once[parent]].tolist()]

        def earlier_clears() -> Counts:
            by_pair = _as_bit(self.first.cleared.take(self.second.parents.take(pairs)), 0)
            by_pair |= _as_bit(self.second.cleared.take(pairs), 1)
            by_parent = np.zeros(len(once), np.uint8)
            np.bitwise_or.at(by_parent, once.searchsorted(reached), by_pair)
            by_board: Counts = by_parent.take(found // places)
            return by_board

        return Batch(len(found), lambda: _landed(parents, masks, found), routes, earlier_clears)

    def _route(self, pair: int) -> Route:
        return self.tray.route(
            self.first.placements.item(self.second.parents.item(pair)), self.second.placements.item(pair)
        )


def _landed(boards: Boards, masks: Boards, found: Indices) -> Boards:
    """Some boards with a mask added. `found` counts through every mask on the first board, then on the second."""
    return (boards[:, :, None] | masks[:, None]).reshape(len(boards), -1).take(found, axis=1)


def _as_bit(flags: Flags, bit: int) -> Counts:
    bits: Counts = flags.view(np.uint8) * np.uint8(1 << bit)
    return bits
