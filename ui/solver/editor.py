"""A board to paint on, by pointer or keyboard. Painting is not play, so it can afford the trip to Python."""

from collections.abc import Callable

from nicegui.events import GenericEventArguments

from ui.blocks.board import SIZE, Board
from ui.play.hand import ARROWS, Hand
from ui.play.piece import Square
from ui.shell import browser
from ui.shell.frame import Frame


class BoardEditor(Board):
    """A board whose squares are filled and emptied by hand."""

    def __init__(self, frame: Frame, paint: Callable[[list[Square], bool], None]) -> None:
        """`paint` is given some squares, and whether to fill or to empty them."""
        super().__init__()
        self._frame = frame
        self._paint = paint
        self._hand = Hand((0, 0))
        self._filling = True
        self.classes('editor')
        self.on('pointerdown', self._begin, js_handler=browser.SQUARE_PRESSED)
        self.on('pointermove', self._stroke, js_handler=browser.SQUARE_PRESSED, throttle=0.04)
        self.on('keydown.up.down.left.right.space.enter.prevent', self._press, args=['key'])

    def _square(self, event: GenericEventArguments) -> Square | None:
        return next((at for at, square in self.squares.items() if square.props['data-square'] == event.args), None)

    def _flip(self, square: Square) -> None:
        self._filling = 'data-filled' not in self.squares[square].props
        self._paint([square], self._filling)

    def _begin(self, event: GenericEventArguments) -> None:
        if square := self._square(event):
            self._hand = Hand(square)
            self.mark_squares('hint')
            self._flip(square)

    def _stroke(self, event: GenericEventArguments) -> None:
        if (square := self._square(event)) and square != self._hand.cursor:
            # A quick stroke skips squares between one message and the next.
            (row, col), down, right = square, self._hand.cursor[0] - square[0], self._hand.cursor[1] - square[1]
            count = max(abs(down), abs(right))
            between = [(row + round(down * n / count), col + round(right * n / count)) for n in range(count)]
            self._hand = Hand(square)
            self._paint(between, self._filling)

    def _press(self, event: GenericEventArguments) -> None:
        key = str(event.args.get('key')) if isinstance(event.args, dict) else ''
        if key in ARROWS:
            self._hand = self._hand.stepped(ARROWS[key], None, (SIZE, SIZE))
        elif key in {' ', 'Enter'}:
            self._flip(self._hand.cursor)
        self.mark_squares('hint', [self._hand.cursor])
        self._frame.announce(self.describe(self._hand.cursor))
