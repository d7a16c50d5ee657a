"""Placing by tap or keyboard, as pure functions: each takes the hand and an input, and says what follows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.blocks.goal import Hit
from ui.language import Translator
from ui.play.piece import Clear, Pieces, PlayablePiece, Square, where

ARROWS = {'ArrowUp': (-1, 0), 'ArrowDown': (1, 0), 'ArrowLeft': (0, -1), 'ArrowRight': (0, 1)}
DIGITS = set('123456789')


class MarkedMove(NamedTuple):
    """A move that is pointed out on the grid."""

    kind: Literal['hint', 'only']
    slot: int
    place: Square


@dataclass(frozen=True)
class Hand:
    """Which piece is selected, and where it is aimed."""

    cursor: Square
    """The square under the selected piece's handle. It stays between moves, so the keyboard keeps its place."""
    slot: int | None = None
    aiming: bool = False
    """Whether the cursor is shown. A finger or a mouse needs none."""
    marked: MarkedMove | None = None
    """It lasts as long as the position, whatever is selected meanwhile."""

    @property
    def hint(self) -> MarkedMove | None:
        """The marked move, unless another piece is selected. A tap on any square of it plays it."""
        return self.marked if self.marked and self.slot in {None, self.marked.slot} else None

    def emptied(self) -> 'Hand':
        return self.holding(None)

    def holding(self, slot: int | None) -> 'Hand':
        return Hand(self.cursor, slot, marked=self.marked)

    def piece(self, pieces: Pieces) -> PlayablePiece | None:
        return pieces[self.slot] if self.slot is not None and self.slot < len(pieces) else None

    def place(self, piece: PlayablePiece) -> Square:
        """The square under the top left corner of the piece's box."""
        return self.cursor[0] - piece.handle[0], self.cursor[1] - piece.handle[1]

    def aimed_at(self, slot: int, piece: PlayablePiece, place: Square) -> 'Hand':
        cursor = (place[0] + piece.handle[0], place[1] + piece.handle[1])
        return Hand(cursor, slot, aiming=True, marked=self.marked)

    def stepped(self, step: Square, piece: PlayablePiece | None, grid: Square) -> 'Hand':
        """Move the cursor, keeping the whole piece over a grid of this size."""
        handle, size = (piece.handle, piece.size) if piece else ((0, 0), (1, 1))
        row, col = (
            max(handle[axis], min(self.cursor[axis] + step[axis], grid[axis] - size[axis] + handle[axis]))
            for axis in (0, 1)
        )
        return replace(self, cursor=(row, col), aiming=True)


class Effect(NamedTuple):
    """What an input leads to."""

    hand: Hand
    speech: str = ''
    """For a screen reader."""
    drop: tuple[int, Square | None] | None = None
    """A slot, and the place to play it; or no place, to send a word block back to its seat."""


def tap_slot(t: Translator, hand: Hand, slot: int, pieces: Pieces) -> Effect:
    """Select a piece, or put the selected one down."""
    selected = hand.holding(slot)
    piece = selected.piece(pieces)
    if piece is None:
        return Effect(hand)
    if hand.slot == slot:
        # Translators: For a screen reader. The piece is no longer selected, and was not placed.
        return Effect(hand.emptied(), t('Put back: {piece}.', piece=piece.name))
    return Effect(selected, t('Selected: {piece}.', piece=piece.name))


def tap_square(hand: Hand, square: Square, pieces: Pieces) -> Effect:
    """Play the selected piece with its handle on a square. If that is refused, the red ghost stays in view."""
    if (hint := hand.hint) and (hinted := pieces[hint.slot]) and square in hinted.squares_at(hint.place):
        return Effect(hand.aimed_at(hint.slot, hinted, hint.place), drop=(hint.slot, hint.place))
    piece = hand.piece(pieces)
    if piece is None or hand.slot is None:
        return Effect(hand)
    aimed = replace(hand, cursor=square, aiming=True)
    return Effect(aimed, drop=(hand.slot, aimed.place(piece)))


def pick_by_key(t: Translator, hand: Hand, slot: int, pieces: Pieces, grid: Square) -> Effect:
    """Select a piece, and aim it where it lies, or else at the nearest place where it fits."""
    piece = Hand(hand.cursor, slot).piece(pieces)
    if piece is None:
        return Effect(hand)
    row, col = hand.place(piece)
    nearest = min(piece.places, key=lambda at: (at[0] - row) ** 2 + (at[1] - col) ** 2, default=(row, col))
    aimed = hand.aimed_at(slot, piece, piece.placed or nearest).stepped((0, 0), piece, grid)
    return Effect(aimed, t.sentences(t('Selected: {piece}.', piece=piece.name), _fit(t, aimed, piece)))


def press(t: Translator, hand: Hand, key: str, pieces: Pieces, grid: Square) -> Effect:
    piece = hand.piece(pieces)
    if key in ARROWS:
        moved = hand.stepped(ARROWS[key], piece, grid)
        return Effect(moved, _fit(t, moved, piece) if piece else '')
    if key in DIGITS:
        return pick_by_key(t, hand, int(key) - 1, pieces, grid)
    if key == 'n':
        loose = [slot for slot, other in enumerate(pieces) if other and not other.placed]
        later = [slot for slot in loose if hand.slot is not None and slot > hand.slot]
        return pick_by_key(t, hand, (later or loose)[0], pieces, grid) if loose else Effect(hand)
    if key == 'Escape':
        return Effect(hand.emptied(), t('Nothing is selected.'))
    if piece is None or hand.slot is None:
        return Effect(hand)
    if key in {'Enter', ' '}:
        if hand.aiming:
            return Effect(hand, drop=(hand.slot, hand.place(piece)))
        return pick_by_key(t, hand, hand.slot, pieces, grid)  # selected by tap: show where it would go first
    if key in {'Backspace', 'Delete'} and piece.placed:
        return Effect(hand, drop=(hand.slot, None))
    return Effect(hand)


def _fit(t: Translator, hand: Hand, piece: PlayablePiece) -> str:
    place, square = hand.place(piece), where(t, hand.cursor)
    if place not in piece.places:
        return t('{square}: does not fit.', square=square)
    clear = piece.clears.get(place)
    if clear and clear.lines:
        fits = t.plural(
            '{square}: fits, and clears {count} line.',
            '{square}: fits, and clears {count} lines.',
            clear.lines,
            square=square,
        )
    else:
        fits = t('{square}: fits.', square=square)
    return t.sentences(fits, *_would_also(t, clear)) if clear else fits


def _would_also(t: Translator, clear: Clear) -> Iterator[str]:
    if clear.boxes:
        yield t.plural('It clears {count} box.', 'It clears {count} boxes.', clear.boxes)
    if clear.hit:
        yield from _would_hit(t, clear.hit)


def _would_hit(t: Translator, hit: Hit) -> Iterator[str]:
    if gems := hit.gems.bit_count():
        # Translators: For a screen reader. These three say what the selected piece would do where it is aimed.
        yield t.plural('It collects {count} gem.', 'It collects {count} gems.', gems)
    if cracked := hit.cracked.bit_count():
        yield t.plural('It cracks {count} ice block.', 'It cracks {count} ice blocks.', cracked)
    if melted := hit.melted.bit_count():
        yield t.plural('It breaks {count} ice block.', 'It breaks {count} ice blocks.', melted)
