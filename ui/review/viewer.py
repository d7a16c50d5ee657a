"""A board that steps and scrubs through a run."""

from functools import partial
from typing import NamedTuple

from nicegui import html, ui

from engine.blocks import Bitboard, Game
from engine.review.lessons import Lesson
from engine.review.service import Replay
from engine.review.summary import Commentary
from ui import paths
from ui.blocks.board import Board, covered
from ui.blocks.reasons import list_reasons
from ui.blocks.tray import Slot, SlotContent
from ui.review.chart import RunChart
from ui.review.phrases import cost_words
from ui.review.slider import MoveSlider
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.state import OnChange, Section, State, Text, bind_prop, whole
from ui.shell.widgets import button, icon_button


class Mistake(NamedTuple):
    """The costly tray on show: as it was dealt, or once it is explained, as it was left."""

    lesson: Lesson
    is_explained: bool = False


class Retry(NamedTuple):
    """The position that another try would start from, and whether it is the one on show."""

    move: int
    is_here: bool


class Viewer:
    """The address follows the position, so that Back from a retry or a lesson returns to it."""

    def __init__(self, frame: PageFrame, replay: Replay, number: int, summary: State[Commentary | None]) -> None:
        self._frame = frame
        self._replay = replay
        self._summary = summary
        self._last = len(replay.moves)
        self._game = game = State(replay.position(min(number, self._last)))
        self._mistake = State[Mistake | None](None)
        self._retry = State(Retry(0, is_here=True))
        with html.div().classes('viewer'):
            with html.div().classes('board'):
                self._board = Board(game.value.size, game.value.rule_set.box_side)
                self._board.bind_from(game, lambda game: game.colours)
            with html.div().classes('viewer-controls'):
                self._add_controls()
        OnChange(lambda: self._show(self._number)).bind_from(summary, whole)
        self._show(self._number)

    def _add_controls(self) -> None:
        t, game, is_judged = self._frame.t, self._game, not self._replay.run.coach_refusal
        with html.div().classes('tray'):
            for slot in range(3):
                Slot(slot, playable=False).bind_from(game, partial(SlotContent.of, slot=slot))
        with html.div().classes('transport'):
            icon_button('first', t('First move'), lambda: self._go(0))
            icon_button('back', t('Previous move'), lambda: self._go(self._number - 1))
            Text().props('role=status data-testid=step translate=no').bind_from(game, self._caption)
            icon_button('forward', t('Next move'), lambda: self._go(self._number + 1))
            icon_button('last', t('Last move'), lambda: self._go(self._last))
        with html.div().classes('timeline'):
            if is_judged:
                RunChart(self._visit).bind_from(self._summary, whole)
            MoveSlider(self._last, self._show, self._update_address).bind_from(game, lambda game: game.played)
        # Below the controls, so that they stay still as it comes and goes.
        self._note = Section(self._show_mistake).classes('moment card').props('data-testid=moment tabindex=-1')
        self._note.bind_from(self._mistake, whole)
        if is_judged:
            link = ui.link().classes('button').props('data-testid=retry')
            with bind_prop(link, 'href', self._retry, self._retry_address):
                Text(tag='span').bind_from(self._retry, self._retry_words)

    @property
    def _number(self) -> int:
        return self._game.value.played

    def _go(self, number: int) -> None:
        self._show(number)
        self._update_address()

    def _visit(self, number: int) -> None:
        self._go(number)
        self._reveal_note()

    def _reveal_note(self) -> None:
        """At the foot of the screen, which leaves the most height for the board."""
        browser.reveal(self._note, 'end')

    def _update_address(self) -> None:
        self._frame.replace_address(paths.review(self._replay.run.id, self._number))

    def _show(self, number: int) -> None:
        """Show a position, and where the next piece went."""
        number = max(0, min(number, self._last))
        self._game.value = game = self._replay.position(number)
        coming = self._replay.moves[number] if number < self._last else None
        piece = game.tray[coming.slot] if coming else None
        self._board.mark_squares('hint', covered(piece, (coming.row, coming.col)) if piece and coming else ())
        lessons = self._summary.value.lessons if self._summary.value else ()
        self._mistake.value = next((Mistake(lesson) for lesson in lessons if lesson.move == number), None)
        # Part way through a costly tray the harm may be done already.
        begun = (lesson.move for lesson in lessons if 0 < number - lesson.move < len(lesson.tray.played))
        self._offer_retry(next(begun, number))

    def _offer_retry(self, number: int) -> None:
        start = self._replay.retry_point(number)
        self._retry.value = Retry(start, is_here=start == self._number)

    def _caption(self, game: Game) -> str:
        t = self._frame.t
        move = t('Move {number} of {total}', number=game.played, total=self._last)
        return '\n'.join([move, t.plural('{count} point', '{count} points', game.score)])

    def _retry_address(self, retry: Retry) -> str:
        return paths.retry(self._replay.run.id, retry.move, afresh=True)

    def _retry_words(self, retry: Retry) -> str:
        t = self._frame.t
        return t('Try again from here') if retry.is_here else t('Try again from move {move}', move=retry.move)

    def _show_mistake(self, mistake: Mistake) -> None:
        t, lesson = self._frame.t, mistake.lesson
        if mistake.is_explained:
            list_reasons(t, lesson.faults, self._mark)
        else:
            html.p(cost_words(t, lesson))
        with html.div().classes('actions'):
            if not mistake.is_explained:
                button(t('Why?'), partial(self._explain, lesson))
            ui.link(t('Find a better way'), paths.lesson(self._replay.run.id, lesson.move)).classes('button')

    def _explain(self, lesson: Lesson) -> None:
        """Show the board that a costly tray left, and what was wrong with it.

        The address and the retry stay before the tray, so that neither a reload nor Back leads past the mistake.
        """
        self._show(lesson.move + len(lesson.tray.played))
        self._offer_retry(lesson.move)
        self._mistake.value = Mistake(lesson, is_explained=True)
        self._mark(lesson.faults[0].squares)
        browser.focus(self._note)
        self._reveal_note()

    def _mark(self, squares: Bitboard) -> None:
        self._board.mark_squares('reason', self._board.squares_in(squares))
