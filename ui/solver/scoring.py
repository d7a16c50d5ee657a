"""The rule set and the chain that a plan is scored by."""

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui
from nicegui.events import ValueChangeEventArguments

from engine.blocks import RULE_SETS
from engine.coach.positions import MAX_CHAIN
from ui.shell.view import Shown, View
from ui.shell.widgets import box, button, named, text
from ui.solver.solver import Solver


class BoundSwitch(View[Shown]):
    """A row of buttons, of which the bound value's is pressed. So it follows Undo, as a plain switch would not."""

    def __init__(self, label: str, options: Mapping[str, Shown], choose: Callable[[Shown], None]) -> None:
        super().__init__()
        with self.classes('setting'):
            text(label, tag='span')
            with named(box('switch').props('role=group'), label):
                self._buttons = [(value, button(name, partial(choose, value))) for name, value in options.items()]

    def draw(self, shown: Shown) -> None:
        for value, control in self._buttons:
            control.props['aria-pressed'] = value == shown


def scoring(solver: Solver) -> None:
    def set_chain(event: ValueChangeEventArguments[float | None]) -> None:
        chain = max(0, min(int(event.value or 0), MAX_CHAIN))
        if chain != solver.draft.game.chain:
            solver.edit(solver.draft.with_chain(chain))

    def set_spare_moves(moves: int) -> None:
        solver.edit(solver.draft.with_chain(solver.draft.game.chain, moves))

    state = solver.state
    with box('card'):
        names = {name.title(): name for name in RULE_SETS}
        rules = BoundSwitch('Scoring', names, lambda name: solver.edit(solver.draft.under(name)))
        rules.bind_from(state, 'draft', lambda draft: draft.game.rules)
        text(classes='quiet').bind_text_from(state, 'draft', lambda draft: RULE_SETS[draft.game.rules].summary)
        with box('setting'):
            text('Combo so far', tag='span')
            chain = ui.number(value=solver.draft.game.chain, min=0, max=MAX_CHAIN, precision=0, on_change=set_chain)
            named(chain.classes('field chain').props('borderless dense'), 'Combo so far')
            chain.bind_value_from(state, 'draft', lambda draft: draft.game.chain)
        most = max(rule_set.spare_moves for rule_set in RULE_SETS.values())
        spare = BoundSwitch('Quiet moves left', {str(moves): moves for moves in range(most + 1)}, set_spare_moves)
        spare.bind_from(state, 'draft', lambda draft: draft.game.spare_moves)
        spare.bind_visibility_from(
            state, 'draft', lambda draft: bool(draft.game.chain and RULE_SETS[draft.game.rules].spare_moves)
        )
