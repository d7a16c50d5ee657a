"""The leaderboard's own page: all of a day's entries, a page at a time, and the player's latest dailies."""

from datetime import date
from typing import NamedTuple, Self

from nicegui import html, ui

from engine.runs.days import DAY, day_name
from engine.service.channel import player_topic
from engine.service.daily import PlayerDay, Result
from engine.service.services import Services
from ui import paths
from ui.leaderboard.panel import LeaderboardPanel, streak_words
from ui.leaderboard.view import DayView
from ui.leaderboard.watch import LeaderboardWatch
from ui.server.following import CALM_SECONDS, follow
from ui.server.news import NEW_DAY
from ui.shell.frame import PageFrame
from ui.shell.state import Text, View
from ui.shell.widgets import named

LATEST_DAYS = 7


def leaderboard_page(
    frame: PageFrame, services: Services, watch: LeaderboardWatch, day: date, page: int, own: PlayerDay
) -> None:
    with html.div().classes('page narrow'):
        with html.div().classes('page-top'):
            html.h1('Daily table')
            days = DayLinks(day)
        panel = LeaderboardPanel(frame, services, watch, day, page)
        state = panel.state
        state.value = DayView(own, today=services.calendar.today())
        days.bind_from(state, Today.of)
        with panel:
            panel.entry_box().move(panel, 0)
        with panel.standings:
            PageLinks(day).bind_from(state, Paging.of)
        with panel.facts:
            Text(tag='span').props('data-testid=streak').bind_from(state, streak_words)
        LatestDailies().bind_from(state, lambda view: view.own.history[:LATEST_DAYS] if view.own else [])
    follow(services.channel, [player_topic(frame.player), NEW_DAY], panel.load, CALM_SECONDS)


class Today(NamedTuple):
    """Which day it is, and whether the player has finished its ranked run."""

    day: date
    is_finished: bool

    @classmethod
    def of(cls, view: DayView) -> Self:
        return cls(view.today, bool(view.own and view.own.history and view.own.history[0].day == view.today))


class DayLinks(View[Today]):
    """The way to other days, and to today's daily."""

    def __init__(self, day: date) -> None:
        super().__init__()
        self.classes('actions')
        self._day = day

    def draw(self, shown: Today) -> None:
        with self.clear():
            ui.link('Earlier', paths.leaderboard(self._day - DAY)).classes('button')
            if self._day + DAY < shown.day:
                ui.link('Later', paths.leaderboard(self._day + DAY)).classes('button')
            if self._day < shown.day:
                ui.link('Today’s table', paths.LEADERBOARD).classes('button')
            if not shown.is_finished:
                ui.link('Play today’s', paths.daily(paths.TODAY)).classes('button primary')


class Paging(NamedTuple):
    """The page on show, how many there are, and which has the player's score."""

    page: int
    pages: int
    own_page: int | None

    @classmethod
    def of(cls, view: DayView) -> Self:
        if view.standings is None:
            return cls(1, 1, None)
        return cls(view.page, view.standings.pages, view.standings.page_of(view.listed.score) if view.listed else None)


class PageLinks(View[Paging]):
    """The way through a table of more than one page."""

    def __init__(self, day: date) -> None:
        super().__init__()
        self._day = day

    def draw(self, shown: Paging) -> None:
        page, pages, own_page = shown
        self.clear()
        if pages == 1:
            return
        targets = {'First': 1, 'Previous': page - 1, 'Next': page + 1, 'Last': pages, 'Your page': own_page}
        with self, named(html.nav().classes('table-pages'), 'Pages of the table'):
            ui.label(f'Page {page:,} of {pages:,}').classes('quiet').props('data-testid=page')
            with html.div().classes('actions'):
                for label, target in targets.items():
                    if target and target != page and target <= pages:
                        ui.link(label, paths.leaderboard(self._day, target)).classes('button')


class LatestDailies(View[list[Result]]):
    """The player's last few ranked runs."""

    def __init__(self) -> None:
        super().__init__()
        self.classes('card').props('data-testid=history')

    def draw(self, shown: list[Result]) -> None:
        with self.clear():
            html.h2('Your latest dailies')
            if not shown:
                ui.label('Each ranked run that you finish is listed here.').classes('quiet')
                return
            with html.ul().classes('history'):
                for result in shown:
                    with html.li():
                        ui.link(day_name(result.day), paths.leaderboard(result.day))
                        html.b(f'{result.score:,}')
                        ui.link('Review', paths.review(result.run))
            with html.div().classes('actions'):
                ui.link('Your calendar and medals', paths.ME).classes('button')
