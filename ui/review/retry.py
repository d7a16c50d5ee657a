"""The page of a retry: practice that takes over a finished run, from its review or after a second chance."""

from nicegui import ui

from engine.review.mode import RetryMode
from engine.runs.run import Run
from engine.services import Services
from ui import paths
from ui.blocks.ending import again_button, review_link, run_card
from ui.blocks.game import BlocksGame
from ui.blocks.verdict import Chances, Verdict
from ui.language import Translator
from ui.review.page import replay_story
from ui.server.runtime.workers import Workers
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import Text


def first_game_link(t: Translator, first: Run) -> None:
    # Translators: A link from a second chance back to the result of the game that was lost. Keep it short.
    ui.link(t('Your first result'), paths.resume(first)).props('data-testid=first-game')


class RetryPage:
    """The block game, captioned with the way back to where the retry came from."""

    def __init__(
        self, frame: PageFrame, services: Services, workers: Workers, chances: Chances, start: Run, first: Run | None
    ) -> None:
        """`first` is the player's own lost run, if this is a second chance at it."""
        t = frame.t
        self._frame = frame
        self._chances = chances
        self._game = game = BlocksGame(frame, services, workers, start)
        game.add_start_over()
        with game.caption:
            assert isinstance(start.mode, RetryMode)
            if first:
                game.root.classes('second-chance')
                first_game_link(t, first)
            else:
                back = paths.review(start.mode.source, start.mode.move)
                label = t('From move {move} of the review', move=start.began)
                ui.link(label, back).props('data-testid=back-to-review')
            badge = Text(tag='span').classes('badge')
            badge.bind_from(game.state, lambda run: t('With hints') if run.assisted else t('Practice'))
        game.add_ending(self._draw_ending)

    async def load(self) -> None:
        await self._game.load()

    def focus_board(self) -> None:
        browser.focus(self._game.playfield.board)

    def _draw_ending(self, run: Run) -> None:
        t = self._frame.t
        card = run_card(t, run, self._game.scores.best)
        with card.actions:
            again_button(t('Play again'), self._game.play_again).classes('primary')
            review_link(t, run)
            ShareButton(t('Share this game'), replay_story(self._frame, run))
        with card.below:
            Verdict(self._frame, self._chances, run)
