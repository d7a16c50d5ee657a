"""The card with a day's entries. It keeps itself current, and never shows an old list as current."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from nicegui import background_tasks, ui

from engine.runs.days import day_name
from engine.service.errors import StoreError
from engine.service.services import Services
from engine.service.standings import Standings
from ui.leaderboard.form import EntryBox, EntryStatus
from ui.leaderboard.standings import EntryLines, Histogram, ScoreCounts, note_words, place_words
from ui.leaderboard.view import DayState
from ui.leaderboard.view import DayView as DayView
from ui.leaderboard.watch import LeaderboardWatch
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted, duration
from ui.shell.view import View
from ui.shell.widgets import box, button, link, text

TOP = 10  # the entries beside a game


def streak_words(view: DayView) -> str:
    return f'Streak: {counted(view.own.streak, "day")}' if view.own else ''


class LeaderboardPanel(ui.element):
    """One page of a day's entries, or without a page its top ten. Its owner places the form, with `entry_box`."""

    def __init__(
        self, frame: PageFrame, services: Services, watch: LeaderboardWatch, day: date, page: int | None = None
    ) -> None:
        super().__init__()
        self.state = state = DayState(DayView(today=services.calendar.today()))
        self._frame = frame
        self._daily = services.daily
        self._calendar = services.calendar
        self._watch = watch
        self._day = day
        self._page = page
        self._reading = asyncio.Lock()  # so that a slow read cannot replace a later one
        with self.classes('card table'):
            text(f'Table of {day_name(day)}', tag='h2')
            with box('standings').props('data-testid=table') as self.standings:
                Failure(self.load).bind_from(state, 'view', lambda view: view.failed)
                text('', 'place').bind_text_from(state, 'view', place_words)
                text('', 'quiet').bind_text_from(state, 'view', note_words)
                Histogram().bind_from(state, 'view', ScoreCounts.of)
                EntryLines().bind_from(state, 'view', lambda view: view.lines)
            with box('facts') as self.facts:
                self._countdown = text('', tag='span').props('data-testid=countdown translate=no')
                if page is None:
                    link('Whole table and past days', f'/table?day={day}')
            watch.join(day, self._hear)
        self._count_down()
        background_tasks.create(self.load(), name='read the leaderboard', context=self)

    def entry_box(self) -> EntryBox:
        return EntryBox(self._post).bind_from(self.state, 'view', lambda view: EntryStatus.of(view.own))

    async def load(self) -> None:
        """Read both the player's day and the table."""
        async with self._reading:
            today = self._calendar.today()
            try:
                own = await in_thread(self._daily.player_day, self._frame.player, self._day)
                standings = await in_thread(self._daily.standings, self._day)
            except StoreError:
                await self._show(self.state.view, None)
            else:
                await self._show(DayView(own, today=today), standings)

    async def _hear(self, standings: Standings | None) -> None:
        if self.is_deleted or self._reading.locked():  # the watch reads again within seconds
            return
        view = self.state.view
        is_new_day = view.today != self._calendar.today()
        if standings == view.standings and not is_new_day:
            self._count_down()
            return
        # The player's own day may have changed too: posted from another tab, or taken down by the operator.
        shrank = standings and view.standings and standings.entries <= view.standings.entries
        if standings and (view.own is None or view.own.can_post or shrank or is_new_day):
            await self.load()
        else:
            async with self._reading:
                await self._show(view, standings)

    async def _show(self, view: DayView, standings: Standings | None) -> None:
        view = replace(view, standings=None, entries=(), failed=True)
        if standings:
            page = min(self._page or 1, standings.pages)
            with suppress(StoreError):
                entries = standings.top if page == 1 else await in_thread(self._daily.page, standings, page)
                shown = tuple(entries if self._page else entries[:TOP])
                view = replace(view, standings=standings, entries=shown, page=page, failed=False)
        if not self.is_deleted:
            self.state.view = view
            self._count_down()

    async def _post(self, name: str) -> None:
        await in_thread(self._daily.post, self._frame.player, self._day, name)
        await self.load()
        place = self.state.view.place
        self._frame.announce(f'Your score is up: {place}.' if place and place.entries > 1 else 'Your score is up.')

    def _count_down(self) -> None:
        if self._day == self._calendar.today():
            self._countdown.text = f'Next daily in {duration(self._calendar.until_next_daily())}'
        else:
            self._countdown.text = 'Today’s daily is open'

    def _handle_delete(self) -> None:
        self._watch.leave(self._day, self._hear)
        super()._handle_delete()


class Failure(View[bool]):
    """Says that the table cannot be read, and offers a retry."""

    def __init__(self, retry: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self._retry = retry

    def draw(self, shown: bool) -> None:
        self.clear()
        if shown:
            with self, box('failure').props('role=alert'):
                text('The table cannot be read just now.')
                button('Retry', self._retry)
