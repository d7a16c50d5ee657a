"""What the coach makes of a run: whose fault the end was, how accurate the play, and the way in to its lessons."""

from contextlib import suppress

from nicegui import Event, ui

from engine.review.summary import Commentary, Verdict
from engine.service.errors import RefusedError, StoreError
from engine.service.replays import Replay
from engine.service.reviews import Reviews
from ui.language import translator_of
from ui.language.refusals import refusal_words
from ui.review.links import lesson_link
from ui.review.phrases import ROOM, verdict_words
from ui.review.reviewer import Reviewer
from ui.server.threads import in_thread
from ui.shell.phrases import counted
from ui.shell.widgets import box, button, link, named, text


class Findings:
    """A card that is filled in as the coach works: the verdict first, since it takes one search."""

    def __init__(self, player: str, reviewer: Reviewer, reviews: Reviews, replay: Replay) -> None:
        self.finished = Event[Commentary]()
        self._player = player
        self._reviewer = reviewer
        self._reviews = reviews
        self._replay = replay
        with box('findings card') as self._root:
            self._verdict = box('finding')
            self._rest = box('finding')
        self._show_progress()
        # A timer waits for the browser to connect, so a link preview or a crawler costs no search.
        ui.timer(0, self._review, once=True)

    def _show_progress(self) -> None:
        with self._rest.clear():
            text('The coach is going through the run…', 'quiet')
            self._progress = named(box(tag='progress').props('max=100 value=0 data-testid=progress'), 'Review')

    async def _review_again(self) -> None:
        with self._root:  # not the pressed button's context, since it is about to go
            self._show_progress()
            await self._review()

    async def _review(self) -> None:
        try:
            self._show_verdict(await self._reviewer.verdict(self._player, self._replay))
            while not isinstance(summary := await self._reviewer.advance(self._player, self._replay), Commentary):
                if self._root.is_deleted:
                    return
                if (percent := int(100 * summary)) != self._progress.props['value']:
                    self._progress.props['value'] = percent
        except RefusedError as error:
            if not self._root.is_deleted:
                with self._rest.clear():
                    text(refusal_words(translator_of(self._root.client), error), 'problem').props('role=alert')
                    button('Retry', self._review_again)
            return
        with suppress(StoreError):  # the review is still worth showing, and the next look at it stores its accuracy
            await in_thread(self._reviews.note, self._player, self._replay.run, summary.accuracy)
        if not self._root.is_deleted:
            self._show_summary(summary)
            self.finished.emit(summary)

    def _show_verdict(self, verdict: Verdict) -> None:
        if self._root.is_deleted:
            return
        heading, sentence = verdict_words(verdict)
        with self._verdict.clear().props('data-testid=verdict'):
            text(heading, tag='h2')
            text(sentence)

    def _show_summary(self, summary: Commentary) -> None:
        with self._rest.clear().props('data-testid=moments'):
            with box('accuracy'):
                if summary.accuracy is None:
                    text(f'No whole tray was played, so there is no accuracy. {ROOM}', 'quiet')
                else:
                    text(f'{summary.accuracy:.0%}', tag='b').props('data-testid=accuracy translate=no')
                    with box():
                        text('Accuracy: the share of the coach’s room that a tray kept, on average.')
                        text(ROOM, 'quiet')
            if summary.lessons:
                first = lesson_link(self._replay.run.id, summary.lessons[0].move)
                with link('Learn from your mistakes', first, 'button primary learn').props('data-testid=learn'):
                    text(counted(len(summary.lessons), 'tray'), 'badge', 'span')
            elif summary.accuracy is not None:
                text('No tray cost much room beside the coach’s plan.')
