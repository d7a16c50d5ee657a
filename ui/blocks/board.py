"""The 8×8 board, bound to a game's colours."""

from nicegui import ui

from engine.blocks import Move, Piece, Turn
from engine.blocks.board import squares_of
from engine.blocks.game import EMPTY
from ui.blocks.pictures import colour_of
from ui.language import translator_of
from ui.play.grid import Grid
from ui.play.piece import Square
from ui.shell.widgets import replay_animation

SIZE = 8


class Board(Grid[str]):
    """The 8×8 grid. Bind it to a game’s colours."""

    def __init__(self) -> None:
        t = translator_of(ui.context.client)
        super().__init__(SIZE, SIZE, t('Board'))
        self._colours = EMPTY * SIZE**2

    def draw(self, shown: str) -> None:
        before, self._colours = self._colours, shown
        for index, (old, new) in enumerate(zip(before, shown, strict=True)):
            if old != new:
                square = divmod(index, SIZE)
                self.fill(square, colour_of(new))
                if 'data-gone' in self.squares[square].props:
                    del self.squares[square].props['data-gone'], self.squares[square].style['--far']

    def sweep(self, turn: Turn, piece: Piece, move: Move) -> None:
        """After the board is drawn: burst the emptied tiles of a move that the script has not shown landing."""
        row, col = move.row + piece.shape.handle[0], move.col + piece.shape.handle[1]
        for index in squares_of(turn.emptied):
            at = divmod(index, SIZE)
            square = self.squares[at]
            if 'data-gone' in square.props:  # filled and emptied in one move, twice running
                replay_animation(square)
            square.props['data-gone'] = piece.colour
            square.style['--far'] = str(max(abs(at[0] - row), abs(at[1] - col)))


def covered(piece: Piece, corner: Square) -> list[Square]:
    return [(corner[0] + row, corner[1] + col) for row, col in piece.shape.cells]
