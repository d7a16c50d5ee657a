"""The grid and the blocks around it. Python works out the camera in cells, and CSS turns cells into pixels."""

from functools import cache
from typing import NamedTuple, Self

from nicegui import ui

from engine.service.word_game import WordGame
from engine.words import Block, LayoutName, Level, best_layout, frame
from ui.language import ENGLISH
from ui.play.grid import Grid
from ui.play.piece import Playable, PlayablePiece, Square, where
from ui.shell.state import View
from ui.words.pictures import block_markup, block_name, block_outline

Places = tuple[Square | None, ...]


class LetterGrid(Grid[Places]):
    """The squares. The blocks are drawn over them, so these only tell a screen reader what is where."""

    def __init__(self, level: Level) -> None:
        self._starts = {(entry.row, entry.col): '' for entry in level.entries}
        for entry in level.entries:
            self._starts[entry.row, entry.col] += f', starts {entry.length} {entry.direction}'
        super().__init__(level.rows, level.cols, 'Grid')
        self._level = level
        self._letters: dict[Square, tuple[int, str]] = {}

    def fill(self, square: Square, colour: int | None, name: str = 'filled') -> None:
        super().fill(square, colour, name)
        self.squares[square].props['aria-label'] += self._starts.get(square, '')  # what the bars tell the eye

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


class BlockState(NamedTuple):
    """Where a block is, and what a hint has said of it."""

    place: Square | None
    is_marked: bool
    is_misplaced: bool

    @classmethod
    def of(cls, number: int, attempt: WordGame) -> Self:
        is_marked = attempt.marks.block == number and not attempt.solved
        return cls(attempt.puzzle.places[number], is_marked, is_marked and attempt.marks.misplaced)


class BlockView(View[BlockState]):
    """One block, at its seat or on the grid."""

    def __init__(self, level: Level, number: int) -> None:
        super().__init__('button')
        self._name = f'Block {number + 1}: {block_name(level.shapes[number])}'
        self._seats = level.seats('portrait')[number], level.seats('landscape')[number]
        self.props['data-slot'] = number
        with self:
            ui.html(block_markup(level.shapes[number], level.colours[number]), tag='span')

    def draw(self, shown: BlockState) -> None:
        place = shown.place
        (row, col), (row_turned, col_turned) = (place, place) if place else self._seats
        self.style(replace=f'--y:{row:g};--x:{col:g};--y-turned:{row_turned:g};--x-turned:{col_turned:g}')
        status = f'at {where(ENGLISH, place)}' if place else 'loose'
        self.props['aria-label'] = (
            f'{self._name}; {status}, misplaced' if shown.is_misplaced else f'{self._name}; {status}'
        )
        self.props.set_bool('data-placed', place is not None)
        self.props.set_bool('data-misplaced', shown.is_misplaced)
        self.props.set_bool('data-hinted', shown.is_marked and not shown.is_misplaced)


class HeldBlock(View[int | None]):
    """A copy of the selected block, for when the zoomed stage has been panned away from it."""

    def __init__(self, level: Level) -> None:
        super().__init__()
        self.classes('held').props('translate=no data-testid=held')
        self._level = level

    def draw(self, shown: int | None) -> None:
        level = self._level
        self.props['innerHTML'] = '' if shown is None else block_markup(level.shapes[shown], level.colours[shown])


def playable(attempt: WordGame) -> Playable:
    puzzle, level = attempt.puzzle, attempt.puzzle.level

    def piece(number: int, block: Block) -> PlayablePiece:
        place = puzzle.places[number]
        return PlayablePiece(
            key=place[0] * level.cols + place[1] if place else -1,
            name=f'Block {block_name(block)}',
            drawing=block_outline(block),
            size=(block.height, block.width),
            handle=block.handle,
            colour=level.colours[number],
            places=puzzle.legal_places(number),
            placed=place,
        )

    pieces = [] if attempt.solved else [piece(number, block) for number, block in enumerate(level.shapes)]
    return Playable(attempt.id, attempt.played, pieces)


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
    alone = f'--top:-0.4;--left:-0.4;--span-y:{level.rows + 0.8:g};--span-x:{level.cols + 0.8:g}'  # the seats are empty
    upright = frame(level, first)
    return f"""<style>
        .words {{ --tallness:{upright.height / upright.width:.3f} }}
        {_framing(level, first)}
        @container (aspect-ratio > {wide:.5f}) {{ {_framing(level, last)} }}
        [data-solved] .scene {{ {alone} }}
    </style>"""


def _framing(level: Level, layout: LayoutName) -> str:
    view = frame(level, layout)
    span = f'--top:{view.top:g};--left:{view.left:g};--span-y:{view.height:g};--span-x:{view.width:g}'
    return f'.scene {{ {span};--turned:{int(layout == "landscape")} }}'
