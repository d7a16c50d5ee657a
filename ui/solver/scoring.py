"""The rule set and the chain that a plan is scored by."""

from nicegui import html, ui
from nicegui.events import ValueChangeEventArguments

from engine.blocks import RULE_SETS
from engine.coach.positions import MAX_CHAIN
from ui.shell.state import Text, bind_visibility
from ui.shell.widgets import Switch, named
from ui.solver.solver import Solver


def scoring(solver: Solver) -> None:
    def set_chain(event: ValueChangeEventArguments[float | None]) -> None:
        chain = max(0, min(int(event.value or 0), MAX_CHAIN))
        if chain != solver.draft.game.chain:
            solver.edit(solver.draft.with_chain(chain))

    def set_spare_moves(moves: int) -> None:
        solver.edit(solver.draft.with_chain(solver.draft.game.chain, moves))

    state = solver.state
    with html.div().classes('card'):
        names = {name: name.title() for name in RULE_SETS}
        rules = Switch('Scoring', names, lambda name: solver.edit(solver.draft.under(name)))
        rules.bind_from(state, lambda draft: draft.game.rules)
        Text().classes('quiet').bind_from(state, lambda draft: RULE_SETS[draft.game.rules].summary)
        with html.div().classes('setting'):
            html.span('Combo so far')
            chain = ui.number(value=solver.draft.game.chain, min=0, max=MAX_CHAIN, precision=0, on_change=set_chain)
            named(chain.classes('field chain').props('borderless dense'), 'Combo so far')
            chain.bind_value_from(state, 'value', lambda draft: draft.game.chain)
        most = max(rule_set.spare_moves for rule_set in RULE_SETS.values())
        spare = Switch('Quiet moves left', {moves: str(moves) for moves in range(most + 1)}, set_spare_moves)
        spare.bind_from(state, lambda draft: draft.game.spare_moves)
        bind_visibility(spare, state, lambda draft: bool(draft.game.chain and RULE_SETS[draft.game.rules].spare_moves))
