"""The three slots of the tray."""

from functools import lru_cache
from typing import NamedTuple

from engine.blocks import Game, Piece
from ui.blocks.pictures import piece_markup, piece_name
from ui.language import Translator
from ui.shell.state import View, write_props
from ui.shell.widgets import named


class SlotContent(NamedTuple):
    """What is in a slot, and whether it has nowhere to go."""

    piece: Piece | None
    dead: bool

    @classmethod
    def of(cls, game: Game, slot: int) -> 'SlotContent':
        piece = game.tray[slot]
        return cls(piece, piece is not None and not game.geometry.fits(game.board, piece.shape) and not game.won)


class Slot(View[SlotContent]):
    """One piece of the tray."""

    def __init__(self, number: int, *, playable: bool = True) -> None:
        super().__init__('button' if playable else 'div')
        self._number = number
        self.props['data-slot'] = number
        self.props.set_optional('role', None if playable else 'img')

    def draw(self, shown: SlotContent) -> None:
        write_props(self, _slot_props(self.t, self._number, shown), without=['data-shape', 'data-dead'])


@lru_cache(maxsize=4096)  # so that pages share these strings, and a move makes none
def _slot_props(t: Translator, slot: int, content: SlotContent) -> dict[str, object]:
    props: dict[str, object] = {'aria-label': slot_name(t, slot + 1, content), 'innerHTML': ''}
    if piece := content.piece:
        props |= {'innerHTML': piece_markup(piece.shape, piece.colour, piece.gems), 'data-shape': piece.shape_id}
    return props | {'data-dead': True} if content.dead else props


def slot_name(t: Translator, number: int, content: SlotContent) -> str:
    if content.piece is None:
        return t('Piece {number}: empty', number=number)
    name = piece_name(t, content.piece)
    if content.dead:
        return t('Piece {number}: {piece}. It does not fit.', number=number, piece=name)
    return t('Piece {number}: {piece}', number=number, piece=name)


class Dealt(NamedTuple):
    """What a tray shows of a game. A binding compares it several times a move, and comparing games is slow."""

    slots: tuple[SlotContent, ...]
    deal: tuple[str, int]

    @classmethod
    def of(cls, game: Game) -> 'Dealt':
        return cls(tuple([SlotContent.of(game, slot) for slot in range(len(game.tray))]), (game.seed, game.draws))


class Tray(View[Dealt]):
    """Three slots to play from, all at the largest scale that suits the pieces dealt."""

    def __init__(self) -> None:
        super().__init__()
        self._deal: tuple[str, int] | None = None
        self._size = (0, 0)
        with named(self.classes('tray').props('role=group'), self.t('Pieces')):
            self.pieces = [Slot(number) for number in range(3)]

    def draw(self, shown: Dealt) -> None:
        for slot, content in zip(self.pieces, shown.slots, strict=True):
            slot.shown = content
        shapes = [content.piece.shape for content in shown.slots if content.piece]
        high, wide = (
            max((shape.height for shape in shapes), default=1),
            max((shape.width for shape in shapes), default=1),
        )
        if self._deal == shown.deal:  # the rest keep their size when a piece is played
            high, wide = max(high, self._size[0]), max(wide, self._size[1])
        self._deal = shown.deal
        if self._size != (high, wide):
            self._size = (high, wide)
            self.style.update({'--high': str(high), '--wide': str(wide)})
