"""The review's page, with the coach's findings and the viewer."""

from nicegui import html, ui

from engine.journey.mode import JourneyMode
from engine.review.service import Replay, Reviews
from engine.review.summary import Commentary
from engine.runs.run import Run
from ui import paths
from ui.blocks.ending import summary
from ui.blocks.titles import run_title
from ui.language import Translator
from ui.review.findings import Findings
from ui.review.reviewer import Reviewer
from ui.review.viewer import Viewer
from ui.shell.frame import PageFrame
from ui.shell.share import ShareButton
from ui.shell.state import State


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
        if run.game.goal:
            _try_card(t, run)
            Viewer(frame, replay, move, State[Commentary | None](None))
        else:
            Viewer(frame, replay, move, Findings(frame, reviewer, reviews, replay).summary)
        with html.div().classes('actions review-actions'):
            ShareButton(t('Share this game'), replay_story(frame, run))
            ui.link(t('Download'), paths.record(run.id), new_tab=True).classes('button').props('download')
            ui.link(t('Drills'), paths.DRILLS).classes('button')


def _try_card(t: Translator, run: Run) -> None:
    """In place of the findings, since the coach cannot judge a level."""
    with html.div().classes('findings try card').props('data-testid=try'):
        html.h2(t('The goal was reached.') if run.game.won else t('The goal was not reached.'))
        if isinstance(run.mode, JourneyMode):
            ui.link(t('Play this level'), paths.series(run)).classes('button primary')


def replay_story(frame: PageFrame, run: Run) -> str:
    t = frame.t
    call = t('Watch my game of Eightfold!') if run.player == frame.player else t('Watch this game of Eightfold!')
    return '\n'.join([call, summary(t, run), frame.links.public(paths.review(run.id))])
