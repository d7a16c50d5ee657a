"""A grid to paint on, by pointer or keyboard. Painting is not play, so it can afford the trip to Python."""

from collections.abc import Callable
from typing import NamedTuple

from nicegui.events import GenericEventArguments

from engine.blocks.game import EMPTY
from ui.blocks.pictures import colour_of
from ui.play.grid import Grid
from ui.play.hand import ARROWS, Hand
from ui.play.piece import Square
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.widgets import set_flag

MAX_POINTERS = 10


class Canvas(NamedTuple):
    """What an editor shows."""

    colours: str
    doubtful: frozenset[Square] = frozenset()
    ghost: frozenset[Square] = frozenset()
    """Where the plan puts a piece."""
    ghost_colour: int | None = None
    clears: frozenset[Square] = frozenset()


class Stroke(NamedTuple):
    """What one finger is doing."""

    last: Square
    fills: bool


class Editor(Grid[Canvas]):
    """Squares that are filled and emptied by hand."""

    def __init__(
        self,
        frame: PageFrame,
        size: int,
        name: str,
        flip: Callable[[Square], bool | None],
        paint: Callable[[list[Square], bool], None],
        box_side: int | None = None,
    ) -> None:
        """`flip` begins a stroke, and says whether it fills, or None to call it off. `paint` is given the rest."""
        super().__init__(size, size, name, box_side)
        self._frame = frame
        self._flip = flip
        self._paint = paint
        self._canvas = Canvas(EMPTY * size**2)
        self._hand = Hand((0, 0))
        self._strokes: dict[str, Stroke] = {}  # by pointer, so that two thumbs are two strokes
        self.classes('editor')
        self.on('pointerdown', self._begin, js_handler=browser.REPORT_SQUARE)
        self.on('pointerover', self._continue, js_handler=browser.REPORT_SQUARE)
        self.on('pointerleave', self._end, js_handler=browser.REPORT_SQUARE)
        self.on('touchmove', js_handler=browser.STOP_FLING)
        self.on('keydown.up.down.left.right.space.enter.prevent', self._press, args=['key'])

    def draw(self, shown: Canvas) -> None:
        before, self._canvas = self._canvas, shown
        if shown.ghost_colour != before.ghost_colour:
            self.props.set_optional('data-held', shown.ghost_colour)
        for (square, element), old, new in zip(self.squares.items(), before.colours, shown.colours, strict=True):
            is_ghost, is_doubtful = square in shown.ghost, square in shown.doubtful
            set_flag(element, 'data-clears', square in shown.clears)
            if (old, square in before.ghost, square in before.doubtful) != (new, is_ghost, is_doubtful):
                self.fill(square, colour_of(new))
                element.props.set_optional('data-ghost', 'legal' if is_ghost else None)
                element.props.set_bool('data-doubtful', is_doubtful)
                label = self.describe(square)
                if is_ghost:
                    # Translators: For a screen reader. {square} is such as "row 3 column 4, empty".
                    element.props['aria-label'] = self.t('{square}. The piece goes here.', square=label)
                elif is_doubtful:
                    element.props['aria-label'] = self.t('{square}. Please check this square.', square=label)

    def _read(self, event: GenericEventArguments) -> tuple[str, Square | None]:
        """The pointer and the square in a message such as `2 0,7`."""
        pointer, _, name = str(event.args).partition(' ')
        return pointer, next((at for at, square in self.squares.items() if square.props['data-square'] == name), None)

    def _begin(self, event: GenericEventArguments) -> None:
        pointer, square = self._read(event)
        self._strokes.pop(pointer, None)
        if square is None:
            return
        self._hand = Hand(square)
        self.mark_squares('cursor')
        if len(self._strokes) >= MAX_POINTERS:  # their ends were lost with a connection
            self._strokes.clear()
        if (fills := self._flip(square)) is not None:
            self._strokes[pointer] = Stroke(square, fills)

    def _continue(self, event: GenericEventArguments) -> None:
        pointer, square = self._read(event)
        stroke = self._strokes.get(pointer)
        if stroke and square and square != stroke.last:
            self._strokes[pointer] = Stroke(square, stroke.fills)
            self._paint(squares_between(stroke.last, square), stroke.fills)

    def _end(self, event: GenericEventArguments) -> None:
        self._strokes.pop(self._read(event)[0], None)

    def _press(self, event: GenericEventArguments) -> None:
        key = str(event.args.get('key')) if isinstance(event.args, dict) else ''
        if key in ARROWS:
            self._hand = self._hand.stepped(ARROWS[key], None, self.size)
        elif key in {' ', 'Enter'}:
            self._flip(self._hand.cursor)
        self.mark_squares('cursor', [self._hand.cursor])
        self._frame.announce(self.describe(self._hand.cursor))


def squares_between(start: Square, end: Square) -> list[Square]:
    """The line after `start`, up to and including `end`. A quick stroke skips squares from one frame to the next."""
    down, right = end[0] - start[0], end[1] - start[1]
    count = max(abs(down), abs(right))
    return [(start[0] + round(down * n / count), start[1] + round(right * n / count)) for n in range(1, count + 1)]
