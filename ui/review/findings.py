"""What the coach makes of a run: whose fault the end was, how accurate the play, and the way in to its lessons."""

from contextlib import suppress

from nicegui import Event, html, ui

from engine.review.summary import Commentary, Verdict
from engine.service.errors import StoreError
from engine.service.replays import Replay
from engine.service.reviews import Reviews
from ui import paths
from ui.review.phrases import ROOM, verdict_words
from ui.review.reviewer import Reviewer
from ui.server.threads import in_thread
from ui.shell.actions import Actions
from ui.shell.phrases import counted
from ui.shell.widgets import button, named


class Findings:
    """A card that is filled in as the coach works: the verdict first, since it takes one search."""

    def __init__(self, player: str, reviewer: Reviewer, reviews: Reviews, replay: Replay) -> None:
        self.finished = Event[Commentary]()
        self._player = player
        self._reviewer = reviewer
        self._reviews = reviews
        self._replay = replay
        with html.div().classes('findings card') as self._root:
            self._verdict = html.div().classes('finding')
            self._rest = html.div().classes('finding')
        self._show_progress()
        # A timer waits for the browser to connect, so a link preview or a crawler costs no search.
        ui.timer(0, self._try_review, once=True)

    def _show_progress(self) -> None:
        with self._rest.clear():
            ui.label('The coach is going through the run…').classes('quiet')
            self._progress = named(html.progress().props('max=100 value=0 data-testid=progress'), 'Review')

    async def _review_again(self) -> None:
        self._show_progress()
        await self._try_review()

    async def _try_review(self) -> None:
        await Actions.of(self._root.client).run(self._review, report=self._show_problem)

    async def _review(self) -> None:
        self._show_verdict(await self._reviewer.verdict(self._player, self._replay))
        while not isinstance(summary := await self._reviewer.advance(self._player, self._replay), Commentary):
            if (percent := int(100 * summary)) != self._progress.props['value']:
                self._progress.props['value'] = percent
        with suppress(StoreError):  # the review is still worth showing, and the next look at it stores its accuracy
            await in_thread(self._reviews.note, self._player, self._replay.run, summary.accuracy)
        self._show_summary(summary)
        self.finished.emit(summary)

    def _show_problem(self, problem: str) -> None:
        with self._rest.clear():
            ui.label(problem).classes('problem').props('role=alert')
            button('Retry', self._review_again)

    def _show_verdict(self, verdict: Verdict) -> None:
        heading, sentence = verdict_words(verdict)
        with self._verdict.clear().props('data-testid=verdict'):
            html.h2(heading)
            ui.label(sentence)

    def _show_summary(self, summary: Commentary) -> None:
        with self._rest.clear().props('data-testid=moments'):
            with html.div().classes('accuracy'):
                if summary.accuracy is None:
                    ui.label(f'No whole tray was played, so there is no accuracy. {ROOM}').classes('quiet')
                else:
                    html.b(f'{summary.accuracy:.0%}').props('data-testid=accuracy translate=no')
                    with html.div():
                        ui.label('Accuracy: the share of the coach’s room that a tray kept, on average.')
                        ui.label(ROOM).classes('quiet')
            if summary.lessons:
                first = paths.lesson(self._replay.run.id, summary.lessons[0].move)
                with (
                    ui.link('Learn from your mistakes', first)
                    .classes('button primary learn')
                    .props('data-testid=learn')
                ):
                    html.span(counted(len(summary.lessons), 'tray')).classes('badge')
            elif summary.accuracy is not None:
                ui.label('No tray cost much room beside the coach’s plan.')
