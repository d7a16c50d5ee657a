"""The review's page: the heading, the coach's findings and the viewer."""

from nicegui import html, ui

from engine.service.replays import Replay
from engine.service.reviews import Reviews
from ui import paths
from ui.blocks.titles import run_title
from ui.review.findings import Findings
from ui.review.reviewer import Reviewer
from ui.review.viewer import Viewer
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.share import ShareButton


def review_page(frame: PageFrame, reviewer: Reviewer, reviews: Reviews, replay: Replay, move: int) -> None:
    run = replay.run
    points = counted(run.game.score, 'point')
    with html.div().classes('page wide review'):
        with html.div().classes('review-title'):
            html.h1(f'Review: {points}')
            ui.label(run_title(frame.t, run)).classes('quiet')
        findings = Findings(frame.player, reviewer, reviews, replay)
        findings.finished.subscribe(Viewer(frame, replay, move).add_summary)
        with html.div().classes('actions review-actions'):
            ShareButton(
                'Share this replay', f'Eightfold: {points}, move by move\n{frame.links.public(paths.review(run.id))}'
            )
            ui.link('Download', paths.record(run.id)).classes('button').props('download')
            ui.link('Drills', paths.DRILLS).classes('button')
