"""The grid and the blocks around it. Python works out the camera in cells, and CSS turns cells into pixels."""

from functools import cache

from nicegui import ui

from engine.words import LayoutName, Level, best_layout, frame
from ui.play.grid import Grid
from ui.play.piece import Square, where
from ui.shell.view import View
from ui.shell.widgets import drawing
from ui.words.pictures import block_markup, block_name

Places = tuple[Square | None, ...]


class LetterGrid(Grid[Places]):
    def __init__(self, level: Level) -> None:
        super().__init__(level.rows, level.cols, 'Grid')
        self._level = level
        self._letters: dict[Square, tuple[int, str]] = {}

    def draw(self, shown: Places) -> None:
        letters = {
            square: (colour, letter.upper())
            for block, colour, place in zip(self._level.shapes, self._level.colours, shown, strict=True)
            if place
            for square, letter in block.at(*place).items()
        }
        for square, _ in letters.items() ^ self._letters.items():
            self.fill(square, *letters.get(square, (None, '')))
        self._letters = letters


class BlockView(View[Square | None]):
    def __init__(self, level: Level, number: int) -> None:
        super().__init__('button')
        self._name = f'Block {number + 1}: {block_name(level.shapes[number])}'
        self._seats = level.seats('portrait')[number], level.seats('landscape')[number]
        self.props['data-slot'] = number
        with self:
            drawing(block_markup(level.shapes[number], level.colours[number]), tag='span')

    def draw(self, shown: Square | None) -> None:
        (row, col), (row_turned, col_turned) = (shown, shown) if shown else self._seats
        self.style(replace=f'--y:{row:g};--x:{col:g};--y-turned:{row_turned:g};--x-turned:{col_turned:g}')
        self.props['aria-label'] = f'{self._name}; {f"at {where(shown)}" if shown else "loose"}'
        self.props.set_bool('data-placed', shown is not None)


def aim_camera(level: Level) -> None:
    """Style rules that pick the layout and frame it for any size of stage, so turning the screen needs no message."""
    ui.add_head_html(_camera_style(level))


@cache
def _camera_style(level: Level) -> str:
    narrow, wide = 0.01, 100.0
    first, last = best_layout(level, narrow, 1), best_layout(level, wide, 1)
    for _ in range(30):  # the better layout changes once at most as the stage widens, so bisect for where
        middle = (narrow + wide) / 2
        narrow, wide = (middle, wide) if best_layout(level, middle, 1) == first else (narrow, middle)
    alone = f'--top:-1;--left:-1;--span-y:{level.rows + 2};--span-x:{level.cols + 2}'  # no seat needs room any more
    return f"""<style>
        {_framing(level, first)}
        @container (aspect-ratio > {wide:.5f}) {{ {_framing(level, last)} }}
        [data-solved] .scene {{ {alone} }}
    </style>"""


def _framing(level: Level, layout: LayoutName) -> str:
    view = frame(level, layout)
    span = f'--top:{view.top:g};--left:{view.left:g};--span-y:{view.height:g};--span-x:{view.width:g}'
    return f'.scene {{ {span};--turned:{int(layout == "landscape")} }}'
