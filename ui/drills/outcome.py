"""A drill's result. The day's last drill also ends the sitting: it shows "Today", and leads to what is left."""

from functools import partial

from nicegui import ui

from engine.drills.service import OpenDrill
from engine.services import Services
from engine.today.service import DRILLS_PER_DAY, DayRound
from ui import paths
from ui.blocks.exercise import Display, Exercise
from ui.blocks.outcome import OutcomeCard
from ui.drills.phrases import report_of
from ui.shell.actions import Action
from ui.shell.frame import PageFrame
from ui.shell.state import Section, State, bind_prop
from ui.today.strip import TodayStrip, words_path


class DrillOutcome(OutcomeCard):
    """The player may still go on to more drills."""

    def __init__(
        self,
        frame: PageFrame,
        services: Services,
        exercise: Exercise[OpenDrill],
        *,
        try_again: Action,
        show_me: Action,
        move_on: Action,
    ) -> None:
        super().__init__(exercise.mark, try_again, show_me, (frame.t('Next'), move_on))
        self._frame = frame
        self._services = services
        self._today = State[DayRound | None](None)
        with self._card.actions:
            Section(self._show_way_on).classes('way-on').bind_from(exercise.state, _ends_days_drills).move(
                target_index=0
            )
        with self._card.below:
            Section(self._show_today).bind_from(exercise.state, _is_after_days_drills)
        self.bind_from(exercise.state, partial(report_of, frame.t))

    def _show_today(self, _: bool) -> None:
        TodayStrip(self._frame, self._services, on_read=self._keep_today)

    def _keep_today(self, today: DayRound) -> None:
        self._today.value = today

    def _show_way_on(self, _: bool) -> None:
        """It is there before the day has been read, so that no button moves under a finger."""
        link = ui.link().classes('button primary').props('data-testid=way-on')
        link.bind_text_from(self._today, 'value', lambda today: self._way_on(today)[0])
        bind_prop(link, 'href', self._today, lambda today: self._way_on(today)[1])

    def _way_on(self, today: DayRound | None) -> tuple[str, str]:
        """A label and a path."""
        if today is None or not today.blocks:
            return self.t('Play today’s game'), paths.daily(paths.TODAY)
        if not today.words:
            return self.t('Play Words'), words_path(today)
        return self.t('Play the Journey'), paths.JOURNEY


def _is_after_days_drills(display: Display[OpenDrill]) -> bool:
    return display.saved.attempt.result != 'open' and display.saved.done_today >= DRILLS_PER_DAY


def _ends_days_drills(display: Display[OpenDrill]) -> bool:
    """After any later drill, the player has already chosen to do more."""
    return _is_after_days_drills(display) and display.saved.done_today == DRILLS_PER_DAY
