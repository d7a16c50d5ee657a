"""The line over the daily's board: its day, whether it is ranked, and the way to the next medal."""

from datetime import date

from nicegui import ui

from engine.runs import Run
from engine.runs.daily import MEDALS, next_medal
from engine.runs.days import day_name
from ui import paths
from ui.shell.state import State, Text, View, bind_visibility

TODAYS = paths.daily(paths.TODAY)


class MedalProgress(View[int | None]):
    """How far a ranked run's score is from its next medal. It is given None in practice."""

    def __init__(self) -> None:
        super().__init__('span')
        self.classes('to-medal').props('data-testid=medal translate=no')

    def draw(self, shown: int | None) -> None:
        self.visible = shown is not None
        if shown is not None:
            medal = next_medal(shown)
            self.props['textContent'] = f'{medal.score - shown:,} to {medal.name}' if medal else 'Gold medal'
            self.props['data-medal'] = (medal or MEDALS[-1]).name


class DailyCaption:
    """While the run is of an earlier day, it also offers today's."""

    def __init__(self, state: State[Run], today: date) -> None:
        self.today = State(today)
        Text(tag='span').classes('day').bind_from(state, lambda run: day_name(run.day or today))
        Text(tag='span').classes('badge').bind_from(state, lambda run: 'Ranked' if run.ranked else 'Practice')
        MedalProgress().bind_from(state, lambda run: run.game.score if run.ranked and not run.ended else None)
        todays = ui.link('Play today’s', TODAYS).classes('button primary todays').props('data-testid=todays')
        bind_visibility(todays, state, lambda run: run.day != self.today.value)
        bind_visibility(todays, self.today, lambda today: state.value.day != today)
