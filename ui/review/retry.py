"""Trying a finished run again from part way."""

from nicegui import ui

from engine.runs import RetryMode, Run
from engine.service.services import Services
from ui import paths
from ui.blocks.ending import ResultCard, summary
from ui.blocks.game import BlocksGame
from ui.language import ENGLISH
from ui.server.workers import Workers
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import Text


class RetryPage:
    """The 8×8 game, captioned with where it took over."""

    def __init__(self, frame: PageFrame, services: Services, workers: Workers, start: Run) -> None:
        self._links = frame.links
        self._game = game = BlocksGame(frame, services, workers, start)
        game.add_start_over()
        with game.caption:
            assert isinstance(start.mode, RetryMode)
            back = paths.review(start.mode.source, start.mode.move)
            ui.link(f'From move {start.began:,} of the review', back).props('data-testid=back-to-review')
            badge = Text(tag='span').classes('badge')
            badge.bind_from(game.state, lambda run: 'Assisted' if run.assisted else 'Practice')
        game.add_ending(self._draw_ending)

    async def load(self) -> None:
        await self._game.load()

    def _draw_ending(self, run: Run) -> None:
        address = self._links.public(paths.review(run.id))
        story = f'Eightfold, practice from move {run.began:,}\n{summary(ENGLISH, run)}\n{address}'
        with ResultCard(run, self._game.scores.best, self._game.play_again).actions:
            ShareButton('Share this run', story)
