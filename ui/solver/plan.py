"""The coach's plan: the controls that step through it on the board, and its summary."""

from collections.abc import Callable
from functools import partial

from nicegui import html

from ui.blocks.pictures import placement_words, points_words, steps
from ui.language import Translator
from ui.shell.state import Section, Text, bind_visibility
from ui.shell.widgets import button, icon_button, moves_page
from ui.solver.draft import Draft
from ui.solver.solver import Solver


class Stepper:
    """Moves back and forth through the plan, and on to the next pieces if all fit. It shows only with a plan."""

    def __init__(self, t: Translator, solver: Solver, next_pieces: Callable[[], None]) -> None:
        with bind_visibility(html.div().classes('stepper'), solver.state, lambda draft: bool(draft.steps)):
            icon_button('back', t('Previous step'), partial(solver.step, -1))
            caption = Text().props('aria-live=polite translate=no data-testid=step')
            caption.bind_from(solver.state, partial(_caption, t))
            self.forward = icon_button('forward', t('Next step'), partial(solver.step, 1))
            # Translators: A button. It plays the whole plan, so that the next three pieces can be picked.
            onward = moves_page(button(t('Next pieces'), next_pieces)).classes('primary').props('data-testid=next-tray')
            bind_visibility(onward, solver.state, lambda draft: draft.goes_on)
            ending = html.p(t('Then the game ends.')).classes('plan-ends').props('data-testid=plan-ends')
            bind_visibility(ending, solver.state, lambda draft: bool(draft.left_out))
            Text().classes('unseen').props('aria-live=polite').bind_from(solver.state, partial(_spoken, t))


def _caption(t: Translator, draft: Draft) -> str:
    if draft.current is None:
        return ''
    step = t('Step {number} of {total}', number=draft.step + 1, total=len(draft.steps))
    return f'{step}\n{points_words(t, draft.current.turn)}'


def _spoken(t: Translator, draft: Draft) -> str:
    current = draft.current
    return placement_words(t, current.piece.shape, current.move) if current else ''


def plan_summary(t: Translator, solver: Solver) -> None:
    """How many of the pieces fit, and all the steps side by side."""

    def build(draft: Draft) -> None:
        if draft.plan is None or not draft.plan.placed:
            html.h2(t.sentences(t('No piece fits.'), t('The game ends here.')))
            return
        fit = t.plural(
            'You can place {placed} of {count} piece.',
            'You can place {placed} of {count} pieces.',
            draft.piece_count,
            placed=draft.plan.placed,
        )
        points = t.plural('You get {count} point.', 'You get {count} points.', draft.plan.points)
        html.h2(t.sentences(fit, points, t('Then the game ends.') if draft.left_out else ''))
        steps(t, draft.game, draft.plan.moves)

    summary = Section(build).classes('card').props('role=status data-testid=plan')
    # Without its step and its notes, so that stepping rebuilds nothing.
    summary.bind_from(solver.state, lambda draft: Draft(game=draft.game, plan=draft.plan) if draft.plan else None)
