"""A board that steps and scrubs through a run."""

from collections.abc import Sequence
from functools import partial

from nicegui import html, ui

from engine.blocks import Bitboard
from engine.review.lessons import Lesson
from engine.review.summary import Commentary
from engine.service.replays import Replay
from ui import paths
from ui.blocks.board import Board, covered
from ui.blocks.exercise import squares_in
from ui.blocks.outcome import list_reasons
from ui.blocks.tray import Slot, SlotContent
from ui.review.chart import RunChart
from ui.review.phrases import cost_words
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.state import State, Text
from ui.shell.widgets import button, icon_button, named


class Viewer:
    """The address follows the position, so that Back from a retry or a lesson returns to it."""

    def __init__(self, frame: PageFrame, replay: Replay, number: int) -> None:
        self._frame = frame
        self._replay = replay
        self._last = len(replay.moves)
        self._number = min(number, self._last)
        self._lessons: Sequence[Lesson] = ()
        self._state = state = State(replay.position(self._number))
        with html.div().classes('viewer'):
            with html.div().classes('board'):
                self._board = Board().bind_from(state, lambda game: game.colours)
            with html.div().classes('tray'):
                for slot in range(3):
                    Slot(slot, playable=False).bind_from(state, partial(SlotContent.of, slot=slot))
            with html.div().classes('timeline'):
                self._chart = RunChart()
                self._slider = ui.slider(min=0, max=max(self._last, 1), value=self._number, on_change=self._scrub)
                named(self._slider, 'Move').props('data-testid=scrub').on('change', self._update_address, args=[])
            with html.div().classes('transport'):
                icon_button('first', 'First move', lambda: self._go(0))
                icon_button('back', 'Back', lambda: self._go(self._number - 1))
                self._caption = Text().props('role=status data-testid=step translate=no')
                icon_button('forward', 'Forward', lambda: self._go(self._number + 1))
                icon_button('last', 'Last move', lambda: self._go(self._last))
            # Below the controls, so that they stay still as it comes and goes.
            self._note = html.div().classes('moment card').props('data-testid=moment tabindex=-1')
            self._retry = ui.link(target='').classes('button').props('data-testid=retry')
        self._show(self._number)

    def add_summary(self, summary: Commentary) -> None:
        self._lessons = summary.lessons
        self._chart.draw(summary.rooms, [lesson.move for lesson in summary.lessons], self._visit)
        self._show(self._number)

    def _go(self, number: int) -> None:
        self._show(max(0, min(number, self._last)))
        self._update_address()

    def _visit(self, number: int) -> None:
        self._go(number)
        self._reveal_note()

    def _reveal_note(self) -> None:
        """At the foot of the screen, which leaves the most height for the board."""
        self._note.run_method('scrollIntoView', {'block': 'end'})

    def _scrub(self) -> None:
        value = self._slider.value
        if isinstance(value, int) and value != self._number:
            self._show(max(0, min(value, self._last)))

    def _update_address(self) -> None:
        self._frame.replace_address(paths.review(self._replay.run.id, self._number))

    def _show(self, number: int) -> None:
        """Show a position, and where the next piece went."""
        self._number = self._slider.value = number
        self._state.value = game = self._replay.position(number)
        coming = self._replay.moves[number] if number < self._last else None
        piece = game.tray[coming.slot] if coming else None
        self._board.mark_squares('hint', covered(piece, (coming.row, coming.col)) if piece and coming else ())
        self._caption.text = f'Move {number:,} of {self._last:,}\n{counted(game.score, "point")}'

        start = self._replay.retry_point(number)
        self._retry.text = 'Try again from here' if start == number else f'Try again from move {start:,}'
        self._retry.props['href'] = paths.retry(self._replay.run.id, start, afresh=True)

        lesson = next((lesson for lesson in self._lessons if lesson.move == number), None)
        self._note.clear().set_visibility(lesson is not None)
        if lesson:
            with self._note:
                html.p(cost_words(lesson))
                self._offer(lesson, can_explain=True)

    def _explain(self, lesson: Lesson) -> None:
        """Show the board that a costly tray left, and what was wrong with it."""
        self._go(lesson.move + len(lesson.tray.played))
        reasons = lesson.faults
        with self._note.clear():
            list_reasons(reasons, self._mark)
            self._offer(lesson, can_explain=False)
        self._note.set_visibility(True)
        self._mark(reasons[0].squares)
        browser.focus(self._note)
        self._reveal_note()

    def _offer(self, lesson: Lesson, *, can_explain: bool) -> None:
        with html.div().classes('actions'):
            if can_explain:
                button('Why?', partial(self._explain, lesson))
            ui.link('Find a better way', paths.lesson(self._replay.run.id, lesson.move)).classes('button')

    def _mark(self, squares: Bitboard) -> None:
        self._board.mark_squares('reason', squares_in(squares))
