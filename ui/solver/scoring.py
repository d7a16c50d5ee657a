"""The rules and the combo that a plan is scored by."""

from nicegui import html, ui
from nicegui.events import ValueChangeEventArguments

from engine.blocks import RULE_SETS
from engine.coach.positions import MAX_CHAIN
from ui.blocks.titles import rules_name, rules_summary
from ui.language import Translator
from ui.shell.state import Text, bind_visibility
from ui.shell.widgets import Switch, named
from ui.solver.solver import Solver

MOST_SPARE_MOVES = max(rule_set.spare_moves for rule_set in RULE_SETS.values())


def scoring(t: Translator, solver: Solver) -> None:
    def set_chain(event: ValueChangeEventArguments[float | None]) -> None:
        chain = max(0, min(int(event.value or 0), MAX_CHAIN))
        if chain != solver.draft.game.chain:
            solver.edit(solver.draft.with_chain(chain))

    def set_spare_moves(moves: int) -> None:
        solver.edit(solver.draft.with_chain(solver.draft.game.chain, moves))

    state = solver.state
    with html.div().classes('card'):
        names = {name: rules_name(t, name) for name in RULE_SETS}
        rules = Switch(t('Rules'), names, lambda name: solver.edit(solver.draft.with_rules(name)))
        rules.bind_from(state, lambda draft: draft.game.rules)
        Text().classes('quiet').bind_from(state, lambda draft: rules_summary(t, draft.game.rules))
        with html.div().classes('setting'):
            html.span(t('Combo so far'))
            chain = ui.number(value=solver.draft.game.chain, min=0, max=MAX_CHAIN, precision=0, on_change=set_chain)
            named(chain.classes('field chain').props('borderless dense'), t('Combo so far'))
            chain.bind_value_from(state, 'value', lambda draft: draft.game.chain)
        choices = {moves: t.number(moves) for moves in range(MOST_SPARE_MOVES + 1)}
        # Translators: How many more moves can clear no line without ending the combo. The choices are 0, 1 and 2.
        spare = Switch(t('Moves the combo can wait'), choices, set_spare_moves)
        spare.bind_from(state, lambda draft: draft.game.spare_moves)
        bind_visibility(spare, state, lambda draft: bool(draft.game.chain and RULE_SETS[draft.game.rules].spare_moves))
