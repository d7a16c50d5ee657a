"""One drill: its goal, the player's rating, the board, and the result."""

from collections.abc import Callable

from nicegui import html

from engine.blocks import Turn
from engine.service.drills import OpenDrill
from engine.service.services import Services
from ui import paths
from ui.blocks.exercise import Display, Exercise
from ui.blocks.outcome import OutcomeCard, OutcomeWords
from ui.blocks.playfield import Position
from ui.drills.phrases import goal_of, name_of, report_of, standing_of, status_of, tally_of
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.state import Text
from ui.shell.widgets import button


def position_of(opened: OpenDrill) -> Position:
    return Position(opened.id, opened.attempt.game, open=opened.attempt.result == 'open')


def report_on(display: Display[OpenDrill]) -> OutcomeWords | None:
    return report_of(display.saved, is_answer_shown=display.on_show is not None)


class DrillPage:
    """The drill itself stays on the server, so its answer is sent only when it is played out."""

    def __init__(self, frame: PageFrame, services: Services, start: OpenDrill) -> None:
        self._frame = frame
        self._drills = drills = services.drills
        self._drill = drill = start.attempt.drill
        self._exercise = exercise = Exercise(
            frame, services, start, position_of=position_of, commit=drills.play, reload=drills.refresh
        )
        with exercise.brief:
            html.h1(goal_of(drill)).props('data-testid=goal')
            with html.div().classes('brief-line'):
                with html.div().classes('drill-facts').props('data-testid=caption'):
                    html.span(name_of(drill)).classes('quiet')
                    self._bound(status_of, 'badge')
                    self._bound(lambda opened: tally_of(opened.attempt), 'badge', 'tally')
                    self._bound(lambda opened: standing_of(opened.progress), 'drill-standing', 'rating')
                button('Show me', self._show_answer)
        with exercise.root:
            self._outcome = OutcomeCard(exercise.mark, self._try_again, self._show_answer, ('Next', paths.DRILLS))
            self._outcome.bind_from(exercise.state, report_on)
        exercise.playfield.moved.subscribe(self._after_move)

    def _bound(self, words: Callable[[OpenDrill], str], classes: str, test_id: str = 'status') -> None:
        label = Text(tag='span').classes(classes).props(f'translate=no data-testid={test_id}')
        label.bind_from(self._exercise.state, lambda display: words(display.saved))

    def _after_move(self, _turn: Turn) -> None:
        if report := report_on(self._exercise.session.saved):
            self._frame.play('win' if report.kind == 'solved' else 'over', buzz=60)
            self._frame.announce(f'{report.heading}. {report.detail}')
            browser.focus(self._outcome)

    async def _try_again(self) -> None:
        async def begin() -> None:
            self._exercise.begin(await in_thread(self._drills.open, self._frame.player, self._drill.key))

        await self._exercise.session.change(begin)

    async def _show_answer(self) -> None:
        async def give_up() -> None:
            was_open = self._exercise.saved.attempt.result == 'open'
            self._exercise.show(await in_thread(self._drills.give_up, self._exercise.saved), self._drill.start)
            if was_open:
                browser.focus(self._outcome)

        await self._exercise.session.change(give_up)
        self._exercise.play_out(self._drill.answer)
