"""A second chance: the lesson on the tray that ended a run, which goes on as a retry once it is solved."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from nicegui import html, ui

from engine.blocks import Turn
from engine.coach import review_trays
from engine.errors import StoreError, refuse_if
from engine.party.mode import PartyMode
from engine.review.lesson_try import LessonTry, play_lesson
from engine.review.lessons import Lesson
from engine.review.service import Replay
from engine.runs.drop import Drop
from engine.runs.run import Run
from engine.services import Services
from ui import paths
from ui.blocks.exercise import Display, Exercise
from ui.blocks.outcome import OutcomeCard, OutcomeWords
from ui.blocks.reasons import reason_words
from ui.blocks.scores import Scores, Standing
from ui.blocks.verdict import Chance
from ui.language import Translator
from ui.review.lesson import ADVICE_SECONDS, position_of
from ui.review.retry import RetryPage, first_game_link
from ui.review.reviewer import Reviewer
from ui.server.runtime.page_tasks import start_task
from ui.server.runtime.threads import in_thread
from ui.server.runtime.workers import Workers
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.state import whole
from ui.shell.widgets import icon_button

# Seconds for the last piece to be answered and seen, with a clear and without, before the board is drawn anew.
CLEAR_SECONDS, LANDING_SECONDS = 0.5, 0.2

Page = TypeVar('Page')


class SecondChances:
    """One for the site. It reaches a run only as its review does, so it refuses whatever that would."""

    def __init__(self, services: Services, workers: Workers, reviewer: Reviewer) -> None:
        self.services = services
        self._workers = workers
        self._reviewer = reviewer

    async def of(self, viewer: str, run: Run) -> Chance | None:
        if await in_thread(self.services.daily.review_refusal, viewer, run):
            return None
        replay = await self._reviewer.open(viewer, run.id)
        if not replay.was_avoidable:
            return Chance(is_open=False)
        self._workers.warm_up()
        return Chance(is_open=True, under_way=await in_thread(self.services.runs.going_on_from, viewer, run))

    async def take(self, frame: PageFrame, run: Run) -> None:
        if build := await self.page(frame, run.id):
            page = await _move_on(frame, paths.second_chance(run.id), build, frame.t('Find the way'))
            page.focus_board()
            await page.load()

    async def page(self, frame: PageFrame, run_id: str) -> 'Callable[[], ChancePage] | None':
        """What builds the page of a run's second chance, or None if it has none."""
        replay = await self._reviewer.open(frame.player, run_id)
        if replay.run.coach_refusal or isinstance(replay.run.mode, PartyMode) or not replay.was_avoidable:
            return None
        start = replay.last_tray.model_copy(update={'finite': True})
        [tray] = await self._workers.run(frame.player, review_trays, start, replay.moves[start.played :])
        first = await in_thread(self.services.runs.first_game, replay.new_retry(frame.player, start.played))
        return partial(ChancePage, frame, self, replay, Lesson(start, tray), first)

    async def retry_page(self, frame: PageFrame, run: Run) -> Callable[[], RetryPage]:
        """What builds the page of a retry."""
        return self.retry_after(frame, run, await in_thread(self.services.runs.first_game, run))

    def retry_after(self, frame: PageFrame, run: Run, first: Run | None) -> Callable[[], RetryPage]:
        return partial(RetryPage, frame, self.services, self._workers, self, run, first)


async def _move_on(frame: PageFrame, path: str, build: Callable[[], Page], title: str) -> Page:
    built: list[Page] = []
    await frame.move_on(path, lambda: built.append(build()), title=title)
    return built[0]


def _report_on(t: Translator, display: Display[LessonTry]) -> OutcomeWords | None:
    """A solved try has no report, since the game goes on."""
    lesson, judgement = display.saved.lesson, display.saved.judgement
    if display.on_show:
        answer = (lesson.start, lesson.tray.best.moves)
        return OutcomeWords('shown', t('The coach’s way'), reason_words(t, lesson.advice), answer=answer)
    if judgement is None or judgement.room is not None:
        return None
    return OutcomeWords('failed', t('Not this time'), reason_words(t, judgement.reasons[0]))


class ChancePage:
    """A lesson in the game's own layout, so that the board stays where it was. Only a solved try is stored."""

    def __init__(
        self, frame: PageFrame, chances: SecondChances, replay: Replay, lesson: Lesson, first: Run | None
    ) -> None:
        """`first` is None for somebody else's run."""
        t, run = frame.t, replay.run
        self._frame = frame
        self._chances = chances
        self._replay = replay
        self._lesson = lesson
        self._first = first
        self._retry: Run | None = None
        self._exercise = exercise = Exercise(
            frame, chances.services, self._new_try(), position_of=position_of, commit=self._play, reload=whole
        )
        exercise.root.classes('second-chance', remove='exercise')
        own_tools = list(exercise.brief)
        with exercise.brief.classes(replace='hud'):
            self._scores = Scores(frame, run.game.rules).bind_from(exercise.state, _standing)
            with html.div().classes('tools') as tools:
                for tool in own_tools:
                    tool.move(tools)
                icon_button('hint', t('Show me'), self._show_answer)
            with html.div().classes('caption').props('data-testid=caption'):
                html.h1(t('Place every piece')).props('data-testid=goal')
                if first:
                    first_game_link(t, first)
                else:
                    ui.link(t('Review'), paths.review(run.id, lesson.move))
        with exercise.root:
            # Translators: A button that leaves a second chance, for the result of the game that was lost.
            back = (t('Go back'), paths.resume(run) if first else paths.review(run.id))
            self._outcome = OutcomeCard(exercise.mark, self._try_again, self._show_answer, back)
            self._outcome.bind_from(exercise.state, partial(_report_on, t))
        exercise.playfield.moved.subscribe(self._after_move)

    async def load(self) -> None:
        with suppress(StoreError):  # the try works without the best score
            runs = self._chances.services.runs
            self._scores.raise_best(await in_thread(runs.best, self._frame.player, self._lesson.start.rules))

    def focus_board(self) -> None:
        browser.focus(self._exercise.playfield.board)

    def _new_try(self) -> LessonTry:
        return LessonTry(self._lesson, self._lesson.start)

    def _play(self, before: LessonTry, drop: Drop) -> tuple[LessonTry, Turn]:
        """The last piece is answered only once the retry is stored, as any move of a run is."""
        after, turn = play_lesson(before, drop)
        if not any(after.game.tray):
            services, player = self._chances.services, self._frame.player
            refuse_if(services.daily.review_refusal(player, self._replay.run))  # a device may have been linked since
            self._retry = services.runs.go_on(self._replay.new_retry(player, self._lesson.move), after.moves)
        return after, turn

    def _after_move(self, turn: Turn) -> None:
        frame, display = self._frame, self._exercise.session.saved
        if self._retry:
            start_task(frame.client, frame.actions.run(partial(self._go_on, self._retry, turn)))
        elif (report := _report_on(frame.t, display)) and display.saved.judgement:
            self._exercise.mark(display.saved.judgement.reasons[0].squares)
            frame.play('over', buzz=60)
            frame.announce(frame.t.sentences(report.heading, report.detail))
            browser.focus(self._outcome)

    async def _go_on(self, retry: Run, turn: Turn) -> None:
        frame = self._frame
        # Within a change, so after the drop's own: a drop with no answer would be sent again to the next board.
        await self._exercise.session.change(partial(asyncio.sleep, CLEAR_SECONDS if turn.lines else LANDING_SECONDS))
        frame.replace_address(paths.series(retry))  # so that Back skips the solved pieces
        build = self._chances.retry_after(frame, retry, self._first)
        page = await _move_on(frame, paths.series(retry), build, frame.t('Practice'))
        frame.say(frame.t('You found the way! The game goes on as practice.'))
        frame.play('win', buzz=60)
        page.focus_board()
        await page.load()

    async def _try_again(self) -> None:
        async def begin() -> None:
            self._exercise.begin(self._new_try())

        await self._exercise.session.change(begin)

    async def _show_answer(self) -> None:
        advice = self._lesson.advice

        async def show() -> None:
            if self._retry is None:
                self._exercise.show(self._exercise.saved, self._lesson.start, advice.squares)
                self._exercise.play_out(self._lesson.tray.best.moves, pause=ADVICE_SECONDS)
                self._frame.announce(reason_words(self._frame.t, advice))
                browser.focus(self._outcome)

        await self._exercise.session.change(show)


def _standing(display: Display[LessonTry]) -> Standing:
    game = display.on_show or display.saved.game
    return Standing(game.played, 0, game)
