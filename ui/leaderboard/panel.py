"""The card with a day's entries. It keeps itself current, and never shows an old list as current."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from nicegui import html, ui

from engine.errors import StoreError
from engine.leaderboard.standings import Standings
from engine.runs.run import Run
from engine.services import Services
from ui import paths
from ui.language import Translator
from ui.leaderboard.form import EntryStatus, show_entry
from ui.leaderboard.standings import ScoreCounts, note_words, place_words, rank_words, show_histogram, show_lines
from ui.leaderboard.view import DayView, LeaderboardWatch, WatchedDay
from ui.paths import Links
from ui.server.runtime.page_tasks import start_task
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import Section, State, Text, bind_visibility
from ui.shell.widgets import button
from ui.today.stories import blocks_story

TOP = 10  # entries in the short list beside a game


class LeaderboardPanel(ui.element):
    """One page of a day's entries, or without a page its top ten. Its owner places the form, with `entry_box`."""

    def __init__(
        self, frame: PageFrame, services: Services, watch: LeaderboardWatch, day: date, page: int | None = None
    ) -> None:
        super().__init__()
        self.state = state = State(DayView(today=services.calendar.today()))
        self._frame = frame
        self._t = t = frame.t
        self._daily = services.daily
        self._calendar = services.calendar
        self._watched = watch.join(self.client, day, partial(WatchedDay, services.daily, services.channel, day))
        self._day = day
        self._page = page
        self._reading = asyncio.Lock()  # so that a slow read cannot replace a later one
        with self.classes('card table'):
            html.h2(t('Leaderboard for {day}', day=day))
            with html.div().classes('standings').props('data-testid=table') as self.standings:
                Section(self._show_failure).bind_from(state, lambda view: view.failed)
                self._place = Text().classes('place').bind_from(state, partial(place_words, t))
                Text().classes('quiet').bind_from(state, partial(note_words, t))
                Section(partial(show_histogram, t)).bind_from(state, ScoreCounts.of)
                lines = Section(partial(show_lines, t), 'ol').classes('entries').props('role=list')
                lines.bind_from(state, lambda view: view.lines)
            if page:  # under a game, the "Today" strip already says how to save the streak
                Text().classes('quiet').props('data-testid=mend').bind_from(state, partial(_save_streak_words, t))
            with html.div().classes('facts') as self.facts:
                self._countdown = Text(tag='span').props('data-testid=countdown translate=no')
                if page is None:
                    ui.link(t('Full leaderboard'), paths.leaderboard(day))
                    self.facts.move(target_index=1)  # over the list, which would push the link down as it grew
            self._watched.read.subscribe(self._on_standings, unsubscribe_on_delete=False)
        self._count_down()
        start_task(self.client, self.load())

    def entry_box(self, *, is_under_score: bool = False) -> ui.element:
        """The form that posts a score. With `is_under_score` it omits the score, and keeps its space while loading."""

        def draw(status: EntryStatus) -> None:
            show_entry(self._t, post, is_under_score, status)
            if status.entry and self._page is None:  # under a game, the list is a screen further down
                place = Text().classes('posted-place').props('data-testid=posted-place')
                place.bind_from(self.state, partial(place_words, self._t))

        async def post(name: str) -> None:
            await self._post(name)
            browser.focus(entry)  # the form has gone
            browser.reveal(self._place if self._page else entry, 'nearest')

        entry = Section(draw).classes('entry-box' if is_under_score else '').props('tabindex=-1')
        return entry.bind_from(self.state, lambda view: EntryStatus.of(view.own))

    def share_button(self) -> ui.element:
        """Shares the day's ranked run, once it has ended, whatever is played afterwards."""

        def story(view: DayView) -> str:
            run = view.own.ranked if view.own else None
            return daily_story(self._t, run, view, self._frame.links) if run and run.ended else ''

        share = ShareButton(self._t('Share your score'), label=self._t('Share your ranked game'))
        return bind_visibility(share.bind_from(self.state, story), self.state, lambda view: bool(story(view)))

    async def load(self) -> None:
        """Read both the player's day and the leaderboard."""
        async with self._reading:
            today = self._calendar.today()
            try:
                own = await in_thread(self._daily.player_day, self._frame.player, self._day)
                standings = await in_thread(self._daily.standings, self._day)
            except StoreError:
                await self._show(self.state.value, None)
            else:
                await self._show(DayView(own, today=today), standings)

    async def _on_standings(self, standings: Standings | None) -> None:
        if self._reading.locked():  # the watch reads again within seconds
            return
        view = self.state.value
        is_new_day = view.today != self._calendar.today()
        if standings == view.standings and not is_new_day:
            if view.page > 1:  # the standings hold only the first page's names
                async with self._reading:
                    await self._show(view, standings)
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
        self.state.value = view
        self._count_down()

    async def _post(self, name: str) -> None:
        await in_thread(self._daily.post, self._frame.player, self._day, name)
        await self.load()
        self._frame.announce(
            self._t.sentences(self._t('Your score is posted.'), place_words(self._t, self.state.value))
        )

    def _count_down(self) -> None:
        t, view = self._t, self.state.value
        if self._day != self._calendar.today() and view.own and not view.has_finished_today:
            self._countdown.text = t('Today’s game is ready to play')
        else:
            self._countdown.text = t('Next daily game in {time}', time=t.duration(self._calendar.until_next_daily()))

    def _show_failure(self, _: bool) -> None:
        with html.div(role='alert').classes('failure'):
            ui.label(self._t('We can’t load the leaderboard just now.'))
            button(self._t('Try again'), self.load)

    def _handle_delete(self) -> None:
        self._watched.read.unsubscribe(self._on_standings)
        super()._handle_delete()


def streak_words(t: Translator, view: DayView) -> str:
    return t.plural('Streak: {count} day', 'Streak: {count} days', view.own.streak) if view.own else ''


def _save_streak_words(t: Translator, view: DayView) -> str:
    is_mendable = view.own and view.own.streak_if_mended
    return t('You can still save your streak. Finish yesterday’s game before today ends.') if is_mendable else ''


def daily_story(t: Translator, run: Run, view: DayView, links: Links) -> str:
    """The text that shares a run. After linking devices, it may be neither the ranked run nor the posted one."""
    own, place = view.own, view.place
    course = own.course if own and own.ranked and own.ranked.id == run.id else ()
    is_its_place = view.listed and view.listed.score == run.game.score
    rank = rank_words(t, place) if place and is_its_place and place.entries > 1 else ''
    streak = own.streak_that_day if own else 0
    return blocks_story(t, links, run, course, streak, rank)
