"""The rules and the combo that a plan is scored by."""

from nicegui import html

from engine.blocks import RULE_SETS
from engine.coach.positions import MAX_CHAIN
from ui.blocks.titles import rules_name, rules_summary
from ui.language import Translator
from ui.shell.form import Field
from ui.shell.state import OnChange, Text, bind_visibility
from ui.shell.widgets import Switch, moves_page, named
from ui.solver.solver import Solver

MOST_SPARE_MOVES = max(rule_set.spare_moves for rule_set in RULE_SETS.values())


def rules_card(t: Translator, solver: Solver) -> None:
    with html.div().classes('card solver-rules'):
        names = {name: rules_name(t, name) for name in RULE_SETS}
        rules = Switch(t('Rules'), names, solver.choose_rules).bind_from(solver.state, lambda draft: draft.game.rules)
        for choice in rules.buttons.values():
            moves_page(choice)  # a plan above it goes
        Text().classes('quiet').bind_from(solver.state, lambda draft: rules_summary(t, draft.game.rules))


def combo_card(t: Translator, solver: Solver) -> None:
    def set_chain(typed: str) -> None:
        chain = _chain_in(typed)
        if chain != solver.draft.game.chain:
            solver.edit(solver.draft.with_chain(chain))

    def show_chain() -> None:
        field.value = str(solver.draft.game.chain)

    def set_spare_moves(moves: int) -> None:
        solver.edit(solver.draft.with_chain(solver.draft.game.chain, moves))

    state = solver.state
    with bind_visibility(html.div().classes('card'), state, lambda draft: draft.game.rule_set.has_combos):
        with html.div().classes('setting'):
            html.span(t('Combo so far'))
            field = Field(str(solver.draft.game.chain), on_type=set_chain).classes('chain')
            named(field.props(f'type=number min=0 max={MAX_CHAIN}'), t('Combo so far'))
            field.on('blur', show_chain, args=[])  # what was typed may be out of range
        OnChange(show_chain).bind_from(state, lambda draft: draft.game.chain)
        choices = {moves: t.number(moves) for moves in range(MOST_SPARE_MOVES + 1)}
        # Translators: How many more moves can clear no line without ending the combo. The choices are 0, 1 and 2.
        spare = Switch(t('Moves the combo can wait'), choices, set_spare_moves)
        spare.bind_from(state, lambda draft: draft.game.spare_moves)
        bind_visibility(spare, state, lambda draft: bool(draft.game.chain and RULE_SETS[draft.game.rules].spare_moves))


def _chain_in(typed: str) -> int:
    """The nearest combo that there can be. An empty field means none."""
    try:
        return int(max(0, min(float(typed), MAX_CHAIN)))
    except ValueError:
        return 0
