"""The line over the daily's board: its day, whether it is ranked, and the way to the next medal."""

from datetime import date

from nicegui import binding

from engine.runs import Run
from engine.runs.daily import MEDALS, next_medal
from engine.runs.days import day_name
from ui.play.session import State
from ui.shell.view import View
from ui.shell.widgets import link, text

TODAYS = '/?day=today'


@binding.bindable_dataclass
class Day:
    """Today's date, which changes under a page that is left open."""

    today: date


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
        self.day = Day(today)
        text('', 'day', 'span').bind_text_from(state, 'saved', lambda run: day_name(run.day))
        text('', 'badge', 'span').bind_text_from(state, 'saved', lambda run: 'Ranked' if run.ranked else 'Practice')
        MedalProgress().bind_from(state, 'saved', lambda run: run.game.score if run.ranked and not run.ended else None)
        todays = link('Play today’s', TODAYS, 'button primary todays').props('data-testid=todays')
        todays.bind_visibility_from(state, 'saved', lambda run: run.day != self.day.today)
        todays.bind_visibility_from(self.day, 'today', lambda today: state.saved.day != today)
