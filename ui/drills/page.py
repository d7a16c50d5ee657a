"""One drill: its goal, the player's rating, the board, and the result."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from nicegui import html

from engine.blocks import Turn
from engine.drills.service import OpenDrill
from engine.services import Services
from ui import paths
from ui.blocks.exercise import Display, Exercise
from ui.blocks.playfield import Position
from ui.drills.outcome import DrillOutcome
from ui.drills.phrases import goal_of, name_of, report_of, standing_of, status_of, tally_of
from ui.server.runtime.page_tasks import start_task
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.state import Text, bind_visibility
from ui.shell.widgets import button, icon_button, moves_page


def position_of(opened: OpenDrill) -> Position:
    return Position(opened.id, opened.attempt.game, open=opened.attempt.result == 'open')


class DrillPage:
    """The drill itself stays on the server, so its answer is sent only when it is played out."""

    def __init__(
        self,
        frame: PageFrame,
        services: Services,
        queue_losses: Callable[[str], Coroutine[Any, Any, None]],
        start: OpenDrill,
    ) -> None:
        """`queue_losses` makes drills of a player's lost games. It is slow, so it runs while they solve this one."""
        self._frame = frame
        self._services = services
        self._queue_losses = queue_losses
        self._drills = drills = services.drills
        self._drill = drill = start.attempt.drill
        self._exercise = exercise = Exercise(
            frame, services, start, position_of=position_of, commit=drills.play, reload=drills.refresh
        )
        t = frame.t
        with exercise.brief:
            html.h1(goal_of(t, drill)).props('data-testid=goal')
            with html.div().classes('brief-line'):
                with html.div().classes('drill-facts').props('data-testid=caption'):
                    html.span(name_of(t, drill)).classes('quiet')
                    self._fact('status', lambda display: status_of(t, display.saved)).classes('badge drill-status')
                    self._fact('tally', partial(tally_of, t)).classes('badge')
                    self._fact('rating', lambda display: standing_of(t, display.saved.progress)).classes(
                        'drill-standing'
                    )
                # A drill that was decided before a reload opens as practice, and must still lead on.
                skip = moves_page(button(t('Next'), self._move_on)).props('data-testid=skip')
                bind_visibility(skip, exercise.state, lambda display: not display.saved.counts)
                icon_button('hint', t('Show me'), self._ask_for_answer)
        with exercise.root:
            self._outcome = DrillOutcome(
                frame,
                services,
                exercise,
                try_again=self._try_again,
                show_me=self._ask_for_answer,
                move_on=self._move_on,
            )
        exercise.playfield.moved.subscribe(self._after_move)
        exercise.session.followed.subscribe(self._look_for_losses)  # a game in another tab may have ended
        self._look_for_losses()

    def _look_for_losses(self) -> None:
        start_task(self._frame.client, self._queue_losses(self._frame.player))

    async def _move_on(self) -> None:
        async def open_next() -> None:
            opened = await in_thread(self._drills.open_next, self._frame.player)
            build = partial(DrillPage, self._frame, self._services, self._queue_losses, opened)
            await self._frame.move_on(paths.drill(opened.card.drill), build)

        await self._exercise.session.change(open_next)

    def _fact(self, test_id: str, words: Callable[[Display[OpenDrill]], str]) -> Text:
        return Text(tag='span').props(f'translate=no data-testid={test_id}').bind_from(self._exercise.state, words)

    def _after_move(self, _turn: Turn) -> None:
        if report := report_of(self._frame.t, self._exercise.session.saved):
            self._frame.play('win' if report.kind == 'solved' else 'over', buzz=60)
            self._frame.announce(self._frame.t.sentences(report.heading, report.detail, report.note))
            browser.focus(self._outcome)

    async def _try_again(self) -> None:
        async def begin() -> None:
            self._exercise.begin(await in_thread(self._drills.open, self._frame.player, self._drill.key))

        await self._exercise.session.change(begin)

    async def _ask_for_answer(self) -> None:
        t, opened = self._frame.t, self._exercise.saved
        if not (opened.counts and opened.attempt.result == 'open'):
            await self._show_answer()
            return
        cost = t('Your rating will go down.') if opened.rated else ''
        detail = t.sentences(t('This drill will count as not solved.'), cost)
        ask(t('Show the answer?'), detail, t('Show me'), self._show_answer, no=t('Keep trying'))

    async def _show_answer(self) -> None:
        async def give_up() -> None:
            was_open = self._exercise.saved.attempt.result == 'open'
            self._exercise.show(await in_thread(self._drills.give_up, self._exercise.saved), self._drill.start)
            if was_open:
                browser.focus(self._outcome)

        await self._exercise.session.change(give_up)
        self._exercise.play_out(self._drill.answer)
