"""The line over the daily's board: its day, whether it is ranked, and the points to the next medal."""

from datetime import date

from nicegui import ui

from engine.daily.mode import MEDALS, next_medal
from engine.runs.run import Run
from ui import paths
from ui.blocks.titles import medal_name
from ui.language import Translator, later
from ui.shell.state import State, Text, View, bind_visibility, write_props

TODAYS = paths.daily(paths.TODAY)
WAYS_TO_MEDALS = {
    # Translators: The points that are still needed for a medal. Keep it short.
    'bronze': later('{points} to bronze'),
    'silver': later('{points} to silver'),
    'gold': later('{points} to gold'),
}


class MedalProgress(View[int | None]):
    """How far a ranked run's score is from its next medal. It is given None in practice."""

    def __init__(self) -> None:
        super().__init__('span')
        self.classes('to-medal medal-dot').props('data-testid=medal translate=no')

    def draw(self, shown: int | None) -> None:
        self.visible = shown is not None
        if shown is not None:
            medal = next_medal(shown) or MEDALS[-1]
            write_props(self, {'textContent': way_to_medal(self.t, shown), 'data-medal': medal.name})


def way_to_medal(t: Translator, score: int) -> str:
    medal = next_medal(score)
    if medal is None:
        return medal_name(t, MEDALS[-1])
    return t(WAYS_TO_MEDALS[medal.name], points=medal.score - score)


class DailyCaption:
    """While the run is of an earlier day, it also offers today's."""

    def __init__(self, t: Translator, state: State[Run], today: date) -> None:
        self.today = State(today)
        Text(tag='span').classes('day').bind_from(state, lambda run: t.day(run.day or today))
        # Translators: "Ranked" marks the one game of a day that counts for the leaderboard, a medal and the streak.
        Text(tag='span').classes('badge').bind_from(state, lambda run: t('Ranked') if run.ranked else t('Practice'))
        MedalProgress().bind_from(state, lambda run: run.game.score if run.ranked and not run.ended else None)
        todays = ui.link(t('Today’s game'), TODAYS).classes('button primary todays').props('data-testid=todays')
        bind_visibility(todays, state, lambda run: run.day != self.today.value)
        bind_visibility(todays, self.today, lambda today: state.value.day != today)
