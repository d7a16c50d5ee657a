"""Trying a finished run again from part way."""

from nicegui import ui

from engine.runs import RetryMode, Run
from engine.service.services import Services
from ui import paths
from ui.blocks.ending import again_button, review_link, run_card
from ui.blocks.game import BlocksGame
from ui.review.page import replay_story
from ui.server.workers import Workers
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import Text


class RetryPage:
    """The 8×8 game, captioned with where it took over."""

    def __init__(self, frame: PageFrame, services: Services, workers: Workers, start: Run) -> None:
        t = frame.t
        self._frame = frame
        self._game = game = BlocksGame(frame, services, workers, start)
        game.add_start_over()
        with game.caption:
            assert isinstance(start.mode, RetryMode)
            back = paths.review(start.mode.source, start.mode.move)
            ui.link(t('From move {move} of the review', move=start.began), back).props('data-testid=back-to-review')
            badge = Text(tag='span').classes('badge')
            badge.bind_from(game.state, lambda run: t('With hints') if run.assisted else t('Practice'))
        game.add_ending(self._draw_ending)

    async def load(self) -> None:
        await self._game.load()

    def _draw_ending(self, run: Run) -> None:
        t = self._frame.t
        with run_card(t, run, self._game.scores.best).actions:
            again_button(t('Play again'), self._game.play_again).classes('primary')
            review_link(t, run)
            ShareButton(t('Share this game'), replay_story(self._frame, run))
