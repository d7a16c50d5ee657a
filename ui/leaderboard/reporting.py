"""Reporting a name on the leaderboard."""

from functools import partial

from nicegui import html, ui

from engine.service.reports import Reports
from engine.service.standings import LeaderboardEntry
from ui.leaderboard.view import DayView
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.sheets import sheet
from ui.shell.widgets import button, named


def reportable(view: DayView) -> list[LeaderboardEntry]:
    return [line.entry for line in view.lines if line.entry.name and not line.is_mine]


def open_reporting(frame: PageFrame, reports: Reports, view: DayView) -> None:
    """It lists the names of the page on show."""

    async def report(entry: LeaderboardEntry) -> None:
        await in_thread(reports.report, frame.player, entry.id)
        dialog.close()
        frame.say(t('Thank you. The people who run this site will look at that name.'))

    t = frame.t
    with sheet(t('Report a name')) as dialog:
        ui.label(t('Is one of these names rude or unkind?')).classes('quiet')
        with html.ul().classes('people'):
            for entry in reportable(view):
                with html.li():
                    html.bdi(entry.name).props('translate=no')
                    control = button(t('Report'), partial(report, entry)).props('data-testid=report')
                    named(control, t('Report {name}', name=t.name(entry.name)))
