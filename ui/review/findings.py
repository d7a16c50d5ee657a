"""What the coach makes of a run: was the end the player's fault or the deal's, and where was room lost?"""

from functools import partial

from nicegui import ui

from engine.coach import TrayReview, costliest, plan, review_trays
from engine.service.errors import RefusedError
from engine.service.replays import STRIDE, Replay
from ui.blocks.pictures import steps
from ui.review.chart import chart_markup
from ui.review.viewer import Viewer, last_tray_start, retry_link
from ui.server.workers import Workers
from ui.shell.phrases import counted
from ui.shell.widgets import box, button, link, named, text

STRETCH = 2 * STRIDE  # moves a job: short enough that somebody's hint is never long behind it


class Findings:
    def __init__(self, player: str, workers: Workers, replay: Replay, viewer: Viewer) -> None:
        self._player = player
        self._workers = workers
        self._replay = replay
        self._viewer = viewer
        self._root = box('findings')
        # A timer waits for the browser to connect, so a link preview or a crawler costs no search.
        ui.timer(0, self._review, once=True)

    async def _review(self) -> None:
        moves = self._replay.moves
        with self._root.clear(), box('card') as waiting:
            text('The coach is going through the run…', 'quiet')
            progress = named(box(tag='progress').props('max=100 value=0 data-testid=progress'), 'Review')
        try:
            await self._judge_the_end()
            trays: list[TrayReview] = []
            for start in range(0, len(moves), STRETCH):
                if self._root.is_deleted:
                    return
                trays += await self._workers.run(
                    self._player, review_trays, self._replay.position(start), moves[start : start + STRETCH]
                )
                if (done := 100 * 3 * len(trays) // len(moves)) != progress.props['value']:
                    progress.props['value'] = min(done, 100)
        except RefusedError as error:
            with waiting.clear():
                text(str(error), 'problem').props('role=alert')
                button('Retry', self._review)
            return
        if not self._root.is_deleted:
            waiting.delete()
            self._mark_moments(trays)

    async def _judge_the_end(self) -> None:
        game, number = self._replay.run.game, last_tray_start(self._replay)
        start = self._replay.position(number)
        best = await self._workers.run(self._player, plan, start)
        if self._root.is_deleted:
            return
        with self._root, box('card').props('data-testid=verdict'):
            if not game.over:
                text('This run was given up', tag='h2')
                text(f'There were still moves to play: {counted(best.placed, "piece")} of the last tray could go down.')
            elif best.placed == len(start.tray):
                text('The last tray could have been placed', tag='h2')
                text('There was a way to put all three pieces down:')
            else:
                text('The last tray could not be placed', tag='h2')
                text(f'In any order and place, at most {best.placed} of its 3 pieces fit. Look for room lost earlier.')
            if best.moves:
                steps(start, best.moves)
                with box('actions'):
                    button('Watch it', partial(self._viewer.play_out, number, best.moves), 'primary')
                    link('Try this tray', retry_link(self._replay, number), 'button')

    def _mark_moments(self, trays: list[TrayReview]) -> None:
        moments = costliest(trays)
        rooms = [1.0, *(room for tray in trays for room in tray.rooms)]
        self._viewer.chart.props['innerHTML'] = chart_markup(rooms, [tray.first_move for tray in moments])
        with self._root, box('findings').props('data-testid=moments'):
            if not moments:
                text('No tray cost much room beside the coach’s plan.', 'card')
            for number, tray in enumerate(moments, start=1):
                self._moment(number, tray)

    def _moment(self, number: int, tray: TrayReview) -> None:
        start = self._replay.position(tray.first_move)
        stuck = len(tray.played) < tray.best.placed
        with box('card').props('data-testid=moment'):
            with box(tag='h2'):
                text(str(number), 'flag', 'b')
                text(f'The tray at move {tray.first_move + 1:,}', tag='span')
            text('Played: stuck' if stuck else f'Played: left {tray.room_after_player:.0%} room', tag='h3')
            steps(start, tray.played)
            text(f'The coach: leaves {tray.room_after_coach:.0%} room', tag='h3')
            steps(start, tray.best.moves)
            with box('actions'):
                button('Go there', partial(self._viewer.visit, tray.first_move))
                link('Try this tray', retry_link(self._replay, tray.first_move), 'button')
