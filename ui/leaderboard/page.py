"""The leaderboard's own page: all of a day's entries, a page at a time, and the player's latest dailies."""

from datetime import date
from typing import NamedTuple, Self

from engine.runs.days import DAY, day_name
from engine.service.channel import player_topic
from engine.service.daily import PlayerDay, Result
from engine.service.services import Services
from ui.leaderboard.panel import LeaderboardPanel, streak_words
from ui.leaderboard.view import DayView
from ui.leaderboard.watch import LeaderboardWatch
from ui.server.news import NEW_DAY
from ui.server.rereading import Rereader
from ui.shell.frame import PageFrame
from ui.shell.view import View
from ui.shell.widgets import box, link, named, text

LATEST_DAYS = 7


def leaderboard_page(
    frame: PageFrame, services: Services, watch: LeaderboardWatch, day: date, page: int, own: PlayerDay
) -> None:
    with box('page narrow'):
        with box('page-top'):
            text('Daily table', tag='h1')
            days = DayLinks(day)
        panel = LeaderboardPanel(frame, services, watch, day, page)
        state = panel.state
        state.view = DayView(own, today=services.calendar.today())
        days.bind_from(state, 'view', Today.of)
        with panel:
            panel.entry_box().move(panel, 0)
        with panel.standings:
            PageLinks(day).bind_from(state, 'view', Paging.of)
        with panel.facts:
            text('', tag='span').props('data-testid=streak').bind_text_from(state, 'view', streak_words)
        LatestDailies().bind_from(state, 'view', lambda view: view.own.history[:LATEST_DAYS])
    Rereader(services.channel, [player_topic(frame.player), NEW_DAY], panel.load)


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
            link('Earlier', f'/table?day={self._day - DAY}', 'button')
            if self._day + DAY < shown.day:
                link('Later', f'/table?day={self._day + DAY}', 'button')
            if self._day < shown.day:
                link('Today’s table', '/table', 'button')
            if not shown.is_finished:
                link('Play today’s', '/?day=today', 'button primary')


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
        with self, named(box('table-pages', 'nav'), 'Pages of the table'):
            text(f'Page {page:,} of {pages:,}', 'quiet').props('data-testid=page')
            with box('actions'):
                for label, target in targets.items():
                    if target and target != page and target <= pages:
                        link(label, f'/table?day={self._day}&page={target}', 'button')


class LatestDailies(View[list[Result]]):
    """The player's last few ranked runs."""

    def __init__(self) -> None:
        super().__init__()
        self.classes('card').props('data-testid=history')

    def draw(self, shown: list[Result]) -> None:
        with self.clear():
            text('Your latest dailies', tag='h2')
            if not shown:
                text('Each ranked run that you finish is listed here.', 'quiet')
                return
            with box('history', 'ul'):
                for result in shown:
                    with box(tag='li'):
                        link(day_name(result.day), f'/table?day={result.day}')
                        text(f'{result.score:,}', tag='b')
                        link('Review', f'/replay/{result.run}')
            with box('actions'):
                link('Your calendar and medals', '/me', 'button')
