"""The review's page: the heading, the coach's findings and the viewer."""

from nicegui import html, ui

from engine.runs import Run
from engine.service.replays import Replay
from engine.service.reviews import Reviews
from ui import paths
from ui.blocks.ending import summary
from ui.blocks.titles import run_title
from ui.review.findings import Findings
from ui.review.reviewer import Reviewer
from ui.review.viewer import Viewer
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton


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
