"""Drawing a level's pieces from the arcade mix, and changing them a little at a time."""

from engine.blocks import COMMON_SHAPES, RULE_SETS, Shape
from engine.blocks.deal import TRAY_SIZE
from engine.blocks.goal import GEM
from engine.journey.level import CHAPTER_LENGTH
from engine.journey.making.designs import Design
from engine.journey.making.players import Dice

Pieces = tuple[str, ...]
"""Drawings, in the order of the deal."""

MOST_PIECES = 42


def bulk(drawing: str) -> int:
    """How hard a piece is to place: its squares, and the area of its box."""
    box = drawing.replace('/', '')
    return 2 * len(box) - box.count('.')


def in_trays(pieces: Pieces) -> tuple[tuple[str, str, str], ...]:
    return tuple(zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True))


class Dealer:
    """Deals for one design. The trays that the design fixes come first, and never change."""

    def __init__(self, design: Design, dice: Dice) -> None:
        self._design, self._dice = design, dice
        self._fixed = tuple(piece for tray in design.trays for piece in tray)
        self._early = design.number <= CHAPTER_LENGTH or design.teaches is not None
        names = [name for name in RULE_SETS['arcade'].weighted_shapes if not (self._early and 'diag' in name)]
        self._shapes = [COMMON_SHAPES[name] for name in names]

    def deal(self, gentle: float) -> Pieces:
        """`gentle` is the share of the pieces that are the handier of two draws."""
        count = MOST_PIECES - len(self._fixed)
        return self._fixed + tuple(self._piece(-(self._dice.below(100) < 100 * gentle)) for _ in range(count))

    def eased(self, pieces: Pieces, tray: int) -> Pieces:
        """With the bulkiest piece of this tray drawn again, gently."""
        places = range(tray * TRAY_SIZE, (tray + 1) * TRAY_SIZE)
        return self._with(pieces, max(places, key=lambda place: bulk(pieces[place])), -1)

    def varied(self, pieces: Pieces, before: int, lean: int) -> Pieces:
        """With two of the first pieces drawn again: handier if `lean` is -1, and bulkier if it is 1."""
        for _ in range(2):
            pieces = self._with(pieces, self._dice.below(before), lean)
        return pieces

    def _with(self, pieces: Pieces, place: int, lean: int) -> Pieces:
        if place < len(self._fixed):
            place = len(self._fixed) + self._dice.below(TRAY_SIZE)
        return (*pieces[:place], self._piece(lean), *pieces[place + 1 :])

    def _piece(self, lean: int) -> str:
        drawn = [self._shapes[self._dice.below(len(self._shapes))] for _ in range(2)]
        return self._with_gems(max(drawn, key=lambda shape: lean * bulk(shape.drawing)))

    def _with_gems(self, shape: Shape) -> str:
        marks = list(shape.drawing)
        if self._design.gem_pieces:
            for _ in range((0, 0, 1, 1, 1 + (len(shape.cells) >= 4))[self._dice.below(5)]):
                plain = [place for place, mark in enumerate(marks) if mark == '#']
                marks[plain[self._dice.below(len(plain))]] = GEM
        return ''.join(marks)
