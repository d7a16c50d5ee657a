"""Choosing the tray's pieces: one that is dealt on this board, or any other that is drawn."""

from functools import partial

from nicegui import html, ui

from engine.blocks import COMMON_SHAPES, RULE_SETS, Shape, shape_from_cells, shape_of
from engine.blocks.deal import COLOURS
from engine.blocks.game import EMPTY
from engine.blocks.shapes import MAX_SIDE
from engine.coach.notation import RULES_BY_SIZE
from ui.blocks.pictures import piece_markup, shape_name
from ui.play.piece import Square
from ui.shell.actions import on_click
from ui.shell.frame import PageFrame
from ui.shell.sheets import sheet
from ui.shell.state import Section, Text
from ui.shell.widgets import button, moves_page, named
from ui.solver.draft import PAINT
from ui.solver.editor import Canvas, Editor
from ui.solver.solver import Solver


def palette(frame: PageFrame, solver: Solver) -> ui.element:
    def draw_one() -> None:
        if solver.find_slot() is not None:
            PieceSketch(frame, solver)

    def offer(size: int) -> None:
        for shape in _shapes_on(size):
            choice = ui.html(piece_markup(shape, len(shape.cells) % COLOURS), tag='button').props('type=button')
            choice.props['data-pick'] = shape.id
            on_click(named(choice, shape_name(t, shape)), partial(solver.pick, shape.id))

    t = frame.t
    card: ui.element = html.div().classes('card')
    with card:
        with html.div().classes('page-top'):
            html.h2(t('Pieces'))
            moves_page(button(t('Draw a piece'), draw_one))
        Section(offer).classes('palette').bind_from(solver.state, lambda draft: draft.game.size)
    return card


def _shapes_on(size: int) -> list[Shape]:
    """What any rule set deals on this board. Small ones come first, since a person looks for a piece by its size."""
    dealt = [shape_id for rules in RULES_BY_SIZE[size] for shape_id in RULE_SETS[rules].weights]
    shapes = [shape_of(shape_id) for shape_id in dict.fromkeys([*COMMON_SHAPES, *dealt]) if shape_id in dealt]
    return sorted(shapes, key=lambda shape: len(shape.cells))


class PieceSketch:
    """A dialog in which a piece is painted, joined or not."""

    def __init__(self, frame: PageFrame, solver: Solver) -> None:
        self._t = t = frame.t
        self._solver = solver
        self._cells: set[Square] = set()
        with sheet(t('Draw a piece')) as self._dialog:
            with html.div().classes('board sketch'):
                self._editor = Editor(frame, MAX_SIDE, t('Your piece'), self._flip, self._paint)
            self._problem = Text().classes('problem').props('role=alert')
            with html.div().classes('actions'):
                moves_page(button(t('Add this piece'), self._add)).classes('primary')

    def _flip(self, square: Square) -> bool:
        fills = square not in self._cells
        self._paint([square], fills)
        return fills

    def _paint(self, squares: list[Square], fills: bool) -> None:
        self._cells = self._cells.union(squares) if fills else self._cells.difference(squares)
        self._editor.shown = Canvas(''.join(PAINT if at in self._cells else EMPTY for at in self._editor.squares))
        self._problem.text = ''

    def _add(self) -> None:
        if not self._cells:
            self._problem.text = self._t('Fill at least one square first.')
        elif self._dialog.value:  # a double click adds it once
            self._dialog.close()
            self._solver.pick(shape_from_cells(self._cells).id)
