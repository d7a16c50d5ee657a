"""The block game's board, bound to a game's colours."""

from nicegui import ui

from engine.blocks import Bitboard, Move, Piece, Turn
from engine.blocks.board import squares_of
from engine.blocks.game import EMPTY
from ui.blocks.pictures import HOLDINGS, colour_of
from ui.language import translator_of
from ui.play.grid import Grid
from ui.play.piece import Square
from ui.shell.state import write_props
from ui.shell.widgets import replay_animation


class Board(Grid[str]):
    """A square grid. Bind it to the colours of a game of that size."""

    def __init__(self, size: int, box_side: int | None = None) -> None:
        t = translator_of(ui.context.client)
        super().__init__(size, size, t('Board'), box_side)
        self._colours = EMPTY * size**2

    def draw(self, shown: str) -> None:
        before, self._colours = self._colours, shown
        for index, (old, new) in enumerate(zip(before, shown, strict=True)):
            if old != new:
                square = divmod(index, self.size[1])
                if holding := HOLDINGS.get(new):
                    self.fill(square, holding.colour, self.t(holding.name))
                    write_props(self.squares[square], {'data-holds': holding.kind})
                else:
                    self.fill(square, colour_of(new))
                    if old in HOLDINGS:
                        write_props(self.squares[square], {}, without=['data-holds'])
                if 'data-gone' in self.squares[square].props:
                    del self.squares[square].props['data-gone'], self.squares[square].style['--far']

    def squares_in(self, mask: Bitboard) -> list[Square]:
        return [divmod(index, self.size[1]) for index in squares_of(mask)]

    def sweep(self, turn: Turn, piece: Piece, move: Move) -> None:
        """Animate a move's emptied squares, where the pointer script has not. Call it after the board is drawn."""
        row, col = move.row + piece.shape.handle[0], move.col + piece.shape.handle[1]
        for at in self.squares_in(turn.emptied):
            square = self.squares[at]
            if 'data-gone' in square.props:  # filled and emptied in one move, twice in a row
                replay_animation(square)
            square.props['data-gone'] = piece.colour
            square.style['--far'] = str(max(abs(at[0] - row), abs(at[1] - col)))


def covered(piece: Piece, corner: Square) -> list[Square]:
    return [(corner[0] + row, corner[1] + col) for row, col in piece.shape.cells]
