"""Seating every block within given margins, by guided local search.

Blocks may overlap on the way. One that does moves to its cheapest seat, and a spot that stays contested grows dearer,
until some block would rather disturb its neighbours than stay. Balance and Four sides are priced in the same way.
A seat that breaks Scramble is never on offer.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from engine.pipeline.margins import Margins
from engine.pipeline.seats import Ints, MarginSpots, SeatOption, Seats
from engine.words.block import Block, Square
from engine.words.clean import offences
from engine.words.seating import Point, joins

FORBIDDEN = 10**9
PRICE = 40  # of an overlapping cell, at first
PRICE_RISE = 24
JITTER = 16


class Packer:
    """One search. `chosen` holds the index of each seated block's seat."""

    def __init__(self, area: MarginSpots, shapes: Sequence[Block], homes: Sequence[Square], random: Random) -> None:
        self.shapes, self.random, self.joins = shapes, random, joins(shapes, homes)
        self.seats = [Seats(area, shape) for shape in shapes]
        self.largest = max(len(shape.cells) for shape in shapes)
        self.chosen: dict[int, int] = {}
        self.unclean: list[list[int]] = [[] for _ in shapes]
        self.cover = np.zeros(area.size, np.int64)
        self.prices = np.full(area.size, PRICE, np.int64)
        self.sides = np.zeros(len(Margins._fields), np.int64)
        self.balance_price = PRICE_RISE
        self.jitter = np.array([int(random.random() * JITTER) for _ in range(2 * area.size)])

    def pack(self, moves: int) -> list[Point] | None:
        """A seat for each block, or None if that many moves do not find them."""
        if not all(seats.all for seats in self.seats):
            return None
        blocks = list(range(len(self.shapes)))
        to_move = sorted(blocks, key=lambda block: len(self.seats[block].all))
        while moves > 0:
            moves -= len(to_move)
            if not all(self._move(block) for block in to_move):
                return None
            spots = [self.seats[block].spots[:, self.chosen[block]] for block in blocks]
            covered = np.concatenate(spots)
            contested = self.cover.take(covered) > 1
            self.prices[covered[contested]] += PRICE_RISE
            owners = np.repeat(blocks, [len(own) for own in spots])
            to_move = sorted(set(owners[contested].tolist()))
            if not self._is_balanced():
                self.balance_price += PRICE_RISE // 4
                to_move.append(self.random.choice(blocks))
            elif not to_move and not (to_move := self._forbid_offender()):
                self._slide_in()
                return [self._seat(block).point for block in blocks]
            self.random.shuffle(to_move)
        return None

    def _move(self, block: int) -> bool:
        """Give a block its cheapest seat. False if all are forbidden."""
        seats = self.seats[block]
        self._lift(block)
        above, below, left, right = sides = self.sides.tolist()
        imbalance = np.abs(seats.left_less_right + (left - right))
        if abs(above - below) + len(self.shapes[block].cells) > self.largest:
            imbalance += np.maximum(np.abs(seats.above_less_below + (above - below)) - self.largest, 0)
        for side, cells in enumerate(sides):
            if not cells:
                imbalance += self.largest * (seats.sides[side] == 0)
        start = int(self.random.random() * len(self.cover))
        costs: Ints = (self.cover * self.prices).take(seats.spots).sum(axis=0)
        costs += imbalance * self.balance_price + self.jitter[start : start + len(costs)]
        if forbidden := self._joined(block) + self.unclean[block]:
            costs[forbidden] = FORBIDDEN
        best = int(costs.argmin())
        self._put(block, best)
        return bool(costs[best] < FORBIDDEN)

    def _joined(self, block: int) -> list[int]:
        """The seats that Scramble forbids. A push is under half a cell, so only the very same square is too near."""
        index, found = self.seats[block].index, []
        for other, (down, across) in self.joins[block]:
            if other in self.chosen:
                row, col, _ = self._seat(other)
                found += [index.get(SeatOption(row + down, col + across, sideways)) for sideways in (False, True)]
        return [seat for seat in found if seat is not None]

    def _is_balanced(self) -> bool:
        above, below, left, right = self.sides.tolist()
        return bool(above and below and left and left == right and abs(above - below) <= self.largest)

    def _offences(self, without: int | None = None) -> int:
        seated = [self.shapes[block].at(*self._seat(block)[:2]) for block in self.chosen if block != without]
        return offences({square: letter for letters in seated for square, letter in letters.items()})

    def _forbid_offender(self) -> list[int]:
        """If touching blocks spell something foul, forbid one of them its seat, and return it."""
        if not (count := self._offences()):
            return []
        block = self.random.choice([block for block in self.chosen if self._offences(without=block) < count])
        self.unclean[block].append(self.chosen[block])
        return [block]

    def _slide_in(self) -> None:
        """Close the gaps: no block is left that could step towards the grid."""
        while any([self._step_in(block) for block in range(len(self.shapes))]):  # noqa: C419 (each takes its turn)
            pass

    def _step_in(self, block: int) -> bool:
        seats, old = self.seats[block], self.chosen[block]
        row, col, sideways = seats.all[old]
        steps = [(0, -1 if col > 0 else 1), (-1 if row > 0 else 1, 0)]
        if seats.sides[:, old].any():  # only off a corner is a block free on both axes
            del steps[sideways]
        for down, across in steps:
            new = seats.index.get(SeatOption(row + down, col + across, sideways))
            if new is None or (seats.sides[:, new] != seats.sides[:, old]).any():
                continue
            self._lift(block)
            if not self.cover.take(seats.spots[:, new]).any() and new not in self._joined(block):
                self._put(block, new)
                if not self._offences():
                    return True
                self._lift(block)
            self._put(block, old)
        return False

    def _seat(self, block: int) -> SeatOption:
        return self.seats[block].all[self.chosen[block]]

    def _put(self, block: int, index: int) -> None:
        self.chosen[block] = index
        self.cover[self.seats[block].blocked_spots(index)] += 1
        self.sides += self.seats[block].sides[:, index]

    def _lift(self, block: int) -> None:
        if (index := self.chosen.pop(block, None)) is not None:
            self.cover[self.seats[block].blocked_spots(index)] -= 1
            self.sides -= self.seats[block].sides[:, index]
