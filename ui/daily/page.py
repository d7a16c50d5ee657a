"""The daily's page: the game, its medals and its entry form, kept up to date across midnight."""

from contextlib import suppress
from functools import partial

from engine.blocks import Turn
from engine.daily.mode import medal_for, next_medal
from engine.errors import StoreError
from engine.runs.run import Run
from engine.services import Services
from ui import paths
from ui.blocks.ending import again_button, review_link, run_card
from ui.blocks.game import BlocksGame
from ui.blocks.titles import medal_name
from ui.blocks.verdict import Chances, Verdict
from ui.daily.caption import TODAYS, DailyCaption, way_to_medal
from ui.daily.reminder import Reminder, find_reminders, show_reminders
from ui.leaderboard.panel import LeaderboardPanel, daily_story
from ui.leaderboard.view import LeaderboardWatch
from ui.server.runtime.chores import NEW_DAY
from ui.server.runtime.following import follow
from ui.server.runtime.threads import in_thread
from ui.server.runtime.workers import Workers
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import OnChange, Section, State, whole
from ui.today.strip import TodayStrip


class DailyPage:
    """The 8×8 game as the daily."""

    def __init__(
        self,
        frame: PageFrame,
        services: Services,
        workers: Workers,
        chances: Chances,
        leaderboards: LeaderboardWatch,
        start: Run,
    ) -> None:
        self._frame = frame
        self._services = services
        self._chances = chances
        self._leaderboards = leaderboards
        self._last_ranked = start.id if start.ranked else ''
        self._game = game = BlocksGame(frame, services, workers, start)
        frame.set_preview('daily', frame.t('Eightfold daily game, {day}', day=start.day or services.calendar.today()))
        game.add_start_over()
        game.add_lesson(frame.t('Only your first game of each day counts.') if start.ranked else '')
        with game.caption:
            self._caption = DailyCaption(frame.t, game.state, services.calendar.today())
        with game.hud:
            self._reminders = State[tuple[Reminder, ...]](())
            Section(show_reminders).classes('left-over reminder').bind_from(self._reminders, whole)
            OnChange(self._on_new_run).bind_from(game.state, lambda run: (run.id, run.ended))
        game.add_ending(self._draw_ending)
        game.playfield.moved.subscribe(self._celebrate_medal)
        game.session.followed.subscribe(self._remind)
        follow(services.channel, [NEW_DAY], partial(game.session.change, self._begin_new_day))

    async def load(self) -> None:
        await self._game.load()
        await self._remind()

    async def _remind(self) -> None:
        with suppress(StoreError):  # the game works without the reminders
            run = self._game.session.saved
            self._reminders.value = await in_thread(find_reminders, self._frame.t, self._services.daily, run)

    async def _on_new_run(self) -> None:
        run = self._game.session.saved
        if run.ranked:
            self._last_ranked = run.id
        if run.day != self._services.calendar.today():
            self._frame.replace_address(paths.series(run))  # so that a reload keeps these pieces
        elif self._frame.client.request.query_params:
            self._frame.replace_address(TODAYS)  # the address named an earlier day
        await self._remind()

    async def _begin_new_day(self) -> None:
        today, run = self._services.calendar.today(), self._game.session.saved
        was_todays, self._caption.today.value = run.day == self._caption.today.value, today
        if was_todays and run.day != today and not run.game.played and not run.ended:
            self._game.session.show(await in_thread(self._services.runs.daily, run.player))
            self._frame.say(self._frame.t('It’s a new day! Here is today’s game.'))
        else:
            await self._remind()

    def _celebrate_medal(self, turn: Turn) -> None:
        medal = medal_for(turn.game.score)
        if medal and medal != medal_for(turn.game.score - turn.points) and self._game.session.saved.ranked:
            self._frame.say(medal_name(self._frame.t, medal))
            self._frame.play('win', buzz=60)

    def _draw_ending(self, run: Run) -> None:
        assert run.day is not None
        t = self._frame.t
        medal = medal_for(run.game.score) if run.ranked else None
        title, near = medal_name(t, medal) if medal else '', ''
        if run.ranked and next_medal(run.game.score):
            near = way_to_medal(t, run.game.score)
        elif not run.ranked and run.id == self._last_ranked:
            # Translators: This ranked game ended no higher than one from the player's other device. Keep it short.
            near = t('Only your better game counts.')
        card = run_card(t, run, self._game.scores.best, title=title, near=near)
        if medal:
            card.show_medal(medal.name)
        panel = LeaderboardPanel(self._frame, self._services, self._leaderboards, run.day)
        with card.actions:
            again = again_button(t('Play again'), self._game.play_again)
            review_link(t, run)
            share = ShareButton(t('Share your score'))
            share.bind_from(panel.state, lambda view: daily_story(t, run, view, self._frame.links))
            (share if run.ranked else again).classes('primary').move(target_index=0)
        with card.below:
            Verdict(self._frame, self._chances, run)
            panel.entry_box(is_under_score=run.ranked)
            TodayStrip(self._frame, self._services)
        if not run.ranked:
            with panel.facts:
                panel.share_button()
