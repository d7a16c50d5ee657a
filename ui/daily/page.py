"""The daily's page: the game, its medals and its entry form, kept true across midnight."""

from contextlib import suppress
from functools import partial

from engine.blocks import Turn
from engine.runs import Run
from engine.runs.daily import medal_for
from engine.service.errors import StoreError
from engine.service.services import Services
from ui import paths
from ui.blocks.ending import ResultCard, fact
from ui.blocks.game import BlocksGame
from ui.daily.caption import TODAYS, DailyCaption
from ui.daily.reminder import Reminder
from ui.daily.story import daily_story
from ui.leaderboard.panel import LeaderboardPanel, streak_words
from ui.leaderboard.watch import LeaderboardWatch
from ui.server.following import follow
from ui.server.news import NEW_DAY
from ui.server.threads import in_thread
from ui.server.workers import Workers
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import OnChange

RANKED_LESSON = 'This run is today’s ranked one. It does not come back.'


class DailyPage:
    """The 8×8 game as the daily."""

    def __init__(
        self, frame: PageFrame, services: Services, workers: Workers, leaderboards: LeaderboardWatch, start: Run
    ) -> None:
        self._frame = frame
        self._services = services
        self._leaderboards = leaderboards
        self._game = game = BlocksGame(frame, services, workers, start)
        game.add_start_over()
        game.add_lesson(RANKED_LESSON if start.ranked else '')
        with game.caption:
            self._caption = DailyCaption(game.state, services.calendar.today())
        with game.hud:
            self._reminder = Reminder(services.daily)
            OnChange(self._on_new_run).bind_from(game.state, lambda run: run.id)
        game.add_ending(self._draw_ending)
        game.playfield.moved.subscribe(self._celebrate_medal)
        game.session.followed.subscribe(self._remind)
        follow(services.channel, [NEW_DAY], partial(game.session.change, self._begin_new_day))

    async def load(self) -> None:
        await self._game.load()
        await self._reminder.update(self._game.session.saved)

    async def _remind(self) -> None:
        with suppress(StoreError):  # it is only a link
            await self._reminder.update(self._game.session.saved)

    async def _on_new_run(self) -> None:
        run = self._game.session.saved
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
            self._frame.say('A new day, and a new daily.')
        else:
            await self._remind()

    def _celebrate_medal(self, turn: Turn) -> None:
        medal = medal_for(turn.game.score)
        if medal and medal != medal_for(turn.game.score - turn.points) and self._game.session.saved.ranked:
            self._frame.say(f'{medal.name.title()} medal!')
            self._frame.play('win', buzz=60)

    def _draw_ending(self, run: Run) -> None:
        assert run.day is not None
        medal = medal_for(run.game.score) if run.ranked else None
        headline = f'{medal.name.title()} medal' if medal else ''
        card = ResultCard(run, self._game.scores.best, self._game.play_again, headline)
        card.heading.props.set_optional('data-medal', medal.name if medal else None)
        panel = LeaderboardPanel(self._frame, self._services, self._leaderboards, run.day)
        with card.facts:
            fact().props('data-testid=streak').bind_from(panel.state, streak_words)
        with card.middle:
            panel.entry_box()
        with card.actions:
            share = ShareButton('Share this run')
            share.bind_from(panel.state, lambda view: daily_story(run, view, self._frame.links))
