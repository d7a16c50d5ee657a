"""The grid and the blocks around it. Python works out the camera in cells, and CSS turns cells into pixels."""

from functools import cache
from typing import NamedTuple, Self

from nicegui import ui

from engine.word_play.game import WordGame
from engine.words import Block, Entry, LayoutName, Level, best_layout, frame
from ui.language import Translator
from ui.play.grid import Grid
from ui.play.piece import Playable, PlayablePiece, Square, where
from ui.shell.state import View
from ui.word_play.pictures import block_markup, block_name, block_outline
from ui.word_play.reading import IN_ENGLISH

Places = tuple[Square | None, ...]


class LetterGrid(Grid[Places]):
    """The squares. The blocks are drawn over them, so these only tell a screen reader what is where."""

    def __init__(self, t: Translator, level: Level) -> None:
        self._starts: dict[Square, list[str]] = {}
        for entry in level.entries:
            self._starts.setdefault((entry.row, entry.col), []).append(_start_of(t, entry))
        super().__init__(level.rows, level.cols, t('Grid'))
        self._level = level
        self._letters: dict[Square, tuple[int, str]] = {}

    def fill(self, square: Square, colour: int | None, name: str = '') -> None:
        super().fill(square, colour, name)
        if starts := self._starts.get(square):  # a screen reader cannot see the bars
            self.squares[square].props['aria-label'] = ', '.join([self.describe(square), *starts])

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


def _start_of(t: Translator, entry: Entry) -> str:
    if entry.direction == 'across':
        # Translators: For a screen reader, after the name of a square. "Across" and "down" are as in a crossword.
        return t.plural('start of {count} letter across', 'start of {count} letters across', entry.length)
    return t.plural('start of {count} letter down', 'start of {count} letters down', entry.length)


class BlockState(NamedTuple):
    """Where a block is, and what a hint has said of it."""

    place: Square | None
    is_marked: bool
    is_misplaced: bool

    @classmethod
    def of(cls, number: int, game: WordGame) -> Self:
        is_marked = game.marks.block == number and not game.solved
        return cls(game.puzzle.places[number], is_marked, is_marked and game.marks.misplaced)


class BlockView(View[BlockState]):
    """One block, beside the grid or on it. It changes in place, so that it keeps the focus."""

    def __init__(self, level: Level, number: int) -> None:
        super().__init__('button')
        self._name = _name(self.t, level, number)
        self._seats = level.seats('portrait')[number], level.seats('landscape')[number]
        self.props['data-slot'] = number
        with self:
            ui.html(block_markup(level.shapes[number], level.colours[number]), tag='span').props(IN_ENGLISH)

    def draw(self, shown: BlockState) -> None:
        place = shown.place
        (row, col), (row_turned, col_turned) = (place, place) if place else self._seats
        self.style(replace=f'--y:{row:g};--x:{col:g};--y-turned:{row_turned:g};--x-turned:{col_turned:g}')
        self.props['aria-label'] = self.t.sentences(self._name, _whereabouts(self.t, shown))
        self.props.set_bool('data-placed', place is not None)
        self.props.set_bool('data-misplaced', shown.is_misplaced)
        self.props.set_bool('data-hinted', shown.is_marked and not shown.is_misplaced)


def _name(t: Translator, level: Level, number: int) -> str:
    # Translators: For a screen reader. {letters} spells out the block, row by row.
    return t('Block {number}: {letters}.', number=number + 1, letters=t.name(block_name(level.shapes[number])))


def _whereabouts(t: Translator, block: BlockState) -> str:
    if block.place is None:
        # Translators: For a screen reader, after the name of a block.
        return t('Not on the grid.')
    if block.is_misplaced:
        return t('In the wrong place, at {square}.', square=where(t, block.place))
    return t('At {square}.', square=where(t, block.place))


class HeldBlock(View[int | None]):
    """A copy of the selected block, for when the zoomed stage has been panned away from it."""

    def __init__(self, level: Level) -> None:
        super().__init__()
        self.classes('held').props(f'{IN_ENGLISH} data-testid=held')
        self._level = level

    def draw(self, shown: int | None) -> None:
        level = self._level
        self.props['innerHTML'] = '' if shown is None else block_markup(level.shapes[shown], level.colours[shown])


def playable(t: Translator, game: WordGame) -> Playable:
    puzzle, level = game.puzzle, game.puzzle.level

    def piece(number: int, block: Block) -> PlayablePiece:
        place = puzzle.places[number]
        return PlayablePiece(
            key=place[0] * level.cols + place[1] if place else -1,
            name=t('Block {letters}', letters=t.name(block_name(block))),
            drawing=block_outline(block),
            size=(block.height, block.width),
            handle=block.handle,
            colour=level.colours[number],
            places=puzzle.legal_places(number),
            placed=place,
        )

    pieces = [] if game.solved else [piece(number, block) for number, block in enumerate(level.shapes)]
    return Playable(game.id, game.played, pieces)


def aim_camera(level: Level) -> None:
    """Style rules that pick the layout and frame it for any size of stage, so turning the screen needs no message.

    They are an element, so that they leave the page with their level.
    """
    ui.element('style').props['innerHTML'] = _camera_style(level)


@cache
def _camera_style(level: Level) -> str:
    narrow, wide = 0.01, 100.0
    first, last = best_layout(level, narrow, 1), best_layout(level, wide, 1)
    for _ in range(30):  # the better layout changes once at most as the stage widens, so bisect for where
        middle = (narrow + wide) / 2
        narrow, wide = (middle, wide) if best_layout(level, middle, 1) == first else (narrow, middle)
    alone = f'--top:-0.4;--left:-0.4;--span-y:{level.rows + 0.8:g};--span-x:{level.cols + 0.8:g}'  # just the grid
    upright = frame(level, first)
    return f"""
        .words {{ --tallness:{upright.height / upright.width:.3f} }}
        {_framing(level, first)}
        @container (aspect-ratio > {wide:.5f}) {{ {_framing(level, last)} }}
        [data-solved] .scene {{ {alone} }}
    """


def _framing(level: Level, layout: LayoutName) -> str:
    view = frame(level, layout)
    span = f'--top:{view.top:g};--left:{view.left:g};--span-y:{view.height:g};--span-x:{view.width:g}'
    return f'.scene {{ {span};--turned:{int(layout == "landscape")} }}'
