"""What tells a newcomer how to play and what is at stake: the card over the board, and the button that ends a game."""

from nicegui import Event, html, ui

from engine.blocks import Turn
from engine.runs.run import Run
from ui import paths
from ui.shell.actions import Action, on_click
from ui.shell.frame import PageFrame
from ui.shell.state import State, View, bind_visibility
from ui.shell.widgets import named


class StartOver(View[bool]):
    """Bind it to whether the run is ranked. Such a run cannot begin again, so the button then reads "Give up"."""

    def __init__(self, action: Action) -> None:
        super().__init__('button')
        on_click(self.classes('tool icon-restart').props('type=button'), action)

    def draw(self, shown: bool) -> None:
        label = self.t('Give up') if shown else self.t('Start over')
        named(self, label, tooltip=True)
        self.props['textContent'] = label if shown else ''
        self.classes('gives-up' if shown else None, remove='gives-up')


def add_first_card(frame: PageFrame, state: State[Run], moved: Event[Turn], warning: str) -> None:
    """How to play, for somebody who has never made a move. It goes with the first one.

    With a `warning` the game counts, so the card offers the Journey first. Whoever comes from there reads only that.
    """
    t, preferences = frame.t, frame.preferences
    is_back = bool(warning) and preferences.daily_is_new
    if preferences.has_played and not is_back:
        return

    is_due = True

    def is_still_due(run: Run) -> bool:
        nonlocal is_due  # the next game on this page starts with no moves too
        is_due = is_due and not run.game.played and not run.ended
        return is_due

    def note_warned() -> None:
        if frame.preferences.daily_is_new:
            frame.prefer(daily_is_new=False)

    with html.div().classes('lesson').props('data-testid=lesson') as card:
        if is_back:
            card.classes('warning-alone')
            html.strong(warning)
            moved.subscribe(note_warned)
        else:
            ui.html('<i></i><i></i><i></i><i></i><b></b>').classes('lesson-row')
            html.strong(t('Drag a piece onto the board'))
            if state.value.game.rule_set.box_side:
                ui.label(t('Fill a row, a column or a box to clear it.'))
            else:
                ui.label(t('Fill a row or a column to clear it.'))
            if warning:
                ui.label(warning).classes('lesson-note')
                # Translators: A button on a newcomer's card, which opens the Journey. Keep it short.
                levels = ui.link(t('Try 3 easy levels first'), paths.journey_level(1))
                levels.classes('button').props('data-testid=first-levels')
    bind_visibility(card, state, is_still_due)
