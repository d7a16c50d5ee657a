"""The leaderboard's own page: a day's entries a page at a time, the player's latest dailies, and reporting a name."""

from datetime import date
from functools import partial
from typing import NamedTuple, Self

from nicegui import html, ui

from engine.calendar import DAY
from engine.channel import player_topic
from engine.daily.service import PlayerDay, Result
from engine.leaderboard.reports import Reports
from engine.leaderboard.standings import LeaderboardEntry
from engine.services import Services
from ui import paths
from ui.language import Translator
from ui.leaderboard.panel import LeaderboardPanel, streak_words
from ui.leaderboard.view import DayView, LeaderboardWatch
from ui.server.runtime.chores import NEW_DAY
from ui.server.runtime.following import CALM_SECONDS, follow
from ui.server.runtime.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.sheets import sheet
from ui.shell.state import Section, Text, bind_visibility
from ui.shell.widgets import button, named
from ui.today.strip import link_to_save_streak


def leaderboard_page(
    frame: PageFrame, services: Services, watch: LeaderboardWatch, day: date, page: int, own: PlayerDay
) -> None:
    t = frame.t
    with html.div().classes('page narrow'):
        with html.div().classes('page-top'):
            html.h1(t('Leaderboard'))
            days = Section(partial(_show_day_links, t, day)).classes('actions')
        panel = LeaderboardPanel(frame, services, watch, day, page)
        state = panel.state
        state.value = DayView(own, today=services.calendar.today())
        days.bind_from(state, Today.of)
        with panel:
            panel.entry_box().move(panel, 0)
            panel.share_button().classes('primary').move(panel, 1)
        with panel.standings:
            Section(partial(_show_page_links, t, day)).bind_from(state, Paging.of)
        with panel:
            saving = Section(partial(link_to_save_streak, t)).classes('actions')
            saving.bind_from(state, lambda view: view.day_to_save)
            panel.facts.move()  # so that the link follows the sentence about it
        with panel.facts:
            Text(tag='span').props('data-testid=streak').bind_from(state, partial(streak_words, t))
        with panel, bind_visibility(html.div().classes('actions'), state, lambda view: bool(_reportable(view))):
            button(t('Report a name'), lambda: _open_reporting(frame, services.reports, state.value))
        with html.div().classes('card').props('data-testid=history'):
            html.h2(t('Your latest daily games'))
            empty = ui.label(t('Finish a daily game, and you will see it here.')).classes('quiet')
            bind_visibility(empty, state, lambda view: not _history(view))
            Section(partial(_show_history, t), 'ul').classes('history').bind_from(state, _history)
            with bind_visibility(html.div().classes('actions'), state, lambda view: bool(_history(view))):
                ui.link(t('Your calendar and medals'), paths.ME).classes('button')
    follow(services.channel, [player_topic(frame.player), NEW_DAY], panel.load, CALM_SECONDS)


class Today(NamedTuple):
    """Which day it is, and whether the player has finished its ranked run."""

    day: date
    is_finished: bool

    @classmethod
    def of(cls, view: DayView) -> Self:
        return cls(view.today, view.has_finished_today)


def _show_day_links(t: Translator, day: date, today: Today) -> None:
    ui.link(t('Day before'), paths.leaderboard(day - DAY)).classes('button')
    if day + DAY < today.day:
        ui.link(t('Day after'), paths.leaderboard(day + DAY)).classes('button')
    if day < today.day:
        ui.link(t('Today'), paths.LEADERBOARD).classes('button')
    if not today.is_finished:
        ui.link(t('Play today’s game'), paths.daily(paths.TODAY)).classes('button primary')


class Paging(NamedTuple):
    """The page on show, how many there are, and which has the player's score."""

    page: int
    pages: int
    own_page: int | None

    @classmethod
    def of(cls, view: DayView) -> Self | None:
        if view.standings is None or view.standings.pages == 1:
            return None
        return cls(view.page, view.standings.pages, view.standings.page_of(view.listed.score) if view.listed else None)


def _show_page_links(t: Translator, day: date, paging: Paging) -> None:
    page, pages, own_page = paging
    targets = [
        (t('First page'), 1),
        (t('Previous page'), page - 1),
        (t('Next page'), page + 1),
        (t('Last page'), pages),
        (t('Your page'), own_page),
    ]
    with named(html.nav().classes('leaderboard-pages'), t('Pages')):
        ui.label(t('Page {number} of {total}', number=page, total=pages)).classes('quiet').props('data-testid=page')
        with html.div().classes('actions'):
            for label, target in targets:
                if target and target != page and target <= pages:
                    ui.link(label, paths.leaderboard(day, target)).classes('button')


def _history(view: DayView) -> list[Result]:
    return view.own.history if view.own else []


def _show_history(t: Translator, results: list[Result]) -> None:
    for result in results:
        with html.li():
            ui.link(t.day(result.day), paths.leaderboard(result.day))
            html.b(t.number(result.score))
            ui.link(t('Review'), paths.review(result.run))


def _reportable(view: DayView) -> list[LeaderboardEntry]:
    return [line.entry for line in view.lines if line.entry.name and not line.is_mine]


def _open_reporting(frame: PageFrame, reports: Reports, view: DayView) -> None:
    """Open a dialog that lists the other players' names on this page, each with a Report button."""

    async def report(entry: LeaderboardEntry) -> None:
        await in_thread(reports.report, frame.player, entry.id)
        dialog.close()
        frame.say(t('Thank you. The people who run this site will look at that name.'))

    t = frame.t
    with sheet(t('Report a name')) as dialog:
        ui.label(t('Is one of these names rude or unkind?')).classes('quiet')
        with html.ul().classes('people'):
            for entry in _reportable(view):
                with html.li():
                    html.bdi(entry.name).props('translate=no')
                    control = button(t('Report'), partial(report, entry)).props('data-testid=report')
                    named(control, t('Report {name}', name=t.name(entry.name)))
