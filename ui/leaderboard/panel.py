"""A day's leaderboard as one player sees it. It keeps itself current, and never shows an old list as current."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from nicegui import background_tasks, binding, ui

from engine.runs.days import day_name
from engine.service.daily import PlayerDay
from engine.service.errors import StoreError
from engine.service.services import Services
from engine.service.standings import Entry, Place, Standings
from ui.leaderboard.form import EntryBox, EntryStatus
from ui.leaderboard.standings import draw_standings
from ui.leaderboard.watch import LeaderboardWatch
from ui.server.threads import in_thread
from ui.shell.frame import Frame
from ui.shell.phrases import counted, duration
from ui.shell.view import View
from ui.shell.widgets import box, button, link, text


@dataclass(frozen=True)
class DayView:
    """What has been read of a day so far."""

    own: PlayerDay | None = None
    standings: Standings | None = None
    failed: bool = False

    @property
    def listed(self) -> Entry | None:
        """The player's entry, unless it has been taken off."""
        entry = self.own.entry if self.own else None
        return entry if entry and not entry.removed else None

    @property
    def place(self) -> Place | None:
        return self.standings.place(self.listed.score) if self.standings and self.listed else None


@binding.bindable_dataclass
class DayState:
    """What the list, the form and the streak are bound to."""

    view: DayView


def streak_words(view: DayView) -> str:
    return f'Streak: {counted(view.own.streak, "day")}' if view.own else ''


class EntryList(View[DayView]):
    """The entries, or why they cannot be shown."""

    def __init__(self, retry: Callable[[], Any]) -> None:
        super().__init__()
        self.props('data-testid=table')
        self._retry = retry

    def draw(self, shown: DayView) -> None:
        with self.clear():
            if shown.failed:
                with box('failure').props('role=alert'):
                    text('The table cannot be read just now.')
                    button('Retry', self._retry)
            elif shown.standings:
                draw_standings(shown.standings, shown.listed)
            else:
                text('Reading the table…', 'quiet')


class LeaderboardPanel(ui.element):
    """The card with a day's entries. Its owner puts the form where it is wanted, with `entry_box`."""

    def __init__(
        self, frame: Frame, services: Services, watch: LeaderboardWatch, day: date, *, link_to_all: bool = True
    ) -> None:
        super().__init__()
        self.state = DayState(DayView())
        self._frame = frame
        self._daily = services.daily
        self._calendar = services.calendar
        self._watch = watch
        self._day = day
        self._read_on = self._calendar.today()
        with self.classes('card table'):
            text(f'Table of {day_name(day)}', tag='h2')
            EntryList(self.load).bind_from(self.state, 'view', lambda view: view)
            with box('facts') as self.facts:
                self._countdown = text('', tag='span').props('data-testid=countdown translate=no')
                if link_to_all:
                    link('Past days', '/table')
            watch.join(day, self._hear)
        self._count_down()
        background_tasks.create(self.load(), name='read the leaderboard', context=self)

    def entry_box(self) -> EntryBox:
        return EntryBox(self._post).bind_from(self.state, 'view', lambda view: EntryStatus.of(view.own))

    async def load(self) -> None:
        self._read_on = self._calendar.today()
        try:
            own = await in_thread(self._daily.player_day, self._frame.player, self._day)
            view = DayView(own, await in_thread(self._daily.standings, self._day))
        except StoreError:
            view = DayView(self.state.view.own, failed=True)
        if not self.is_deleted:
            self.state.view = view

    async def _hear(self, standings: Standings | None) -> None:
        if self.is_deleted:
            return
        self._count_down()
        view, is_new_day = self.state.view, self._read_on != self._calendar.today()
        if standings == view.standings and not is_new_day:
            return
        # The player's own day may have changed too: posted from another tab, or taken down by the operator.
        shrank = standings and view.standings and standings.entries <= view.standings.entries
        if standings and (view.own is None or view.own.can_post or shrank or is_new_day):
            await self.load()
        else:
            self.state.view = replace(view, standings=standings, failed=standings is None)

    async def _post(self, name: str) -> None:
        await in_thread(self._daily.post, self._frame.player, self._day, name)
        await self.load()
        place = self.state.view.place
        self._frame.announce(f'Your score is up: {place}.' if place else 'Your score is up.')

    def _count_down(self) -> None:
        if self._day == self._calendar.today():
            self._countdown.text = f'Next daily in {duration(self._calendar.until_next_daily())}'
        else:
            self._countdown.text = 'Today’s daily is open'

    def _handle_delete(self) -> None:
        self._watch.leave(self._day, self._hear)
        super()._handle_delete()
