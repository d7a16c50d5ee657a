"""What the coach makes of a run: whether the end was avoidable, the accuracy, and links to its lessons."""

from contextlib import suppress
from functools import partial

from nicegui import html, ui

from engine.errors import StoreError
from engine.review.service import Replay, Reviews
from engine.review.summary import Commentary, Verdict
from ui import paths
from ui.review.phrases import explain_method, verdict_words
from ui.review.reviewer import Reviewer
from ui.server.runtime.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.state import Section, State, bind_prop, bind_visibility, whole
from ui.shell.widgets import button, named


class Findings:
    """A card that is filled in as the coach works: the verdict first, since it takes one search."""

    def __init__(self, frame: PageFrame, reviewer: Reviewer, reviews: Reviews, replay: Replay) -> None:
        self.summary = State[Commentary | None](None)
        self._frame = frame
        self._reviewer = reviewer
        self._reviews = reviews
        self._replay = replay
        self._is_own = replay.run.player == frame.player
        self._verdict = State[Verdict | None](None)
        self._percent = State[int | None](0)  # None while the coach is not at work
        self._problem = State('')
        t = frame.t
        with html.div().classes('findings card'):
            Section(self._show_verdict).classes('finding').props('data-testid=verdict').bind_from(self._verdict, whole)
            with bind_visibility(html.div().classes('finding'), self._percent, lambda percent: percent is not None):
                ui.label(t('The coach is looking at the game…')).classes('quiet')
                progress = named(html.progress(max=100).props('data-testid=progress'), t('Review'))
                bind_prop(progress, 'value', self._percent, lambda percent: percent or 0)
            Section(self._show_problem).classes('finding').bind_from(self._problem, whole)
            Section(self._show_summary).classes('finding').props('data-testid=moments').bind_from(self.summary, whole)
        # A timer waits for the browser to connect, so a link preview or a crawler costs no search.
        ui.timer(0, self._try_review, once=True)

    async def _try_review(self) -> None:
        self._problem.value, self._percent.value = '', 0
        await self._frame.actions.run(self._review, report=partial(setattr, self._problem, 'value'))
        self._percent.value = None

    async def _review(self) -> None:
        player = self._frame.player
        self._verdict.value = await self._reviewer.verdict(player, self._replay)
        while not isinstance(summary := await self._reviewer.advance(player, self._replay), Commentary):
            self._percent.value = int(100 * summary)
        with suppress(StoreError):  # the review is still worth showing, and the next visit stores its accuracy
            await in_thread(self._reviews.note, player, self._replay.run, summary.accuracy)
        self.summary.value = summary

    def _show_problem(self, problem: str) -> None:
        ui.label(problem).classes('problem').props('role=alert')
        button(self._frame.t('Try again'), self._try_review)

    def _show_verdict(self, verdict: Verdict) -> None:
        heading, sentence = verdict_words(self._frame.t, verdict, is_own=self._is_own)
        html.h2(heading)
        ui.label(sentence)

    def _show_summary(self, summary: Commentary) -> None:
        t = self._frame.t
        if summary.accuracy is None:
            ui.label(t('This game was too short to measure accuracy.')).classes('quiet')
        else:
            with html.div().classes('accuracy'):
                html.b(t.percent(summary.accuracy)).props('data-testid=accuracy translate=no')
                with html.div():
                    ui.label(t('Accuracy: how open the board was kept'))
                    explain_method(t)
        if summary.lessons:
            first = paths.lesson(self._replay.run.id, summary.lessons[0].move)
            label = t('Learn from your mistakes') if self._is_own else t('Learn from the mistakes')
            with ui.link(label, first).classes('button primary learn').props('data-testid=learn'):
                html.span(t.number(len(summary.lessons))).classes('badge')
        elif summary.accuracy is not None:
            ui.label(t('The coach found no big mistakes.'))
