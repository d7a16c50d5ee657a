"""The review's page: the heading, the viewer and the coach's findings."""

from engine.service.replays import Replay
from ui.review.findings import Findings
from ui.review.viewer import Viewer
from ui.server.workers import Workers
from ui.shell.frame import Frame
from ui.shell.phrases import counted
from ui.shell.share import ShareButton
from ui.shell.widgets import box, link, text


def review_page(frame: Frame, workers: Workers, replay: Replay) -> None:
    run = replay.run
    points = counted(run.game.score, 'point')
    with box('page wide'):
        with box('page-top'):
            with box():
                text(f'Review: {points}', tag='h1')
                text(run.mode.describe(run), 'quiet')
            with box('actions'):
                ShareButton('Share this replay', f'Eightfold: {points}, move by move\n{frame.origin}/replay/{run.id}')
                link('Download', f'/replay/{run.id}/record.json', 'button').props('download')
        with box('columns'):
            Findings(frame.player, workers, replay, Viewer(replay))
