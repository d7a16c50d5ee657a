"""Links to the player's ranked runs other than the one on this page: to play, finish, post or share."""

from datetime import date

from nicegui import ui

from engine.daily.service import Daily
from engine.runs.run import Run
from ui import paths
from ui.language import Translator

Reminder = tuple[str, str]
"""A label and a path."""


def find_reminders(t: Translator, daily: Daily, on_board: Run) -> tuple[Reminder, ...]:
    """The most pressing first. It reads the store, so call it in a thread."""
    day = on_board.day
    assert day is not None
    left_over = daily.left_over(on_board.player)
    yesterdays = _yesterdays(t, daily, left_over) if left_over and left_over.day != day else None
    return tuple(filter(None, [yesterdays, _own_result(t, daily, on_board, day)]))


def show_reminders(reminders: tuple[Reminder, ...]) -> None:
    links = [ui.link(label, path) for label, path in reminders]
    links[0].props('data-testid=left-over')


def _own_result(t: Translator, daily: Daily, on_board: Run, day: date) -> Reminder | None:
    if on_board.ranked or on_board.ended:  # an ending has the form and the share button itself
        return None
    own = daily.player_day(on_board.player, day)
    if not (own.ranked and own.ranked.ended):
        return None
    return t('Post your score') if own.can_post else t('Share your score'), paths.leaderboard(day)


def _yesterdays(t: Translator, daily: Daily, run: Run) -> Reminder | None:
    assert run.day is not None
    if run.ended:
        return t('Post yesterday’s score'), paths.leaderboard(run.day)
    if run.stored:
        return t('Finish yesterday’s game'), paths.series(run)
    if daily.streaks(run.player).if_mended:
        # Translators: A link to yesterday's daily game, which can still be played to keep the streak going.
        return t('Save your streak'), paths.series(run)
    return None
