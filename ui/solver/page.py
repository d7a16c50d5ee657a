"""The solver's page: enter a position, and step through the coach's plan."""

from collections.abc import Callable
from functools import partial

from nicegui import html, ui

from engine.blocks import Bitboard, Geometry
from engine.blocks.board import squares_of
from engine.blocks.deal import TRAY_SIZE
from engine.screenshot.reading import SIZE as PICTURE_SIZE
from ui.blocks.tray import Slot, SlotContent
from ui.language import Translator
from ui.play.piece import Square
from ui.server.runtime.workers import Workers
from ui.shell import browser
from ui.shell.actions import on_click
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import Text, View, whole
from ui.shell.widgets import button, moves_page, named, set_flag
from ui.solver.address import write_address
from ui.solver.draft import Draft
from ui.solver.editor import Canvas, Editor
from ui.solver.palette import palette
from ui.solver.plan import Stepper, plan_summary
from ui.solver.scoring import combo_card, rules_card
from ui.solver.screenshots import ScreenshotButton
from ui.solver.solver import Solver
from ui.solver.text_form import TextForm


class SolverPage:
    """Lays the parts out around one draft."""

    def __init__(self, frame: PageFrame, workers: Workers, draft: Draft, step: int | None) -> None:
        """`step` is the move of the plan that the address asks for, if it asks for a plan."""
        self._frame = frame
        self._t = t = frame.t
        self._solver = solver = Solver(frame, workers, draft)
        with html.div().classes('page wide solver') as self._page, html.div().classes('columns'):
            with html.div().classes('solver-board'):
                with html.div().classes('page-top'):
                    html.h1(t('Solver'))
                    ScreenshotButton(frame, solver, self._show_board)
                note = Text().classes('solver-note').props('role=status data-testid=reading')
                note.bind_from(solver.state, partial(_note, t))
                DraftBoard(self._editor).bind_from(solver.state, whole)
                self._stepper = Stepper(t, solver, self._next_pieces)
            with html.div().classes('findings'):
                # It sticks to the top of the screen, so the tray is in view while the pieces scroll by.
                with html.div().classes('solver-tray'):
                    DraftTray(self._press_slot).bind_from(solver.state, whole)
                    with html.div().classes('actions'):
                        self._solve_button = moves_page(button(t('Solve'), self._solve))
                        self._solve_button.classes('primary').props('data-testid=solve')
                        moves_page(button(t('Undo'), solver.undo))
                        # Translators: A button. It empties the board and removes the pieces.
                        moves_page(button(t.within('solver', 'Clear'), self._clear))
                        share = ShareButton(t('Share this board'))
                        share.bind_from(solver.state, lambda draft: frame.links.public(write_address(draft)))
                plan_summary(t, solver)
                # Above the pieces: their number changes with the rules, which would move these buttons.
                rules_card(t, solver)
                self._palette = palette(frame, solver)
                combo_card(t, solver)
                TextForm(frame, solver, self._solve)
        if step is not None and any(draft.tray):
            # A timer waits for the connection, so a link's preview or a crawler costs no search.
            ui.timer(0, partial(frame.actions.run, partial(solver.solve, step)), once=True)

    def _editor(self, geometry: Geometry) -> Editor:
        return Editor(self._frame, geometry.size, self._t('Board'), self._flip, self._paint, geometry.box_side)

    def _flip(self, square: Square) -> bool | None:
        draft = self._solver.draft
        if square in _canvas(draft).ghost:
            self._frame.say(self._t('This is only the plan. Make the move in your own game.'))
            return None
        if self._solver.leave_plan():
            return None
        fills = square not in draft.filled
        self._solver.edit(draft.painted([square], fills))
        return fills

    def _paint(self, squares: list[Square], fills: bool) -> None:
        self._solver.show(self._solver.draft.painted(squares, fills))

    def _press_slot(self, slot: int) -> None:
        if self._solver.leave_plan():
            return
        if self._solver.draft.tray[slot]:
            self._solver.edit(self._solver.draft.with_piece(slot, None))
        else:
            browser.reveal(self._palette, 'nearest')

    def _clear(self) -> None:
        self._solver.start_over(self._solver.draft.cleared())
        self._frame.announce(self._t('The board is empty. Undo brings everything back.'))

    async def _solve(self) -> None:
        await self._solver.solve()
        if self._solver.draft.plan:
            self._show_board()
            browser.focus(self._stepper.forward)

    def _next_pieces(self) -> None:
        if self._solver.draft.goes_on:
            self._solver.edit(self._solver.draft.after_plan())
            self._frame.announce(self._t('The pieces are placed. Now pick the next ones.'))
            browser.focus(self._solve_button)  # the button that was pressed has gone

    def _show_board(self) -> None:
        """Go to the top: beside the pieces the board is always in view, but the plan's summary is not."""
        browser.reveal(self._page, 'start')


class DraftBoard(View[Draft]):
    """Holds the editor, and builds another when the rules bring another board."""

    def __init__(self, build: Callable[[Geometry], Editor]) -> None:
        super().__init__()
        self.classes('board')
        self._build = build
        self._geometry: Geometry | None = None

    def draw(self, shown: Draft) -> None:
        if shown.game.geometry is not self._geometry:
            self._geometry = shown.game.geometry
            with self.clear():
                self._editor = self._build(self._geometry)
        self._editor.shown = _canvas(shown)


class DraftTray(View[Draft]):
    """The picked pieces. The one that the plan is placing is outlined, and those that it has placed are gone.

    It changes in place, so that a slot keeps the keyboard's focus.
    """

    def __init__(self, press: Callable[[int], None]) -> None:
        super().__init__()
        with named(self.classes('tray').props('role=group'), self.t('Your pieces. Tap one to remove it.')):
            self._slots = [moves_page(on_click(Slot(slot), partial(press, slot))) for slot in range(TRAY_SIZE)]

    def draw(self, shown: Draft) -> None:
        game, current = shown.shown, shown.current
        for number, slot in enumerate(self._slots):
            slot.shown = SlotContent.of(game, number)
            set_flag(slot, 'data-current', current is not None and current.move.slot == number)


def _note(t: Translator, draft: Draft) -> str:
    """The line above the board. On a phone the plan's summary is out of sight, so bad news is given here too."""
    if draft.screenshot_note:
        return draft.screenshot_note
    if draft.plan is None and draft.game.size != PICTURE_SIZE:
        return t('Tap squares to fill them and pick your pieces.')
    if draft.plan is None:
        return t('Tap squares to fill them and pick your pieces, or use a screenshot.')
    if draft.plan.placed == 0:
        return t('There is no space for any piece. Check the board.')
    if draft.left_out:
        return t.plural(
            'There is no space for {count} piece. This plan places the rest.',
            'There is no space for {count} pieces. This plan places the rest.',
            draft.left_out,
        )
    if draft.step + 1 == draft.plan.placed:
        return t('In your game, put the marked piece on the dots. Then choose “Next pieces”.')
    return t('In your game, put the marked piece on the dots. Then go to the next step.')


def _canvas(draft: Draft) -> Canvas:
    current = draft.current
    if current is None:
        return Canvas(draft.game.colours, draft.doubtful)
    return Canvas(
        colours=current.before.colours,
        doubtful=frozenset() if draft.step else draft.doubtful,
        ghost=_squares(current.turn.placed, draft.game.size),
        ghost_colour=current.piece.colour,
        clears=_squares(current.turn.emptied, draft.game.size),
    )


def _squares(board: Bitboard, size: int) -> frozenset[Square]:
    return frozenset(divmod(index, size) for index in squares_of(board))
