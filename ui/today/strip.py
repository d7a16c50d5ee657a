"""The strip "Today": what is done and left, the streak, and the next step."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import partial

from nicegui import html, ui

from engine.calendar import DAY, start_of
from engine.channel import player_topic
from engine.daily.mode import medal_for
from engine.errors import StoreError
from engine.groups.news import group_topic
from engine.groups.tables import GroupPlace
from engine.services import Services
from engine.today.service import DRILLS_PER_DAY, DayRound
from ui import paths
from ui.language import Translator
from ui.server.runtime.chores import NEW_DAY
from ui.server.runtime.following import CALM_SECONDS, follow
from ui.server.runtime.page_tasks import start_task
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import Section, State, Text, whole
from ui.today.stories import day_story


class TodayStrip(ui.element):
    """It keeps itself current, and keeps its space while it loads."""

    def __init__(
        self,
        frame: PageFrame,
        services: Services,
        start: DayRound | None = None,
        *,
        on_read: Callable[[DayRound], None] | None = None,
    ) -> None:
        super().__init__('section')
        self._frame = frame
        self._t = t = frame.t
        self._today = services.today
        self._round = State(start)
        self._on_read = on_read
        self._utc_offset: timedelta | None = None
        with self.classes('today').props('data-testid=today'):
            with html.div().classes('today-top'):
                html.h2(t('Today'))
                Text().classes('today-streak').props('data-testid=streak').bind_from(self._round, self._streak_words)
            Section(self._show_steps, 'ul').classes('today-steps').bind_from(self._round, whole)
            self._note = Text().classes('quiet').props('data-testid=today-note')
            self._note.bind_from(self._round, self._note_words)
            Section(partial(link_to_save_streak, t)).classes('actions').bind_from(self._round, _day_to_save)
            groups = Section(self._show_groups, 'ul').classes('people today-groups').props('data-testid=group-places')
            groups.bind_from(self._round, lambda today: today.groups if today else None)
            Section(self._show_share).classes('actions').bind_from(self._round, whole)
        self._follower = follow(services.channel, [player_topic(frame.player), NEW_DAY], self._read, CALM_SECONDS)
        start_task(self.client, self._load(start))

    async def _load(self, start: DayRound | None) -> None:
        with suppress(StoreError):  # the follower reads again when the store is back
            await (self._show(start) if start else self._read())

    async def _read(self) -> None:
        await self._show(await in_thread(self._today.round, self._frame.player))

    async def _show(self, today: DayRound) -> None:
        self._round.value = today
        if self._on_read:
            self._on_read(today)
        self._follower.also_follow([group_topic(group.id) for group in today.groups])
        if today.is_done and self._utc_offset is None:
            self._utc_offset = await browser.utc_offset(self.client, start_of(today.day + DAY))
            self._note.text = self._note_words(self._round.value)

    def _streak_words(self, today: DayRound | None) -> str:
        if not (today and today.streak):
            return ''
        if today.is_new_to_words:
            return self._t.plural('Streak: {count} day', 'Streak: {count} days', today.streak)
        # Translators: The daily word puzzle has a streak of its own, so this one names its game.
        return self._t.plural('Blocks streak: {count} day', 'Blocks streak: {count} days', today.streak)

    def _note_words(self, today: DayRound | None) -> str:
        t = self._t
        if today is None:
            return ''
        if today.streak_if_mended:
            return t('You can still save your Blocks streak. Finish yesterday’s game before today ends.')
        if not today.streak:
            return t('Finish today’s game of Blocks to start a Blocks streak.')
        if not today.blocks:
            return t('Finish today’s game of Blocks to keep your Blocks streak.')
        if not today.is_done:
            return t('Come back tomorrow to keep your Blocks streak.')
        if self._utc_offset is None:
            return t('All done for today!')
        local = (datetime.combine(today.day, time.min) + self._utc_offset).time()
        return t.sentences(t('All done for today!'), t('The next daily games come at {time}.', time=t.clock(local)))

    def _show_steps(self, today: DayRound) -> None:
        t = self._t
        score = t.number(today.blocks.game.score) if today.blocks else t('Play')
        invitation = t('Level {number}', number=1) if today.is_new_to_words else t('Play')
        stars = '★' * today.words.stars if today.words else invitation
        drills = t('{count} of {total}', count=today.drills, total=DRILLS_PER_DAY)
        blocks_path = paths.leaderboard(today.day) if today.blocks else paths.daily(paths.TODAY)
        steps = [
            # Translators: The daily 8×8 game, beside "Words" and "Drills". Keep it short.
            _step(t('Blocks'), score, blocks_path, is_done=bool(today.blocks)),
            _step(t('Words'), stars, words_path(today), is_done=bool(today.words)),
            _step(t('Drills'), drills, paths.DRILLS, is_done=today.drills == DRILLS_PER_DAY),
        ]
        if today.blocks and (medal := medal_for(today.blocks.game.score)):
            steps[0].props['data-medal'] = medal.name
        if left := [step for step in steps if 'data-done' not in step.props]:
            left[0].props('aria-current=step')

    def _show_groups(self, groups: list[GroupPlace]) -> None:
        t = self._t
        games = {'blocks': t('Blocks'), 'words': t('Words')}
        for group in groups:
            with html.li():
                with ui.link(target=paths.group(group.id)):
                    html.bdi(group.name or t('Group')).props('translate=no')
                for game, place in group.places.items():
                    rank = t('{place} of {total}', place=t.ordinal(place.rank), total=place.entries)
                    html.span(t('{game}: {place}', game=games[game], place=rank)).classes('badge')

    def _show_share(self, today: DayRound) -> None:
        if today.blocks or today.words:
            t = self._t
            ShareButton(t('Share your day'), day_story(t, self._frame.links, today), label=t('Share your day'))

    def _handle_delete(self) -> None:
        self._follower.stop()
        super()._handle_delete()


def words_path(today: DayRound) -> str:
    """The daily can have dozens of letters, which is no way to learn the game."""
    return paths.level(1) if today.is_new_to_words else paths.words_daily(paths.TODAY)


def link_to_save_streak(t: Translator, yesterday: date) -> None:
    ui.link(t('Save your streak'), paths.daily(yesterday)).classes('button').props('data-testid=save-streak')


def _day_to_save(today: DayRound | None) -> date | None:
    return today.day - DAY if today and today.streak_if_mended else None


def _step(name: str, result: str, path: str, *, is_done: bool) -> ui.link:
    with html.li(), ui.link(target=path) as link:
        html.span(name)
        html.b(result)
    link.props.set_bool('data-done', is_done)
    return link
