"""The review's page, with the coach's findings and the viewer, and the page that retries the run from a move."""

from nicegui import html, ui

from engine.review.mode import RetryMode
from engine.review.service import Replay, Reviews
from engine.runs.run import Run
from engine.services import Services
from ui import paths
from ui.blocks.ending import again_button, review_link, run_card, summary
from ui.blocks.game import BlocksGame
from ui.blocks.titles import run_title
from ui.review.findings import Findings
from ui.review.reviewer import Reviewer
from ui.review.viewer import Viewer
from ui.server.runtime.workers import Workers
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import Text


def review_page(frame: PageFrame, reviewer: Reviewer, reviews: Reviews, replay: Replay, move: int, name: str) -> None:
    """`name` is that of the game's player, if the viewer is to see it."""
    t, run = frame.t, replay.run
    title = t.plural('Review: {count} point', 'Review: {count} points', run.game.score)
    with html.div().classes('blocks review'):
        with html.div().classes('review-title'):
            html.h1(title)
            with html.div().classes('quiet').props('data-testid=review-of'):
                if name:
                    html.bdi(name).classes('review-player').props('translate=no')
                html.span(f' · {run_title(t, run)}' if name else run_title(t, run))
        Viewer(frame, replay, move, Findings(frame, reviewer, reviews, replay).summary)
        with html.div().classes('actions review-actions'):
            ShareButton(t('Share this game'), replay_story(frame, run))
            ui.link(t('Download'), paths.record(run.id), new_tab=True).classes('button').props('download')
            ui.link(t('Drills'), paths.DRILLS).classes('button')


def replay_story(frame: PageFrame, run: Run) -> str:
    t = frame.t
    return '\n'.join([t('Watch my game of Eightfold!'), summary(t, run), frame.links.public(paths.review(run.id))])


class RetryPage:
    """The 8×8 game, captioned with the move at which the retry began."""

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
