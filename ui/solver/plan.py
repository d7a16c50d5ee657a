"""The coach's plan: the controls that step through it on the board, and its summary."""

from collections.abc import Callable

from nicegui import html

from engine.blocks import Game
from engine.coach import Plan
from ui.blocks.pictures import placement_words, steps
from ui.language import ENGLISH
from ui.shell.phrases import counted
from ui.shell.state import Text, View, bind_visibility
from ui.shell.widgets import button, icon_button
from ui.solver.draft import Draft
from ui.solver.solver import Solver


class Stepper:
    """Moves back and forth through the plan, and goes on to the next tray. It shows only while there is a plan."""

    def __init__(self, solver: Solver, next_tray: Callable[[], None]) -> None:
        self._solver = solver
        with bind_visibility(html.div().classes('stepper'), solver.state, lambda draft: bool(draft.steps)):
            icon_button('back', 'Previous step', lambda: self._step(-1))
            caption = Text().props('aria-live=polite translate=no data-testid=step')
            caption.bind_from(solver.state, _caption)
            self.forward = icon_button('forward', 'Next step', lambda: self._step(1))
            button('Next tray', next_tray).classes('primary').props('data-testid=next-tray')
            Text().classes('unseen').props('aria-live=polite').bind_from(solver.state, _spoken)

    def _step(self, by: int) -> None:
        draft = self._solver.draft
        self._solver.show(draft.planned(draft.plan, draft.step + by))


def _caption(draft: Draft) -> str:
    current = draft.current
    if current is None:
        return ''
    lines = current.turn.lines
    clears = f', {counted(lines, "line")}' if lines else ''
    return f'Step {draft.step + 1} of {len(draft.steps)}\n+{current.turn.points:,}{clears}'


def _spoken(draft: Draft) -> str:
    current = draft.current
    if current is None:
        return ''
    return placement_words(ENGLISH, current.piece.shape, current.move)


class PlanSummary(View[tuple[Game, Plan] | None]):
    """How much of the tray goes down, and all the steps side by side."""

    def __init__(self, solver: Solver) -> None:
        super().__init__()
        self.classes('card answer').props('role=status data-testid=plan')
        self.bind_from(solver.state, lambda draft: (draft.game, draft.plan) if draft.plan else None)

    def draw(self, shown: tuple[Game, Plan] | None) -> None:
        self.clear()
        if shown is None:
            return
        game, best = shown
        pieces = sum(piece is not None for piece in game.tray)
        fit = f'{best.placed} of {counted(pieces, "piece")} can go down, for {counted(best.points, "point")}'
        with self:
            html.h2(fit if best.placed else 'No piece fits').props('translate=no')
            if best.placed:
                steps(ENGLISH, game, best.moves)
