"""Learn from your mistakes: one costly tray on the big board, with its answer hidden."""

from collections.abc import Sequence

from nicegui import html, ui

from engine.blocks import Turn
from engine.review.lesson_try import LessonTry
from engine.review.lessons import Lesson
from engine.service.exercises import play_lesson
from engine.service.services import Services
from ui import paths
from ui.blocks.exercise import Display, Exercise
from ui.blocks.outcome import OutcomeCard, OutcomeWords
from ui.blocks.playfield import Position
from ui.review.phrases import ROOM, cost_words
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.widgets import button

ADVICE_SECONDS = 2.2  # to read the advice and see its marks, before the plan is played


def position_of(lesson_try: LessonTry) -> Position:
    return Position(lesson_try.id, lesson_try.game, open=lesson_try.judgement is None)


def report_on(display: Display[LessonTry]) -> OutcomeWords | None:
    lesson, judgement = display.saved.lesson, display.saved.judgement
    coach = f'{lesson.tray.room_after_coach:.0%}'
    if display.on_show:
        return OutcomeWords('shown', 'The coach’s way', f'{lesson.advice.text} It leaves {coach} room.', go_on=True)
    if judgement is None:
        return None
    reasons = tuple(judgement.reasons)
    if judgement.room is None:
        return OutcomeWords('no-better', 'No better', 'Stuck.', reasons)
    rooms = f'{judgement.room:.0%} room; coach {coach}'
    match judgement.mark:
        case 'close':
            matches = judgement.room >= lesson.tray.room_after_coach
            return OutcomeWords(
                'close', 'As good as the coach’s' if matches else 'Close to the coach’s', rooms, go_on=True
            )
        case 'safe':
            return OutcomeWords('safe', 'Safe, and better', rooms, reasons, go_on=True)
        case 'no better':
            return OutcomeWords('no-better', 'No better', rooms, reasons)


class LessonPage:
    """A try is judged on the server and never stored. A reload begins it again."""

    def __init__(
        self, frame: PageFrame, services: Services, run_id: str, lessons: Sequence[Lesson], index: int
    ) -> None:
        self._frame = frame
        self._lesson = lesson = lessons[index]
        self._exercise = exercise = Exercise(
            frame,
            services,
            self._new_lesson_try(),
            position_of=position_of,
            commit=play_lesson,
            reload=lambda lesson_try: lesson_try,
        )
        with exercise.brief:
            html.h1('Place every piece' if lesson.ended_the_run else 'Leave more room').props('data-testid=goal')
            with html.div().classes('brief-line'):
                with html.div().classes('lesson-facts').props('data-testid=caption'):
                    ui.link(f'Review, move {lesson.move:,}', paths.review(run_id, lesson.move))
                    html.span(f'Mistake {index + 1} of {len(lessons)}').classes('badge')
                button('Show me', self._show_answer)
            ui.label(cost_words(lesson)).classes('lesson-cost')
        with exercise.root:
            is_last = index + 1 == len(lessons)
            onward = (
                ('Done', paths.review(run_id)) if is_last else ('Next', paths.lesson(run_id, lessons[index + 1].move))
            )
            self._outcome = OutcomeCard(exercise.mark, self._try_again, self._show_answer, onward)
            self._outcome.bind_from(exercise.state, report_on)
            ui.label(ROOM).classes('quiet lesson-room')
        exercise.playfield.moved.subscribe(self._after_move)

    def _new_lesson_try(self) -> LessonTry:
        return LessonTry(self._lesson, self._lesson.start)

    def _after_move(self, _turn: Turn) -> None:
        if report := report_on(self._exercise.session.saved):
            self._exercise.mark(report.reasons[0].squares if report.reasons else 0)
            self._frame.play('win' if report.go_on else 'over', buzz=60)
            self._frame.announce(' '.join([f'{report.heading}.', report.detail, *(why.text for why in report.reasons)]))
            browser.focus(self._outcome)

    async def _try_again(self) -> None:
        async def begin() -> None:
            self._exercise.begin(self._new_lesson_try())

        await self._exercise.session.change(begin)

    async def _show_answer(self) -> None:
        advice = self._lesson.advice

        async def show() -> None:
            self._exercise.show(self._exercise.saved, self._lesson.start, advice.squares)
            self._frame.announce(advice.text)
            browser.focus(self._outcome)

        await self._exercise.session.change(show)
        self._exercise.play_out(self._lesson.tray.best.moves, pause=ADVICE_SECONDS)
