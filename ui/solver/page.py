"""The solver's page: enter a position, and step through the coach's plan."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from engine.blocks import Bitboard
from engine.blocks.board import squares_of
from engine.blocks.deal import TRAY_SIZE
from ui.blocks.board import SIZE
from ui.blocks.tray import Slot, SlotContent
from ui.play.piece import Square
from ui.server.workers import Workers
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import Text, View, whole
from ui.shell.widgets import button, named, set_flag
from ui.solver.address import write_address
from ui.solver.draft import Draft
from ui.solver.editor import Canvas, Editor
from ui.solver.palette import palette
from ui.solver.plan import PlanSummary, Stepper
from ui.solver.scoring import scoring
from ui.solver.screenshots import ScreenshotButton
from ui.solver.solver import Solver
from ui.solver.text_form import TextForm

INVITATION = 'Paint the board and pick the pieces, or paste or drop a screenshot.'


class SolverPage:
    """Lays the parts out around one draft."""

    def __init__(self, frame: PageFrame, workers: Workers, draft: Draft, step: int | None) -> None:
        """`step` is the move of the plan that the address asks for, if it asks for a plan."""
        self._frame = frame
        self._solver = solver = Solver(frame, workers, draft)
        with html.div().classes('page wide solver'), html.div().classes('columns'):
            with html.div().classes('solver-board') as self._board_column:
                with html.div().classes('page-top'):
                    html.h1('Solver')
                    ScreenshotButton(frame.links, solver, self._show_board)
                note = Text().classes('solver-note').props('role=status data-testid=reading')
                note.bind_from(solver.state, _note)
                with html.div().classes('board'):
                    Editor(frame, SIZE, 'Board', self._flip, self._paint).bind_from(solver.state, _canvas)
                self._stepper = Stepper(solver, self._next_tray)
            with html.div().classes('findings'):
                # It sticks to the top of the screen, so the tray is in view while the pieces scroll by.
                with html.div().classes('solver-tray'):
                    DraftTray(solver, lambda: browser.reveal(self._palette, 'nearest'))
                    with html.div().classes('actions'):
                        self._solve_button = button('Solve', self._solve).classes('primary').props('data-testid=solve')
                        button('Undo', solver.undo)
                        button('Clear', self._clear)
                        share = ShareButton('Share this position')
                        share.bind_from(solver.state, lambda draft: frame.links.public(write_address(draft)))
                PlanSummary(solver)
                self._palette = palette(frame, solver)
                scoring(solver)
                TextForm(solver, self._solve)
        if step is not None and any(draft.tray):
            # A timer waits for the connection, so a link's preview or a crawler costs no search.
            ui.timer(0, partial(frame.actions.run, partial(solver.solve, step)), once=True)

    def _flip(self, square: Square) -> bool | None:
        draft = self._solver.draft
        if draft.step:  # the board shows a later position than the one that would be painted
            self._solver.show(draft.planned(None))
            self._frame.say('Back to your position. Solve shows the plan again.')
            return None
        fills = square not in draft.filled
        self._solver.edit(draft.painted([square], fills))
        return fills

    def _paint(self, squares: list[Square], fills: bool) -> None:
        self._solver.show(self._solver.draft.painted(squares, fills))

    def _clear(self) -> None:
        self._solver.edit(self._solver.draft.cleared())
        self._frame.announce('Cleared. Undo brings it back.')

    async def _solve(self) -> None:
        await self._solver.solve()
        if self._solver.draft.plan:
            self._show_board()
            browser.focus(self._stepper.forward)

    def _next_tray(self) -> None:
        if self._solver.draft.steps:
            self._solver.edit(self._solver.draft.after_plan())
            self._frame.announce('The plan is played. Pick the next pieces.')
            browser.focus(self._solve_button)  # the button that was pressed has gone

    def _show_board(self) -> None:
        browser.reveal(self._board_column, 'nearest')


class DraftTray(View[Draft]):
    """The picked pieces. The one that the plan is placing is outlined, and those that it has placed are gone."""

    def __init__(self, solver: Solver, show_palette: Callable[[], None]) -> None:
        super().__init__()
        self._show_palette = show_palette
        self._solver = solver
        with named(self.classes('tray').props('role=group'), 'Tray: press a piece to take it out'):
            self._slots = [Slot(slot).on('click', partial(self._press, slot), args=[]) for slot in range(TRAY_SIZE)]
        self.bind_from(solver.state, whole)

    def draw(self, shown: Draft) -> None:
        game, current = shown.shown, shown.current
        for number, slot in enumerate(self._slots):
            slot.shown = SlotContent.of(game, number)
            set_flag(slot, 'data-current', current is not None and current.move.slot == number)

    def _press(self, slot: int) -> None:
        if self._solver.draft.shown.tray[slot]:
            self._solver.edit(self._solver.draft.holding(slot, None))
        else:
            self._show_palette()


def _note(draft: Draft) -> str:
    """The line above the board. On a phone the plan's summary is out of sight, so bad news is given here too."""
    if draft.screenshot_note or draft.plan is None:
        return draft.screenshot_note or INVITATION
    if draft.plan.placed == 0:
        return 'There is no room for any piece. Check the board.'
    if left_out := sum(shape_id is not None for shape_id in draft.tray) - draft.plan.placed:
        return f'In any order, there is no room for {left_out} of the pieces. This plan places the rest.'
    onward = 'choose “Next tray”' if draft.step + 1 == draft.plan.placed else 'go to the next step'
    return f'Put the outlined piece on the dotted squares, then {onward}.'


def _canvas(draft: Draft) -> Canvas:
    current = draft.current
    if current is None:
        return Canvas(draft.game.colours, draft.doubtful)
    return Canvas(
        colours=current.before.colours,
        doubtful=frozenset() if draft.step else draft.doubtful,
        ghost=_squares(current.turn.placed),
        ghost_colour=current.piece.colour,
        clears=_squares(current.turn.emptied),
    )


def _squares(board: Bitboard) -> frozenset[Square]:
    return frozenset(divmod(index, SIZE) for index in squares_of(board))
