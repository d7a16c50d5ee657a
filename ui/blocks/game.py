"""A run of the 8×8 game on a page. A mode's page owns one, and adds its caption and its ending."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nicegui import ui

from engine.blocks import Game, Move, Turn
from engine.coach import plan
from engine.runs import Run
from engine.service.errors import RefusedError, StoreError, refuse_if
from engine.service.services import Services
from ui import paths
from ui.blocks.ending import Ending
from ui.blocks.playfield import Playfield, Position
from ui.blocks.scores import Scores
from ui.language.refusals import refusal_words
from ui.play.piece import where
from ui.play.session import Session
from ui.server.threads import in_thread
from ui.server.workers import Workers
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.view import Watcher
from ui.shell.widgets import ask, box, drawing, icon_button, text


def position_of(run: Run) -> Position:
    return Position(run.id, run.game, open=not run.ended)


class BlocksGame:
    """The scores, the playfield, hints and starting over. Build it, add to it, then await `load`."""

    def __init__(self, frame: PageFrame, services: Services, workers: Workers, start: Run) -> None:
        refuse_if(start.size_refusal)
        self._frame = frame
        self._runs = services.runs
        self._workers = workers
        self._ending: Ending | None = None
        self._finding_hint = False
        self.session = Session(frame, services, start, self._runs.refresh)
        self.state = state = self.session.state
        with box('play blocks') as self.root:
            text('The 8×8 game', 'unseen', 'h1')
            with box('hud') as self.hud:
                self.scores = Scores(frame, start.game.rules).bind_from(state, 'saved', lambda run: run)
                with box('tools').bind_visibility_from(state, 'saved', lambda run: not run.ended) as self._tools:
                    if not start.mode.hint_refusal():
                        icon_button('hint', 'Hint', self._hint)
                self.caption = box('caption').props('data-testid=caption')
            self.playfield = Playfield(frame, self.session, position_of, partial(self._runs.play, frame.player))
            if 'run' in frame.client.request.query_params:
                Watcher(partial(self._name_attempt, start.series)).bind_from(state, 'saved', lambda run: run.id)
        self.playfield.moved.subscribe(self._after_move)
        self.session.followed.subscribe(self._follow_best)

    async def load(self) -> None:
        """Read the player's best from the store."""
        self.scores.raise_best(await in_thread(self._runs.best, self._frame.player, self.session.saved.game.rules))

    def add_lesson(self, note: str = '') -> None:
        """How to play, over the empty board of somebody who has never made a move."""
        if self._frame.preferences.has_played:
            return
        with self.playfield.board_box, box('lesson').props('data-testid=lesson') as lesson:
            drawing('<i></i><i></i><i></i><i></i><b></b>', 'lesson-row')
            text('Drag a piece onto the board', tag='strong')
            text('Fill a row or a column to clear it.')
            if note:
                text(note, 'lesson-note')
        lesson.bind_visibility_from(self.state, 'saved', lambda run: not run.game.played)

    def add_start_over(self) -> None:
        with self._tools:
            icon_button('restart', 'Start over', self.ask_to_start_over)

    def add_ending(self, draw: Callable[[Run], None]) -> None:
        """`draw` builds what is shown once the run has ended."""
        with self.root:
            self._ending = Ending(draw).bind_from(self.state, 'saved', lambda run: run if run.ended else None)

    async def play_again(self) -> None:
        """Start whatever the mode says comes next."""
        await self.session.change(partial(self._follow_ended_run, self._runs.next_after))

    async def same_pieces(self) -> None:
        await self.session.change(partial(self._follow_ended_run, self._runs.again))

    async def ask_to_start_over(self, action: str = 'Start over') -> None:
        run = self.session.saved
        start_over = partial(self.session.change, partial(self._start_over, run.id))
        points = counted(run.game.score, 'point')
        if run.game.played == run.began:
            await self.session.change(self._replace_untouched_run)
        elif run.ranked:
            detail = f'It ends at {points}, which you can post. Later runs are practice.'
            ask('Give up your ranked run?', detail, 'Give up', start_over)
        else:
            ask(f'{action}?', f'This run ends at {points}.', action, start_over)

    async def _replace_untouched_run(self) -> None:
        run = self.session.saved
        if run.game.played != run.began:
            return
        following = await in_thread(self._runs.instead_of, run)
        if following is None:
            self._frame.say('This run has not begun yet.')
        else:
            self.session.show(following)

    async def _start_over(self, asked_about: str) -> None:
        if self.session.saved.id != asked_about:  # another tab got there while the question was open
            return
        ended = await in_thread(self._runs.give_up, self.session.saved)
        self.session.show(ended)
        if not ended.ranked:  # a ranked run stops at its ending, where it can be posted
            await self._follow_ended_run(self._runs.next_after)

    async def _follow_ended_run(self, following: Callable[[Run], Run]) -> None:
        if self.session.saved.ended:  # a double click starts one run
            self.session.show(await in_thread(following, self.session.saved))
            browser.focus(self.playfield.board)

    async def _name_attempt(self, series: str) -> None:
        """The address named one attempt, and a reload must open the one that has followed it."""
        if self.session.saved.series == series:
            ui.navigate.history.replace(paths.resume(self.session.saved))

    def _after_move(self, turn: Turn) -> None:
        if turn.game.over:
            self._frame.play('over', buzz=90)
            self._workers.warm_up()  # for the review
            if self._ending:
                browser.focus(self._ending)
        if not self._frame.preferences.has_played:
            self._frame.prefer(has_played=True)

    async def _follow_best(self) -> None:
        with suppress(StoreError):  # the next news reads it again
            await self.load()

    async def _hint(self) -> None:
        """The search runs outside any change, so the board stays playable however long it takes."""
        if self._finding_hint:
            return
        self._finding_hint, game = True, self.session.saved.game
        try:
            self._runs.check_hint(self.session.saved)
            best = await self._workers.run(self._frame.player, plan, game)
        except RefusedError as error:
            self._frame.say(refusal_words(self._frame.t, error))
            return
        finally:
            self._finding_hint = False
        await self.session.change(partial(self._show_hint, game, best.moves[0]))

    async def _show_hint(self, asked_about: Game, move: Move) -> None:
        run = self.session.saved
        if run.game != asked_about:
            return
        self.session.show(await in_thread(self._runs.assist, run))
        self.playfield.point_out(move)
        self._frame.announce(f'Hint: piece {move.slot + 1}, at {where(self.playfield.controls.aim.hand.cursor)}.')
        if run.counts_for_best:
            self._frame.say('An assisted run sets no best.')
