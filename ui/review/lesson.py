"""Learn from your mistakes: one costly tray on the big board, with its answer hidden."""

from collections.abc import Sequence
from functools import partial

from nicegui import html, ui

from engine.blocks import Turn
from engine.review.lesson_try import LessonTry, play_lesson
from engine.review.lessons import Lesson
from engine.services import Services
from ui import paths
from ui.blocks.exercise import Display, Exercise
from ui.blocks.outcome import OutcomeCard, OutcomeWords
from ui.blocks.playfield import Position
from ui.blocks.reasons import reason_words
from ui.language import Translator
from ui.review.phrases import cost_words, explain_method, space_words
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.state import whole
from ui.shell.widgets import icon_button

ADVICE_SECONDS = 2.2  # to read the advice and see its marks, before the plan is played


def position_of(lesson_try: LessonTry) -> Position:
    return Position(lesson_try.id, lesson_try.game, open=lesson_try.judgement is None)


def report_on(t: Translator, display: Display[LessonTry]) -> OutcomeWords | None:
    lesson, judgement = display.saved.lesson, display.saved.judgement
    if display.on_show:
        leaves = t('This leaves {space} space.', space=t.percent(lesson.tray.room_after_coach))
        detail, answer = reason_words(t, lesson.advice), (lesson.start, lesson.tray.best.moves)
        return OutcomeWords('shown', t('The coach’s way'), detail, go_on=True, answer=answer, note=leaves)
    if judgement is None:
        return None
    reasons = tuple(judgement.reasons)
    if judgement.room is None:
        return OutcomeWords('no-better', t('Not this time'), reasons=reasons)
    detail = space_words(t, judgement.room, lesson)
    match judgement.mark:
        case 'close':
            return OutcomeWords('close', _beside_the_coach(t, judgement.room, lesson), detail, go_on=True)
        case 'safe':
            return OutcomeWords('safe', t('Better than in the game'), detail, reasons, go_on=True)
        case 'no better':
            return OutcomeWords('no-better', t('No better than in the game'), detail, reasons)


def _beside_the_coach(t: Translator, room: float, lesson: Lesson) -> str:
    """Compare the try with the coach's plan, by the rounded percentages that the page shows."""
    if t.percent(room) == t.percent(lesson.tray.room_after_coach):
        return t('As good as the coach!')
    return t('More space than the coach!') if room > lesson.tray.room_after_coach else t('Close to the coach!')


class LessonPage:
    """A try is judged on the server and never stored. A reload begins it again."""

    def __init__(
        self, frame: PageFrame, services: Services, run_id: str, lessons: Sequence[Lesson], index: int
    ) -> None:
        t = frame.t
        self._frame = frame
        self._show_lesson = partial(LessonPage, frame, services, run_id, lessons)
        self._lesson = lesson = lessons[index]
        self._exercise = exercise = Exercise(
            frame,
            services,
            self._new_try(),
            position_of=position_of,
            commit=play_lesson,
            reload=whole,
        )
        with exercise.brief:
            html.h1(t('Place every piece') if lesson.ended_the_run else t('Leave more space')).props('data-testid=goal')
            with html.div().classes('brief-line'):
                with html.div().classes('lesson-facts').props('data-testid=caption'):
                    ui.link(t('Review, move {move}', move=lesson.move), paths.review(run_id, lesson.move))
                    html.span(t('Mistake {number} of {total}', number=index + 1, total=len(lessons))).classes('badge')
                icon_button('hint', t('Show me'), self._show_answer)
            ui.label(cost_words(t, lesson)).classes('lesson-cost')
        with exercise.root:
            is_last = index + 1 == len(lessons)
            onward = (
                (t('Done'), paths.review(run_id))
                if is_last
                else (t('Next'), partial(self._move_on, paths.lesson(run_id, lessons[index + 1].move), index + 1))
            )
            self._outcome = OutcomeCard(exercise.mark, self._try_again, self._show_answer, onward)
            self._outcome.bind_from(exercise.state, partial(report_on, t))
            explain_method(t).classes('lesson-room')
        exercise.playfield.moved.subscribe(self._after_move)

    async def _move_on(self, path: str, index: int) -> None:
        await self._frame.move_on(path, partial(self._show_lesson, index))

    def _new_try(self) -> LessonTry:
        return LessonTry(self._lesson, self._lesson.start)

    def _after_move(self, _turn: Turn) -> None:
        if report := report_on(self._frame.t, self._exercise.session.saved):
            self._exercise.mark(report.reasons[0].squares if report.reasons else 0)
            self._frame.play('win' if report.go_on else 'over', buzz=60)
            reasons = (reason_words(self._frame.t, reason) for reason in report.reasons)
            self._frame.announce(self._frame.t.sentences(report.heading, report.detail, *reasons))
            browser.focus(self._outcome)

    async def _try_again(self) -> None:
        async def begin() -> None:
            self._exercise.begin(self._new_try())

        await self._exercise.session.change(begin)

    async def _show_answer(self) -> None:
        advice = self._lesson.advice

        async def show() -> None:
            self._exercise.show(self._exercise.saved, self._lesson.start, advice.squares)
            self._frame.announce(reason_words(self._frame.t, advice))
            browser.focus(self._outcome)

        await self._exercise.session.change(show)
        self._exercise.play_out(self._lesson.tray.best.moves, pause=ADVICE_SECONDS)
