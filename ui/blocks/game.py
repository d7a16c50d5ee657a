"""A run of the block game on a page. A mode's page owns one, and adds its caption and its ending."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nicegui import html, ui

from engine.blocks import Game, Move, Turn
from engine.coach import plan
from engine.errors import StoreError, refuse_if
from engine.runs.run import Run
from engine.services import Services
from ui import paths
from ui.blocks.first_minute import StartOver, add_first_card
from ui.blocks.playfield import Playfield, Position
from ui.blocks.scores import Scores, Standing
from ui.play.piece import where
from ui.play.session import Session
from ui.server.runtime.threads import in_thread
from ui.server.runtime.workers import Workers
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.state import OnChange, Section, bind_prop, bind_visibility
from ui.shell.widgets import icon_button, set_flag


def position_of(run: Run) -> Position:
    return Position(run.id, run.game, open=not run.ended)


class BlocksGame:
    """The scores, the playfield, hints and starting over. Build it, add to it, then await `load`.

    A game that is not played for its score overrides `load`, and the methods from `_add_scores` on.
    """

    def __init__(self, frame: PageFrame, services: Services, workers: Workers, start: Run, heading: str = '') -> None:
        refuse_if(start.size_refusal)
        self._frame = frame
        self._t = t = frame.t
        self._runs = services.runs
        self._workers = workers
        self._ending: ui.element | None = None
        self.session = Session(frame, services, start, self._runs.refresh)
        self.state = state = self.session.state
        with html.div().classes('play blocks') as self.root:
            html.h1(heading or t('Block puzzle')).classes('unseen')
            with html.div().classes('hud') as self.hud:
                self._add_scores()
                with bind_visibility(html.div().classes('tools'), state, lambda run: not run.ended) as self._tools:
                    if not start.mode.hint_refusal():
                        icon_button('hint', t('Hint'), self._hint)
                self.caption = html.div().classes('caption').props('data-testid=caption')
            self.playfield = Playfield(frame, self.session, position_of, partial(self._runs.play, frame.player))
            self._keep_address()
        self.playfield.moved.subscribe(self._after_move)
        self.session.followed.subscribe(self._load_again)

    async def load(self) -> None:
        """Read the player's best from the store."""
        self.scores.raise_best(await in_thread(self._runs.best, self._frame.player, self.session.saved.game.rules))

    def add_lesson(self, note: str = '') -> None:
        """A newcomer's card, over the empty board. `note` is the ranked daily's warning."""
        with self.playfield.board_box:
            add_first_card(self._frame, self.state, self.playfield.moved, note)

    def add_start_over(self) -> None:
        with self._tools:
            StartOver(self.ask_to_start_over).bind_from(self.state, lambda run: run.ranked)

    def add_ending(self, draw: Callable[[Run], None]) -> None:
        """`draw` builds what is shown once the run has ended."""
        with self.playfield.board_box:
            ui.label(self._t('No piece fits')).classes('no-fit').props('data-testid=no-fit')
        with self.root:
            ending = Section(draw, 'section').bind_from(self.state, lambda run: run if run.ended else None)
            self._ending = ending.classes('ending').props('tabindex=-1')
            bind_prop(ending, 'aria-label', self.state, self._outcome)
            # Only a move on this page begins the pause, and the browser ends it.
            OnChange(partial(set_flag, ending, 'data-pausing', False)).bind_from(self.state, lambda run: run.id)

    async def play_again(self) -> None:
        """Start whatever the mode says comes next."""
        await self.session.change(partial(self._follow_ended_run, self._runs.next_after))

    async def same_pieces(self) -> None:
        await self.session.change(partial(self._follow_ended_run, self._runs.again))

    async def ask_to_start_over(self) -> None:
        t, run = self._t, self.session.saved
        start_over = partial(self.session.change, partial(self._start_over, run.id))
        ends = t('This game will end with a score of {score}.', score=run.game.score)
        if run.game.played == run.began:
            await self.session.change(self._replace_untouched_run)
        elif run.ranked:
            if run.contends:
                detail = t.sentences(ends, t('Your best ranked game of this day counts.'))
            else:
                detail = t.sentences(ends, t('You can still post it. Any more games on this day are practice.'))
            ask(t('Give up your ranked game?'), detail, t('Give up'), start_over, no=t('Keep playing'))
        else:
            ask(t('Start a new game?'), ends, t('New game'), start_over, no=t('Keep playing'))

    async def _replace_untouched_run(self) -> None:
        run = self.session.saved
        if run.game.played != run.began:
            return
        following = await in_thread(self._runs.instead_of, run)
        if following is None:
            self._frame.say(self._t('You have not made a move yet.'))
        else:
            self.session.show(following)

    async def _start_over(self, asked_about: str) -> None:
        if self.session.saved.id != asked_about:  # another tab got there while the question was open
            return
        was_ranked = self.session.saved.ranked
        self.session.show(await in_thread(self._runs.give_up, self.session.saved))
        if not was_ranked:  # a ranked run stops at its ending, where it can be posted
            await self._follow_ended_run(self._runs.next_after)
        elif self._ending:  # the button that had the focus is gone
            browser.focus(self._ending)

    async def _follow_ended_run(self, following: Callable[[Run], Run]) -> None:
        if self.session.saved.ended:  # a double click starts one run
            self.session.show(await in_thread(following, self.session.saved))
            browser.focus(self.playfield.board)

    async def _name_attempt(self, series: str) -> None:
        """The address named one attempt, and a reload must open the one that has followed it."""
        if self.session.saved.series == series:
            self._frame.replace_address(paths.resume(self.session.saved))

    def _after_move(self, turn: Turn) -> None:
        if turn.game.over:
            self._mark_end(turn.game)
            if self._ending:
                set_flag(self._ending, 'data-pausing', any(turn.game.tray) and not turn.game.won)
                browser.focus(self._ending)
        if not self._frame.preferences.has_played:
            self._frame.prefer(has_played=True)

    async def _load_again(self) -> None:
        with suppress(StoreError):  # the next news reads it again
            await self.load()

    async def _give_hint(self) -> None:
        """The search runs outside any change, so the board stays playable however long it takes."""
        game = self.session.saved.game
        self._runs.check_hint(self.session.saved)
        move = await self._good_move(game)
        await self.session.change(partial(self._show_hint, game, move))

    async def _show_hint(self, asked_about: Game, move: Move) -> None:
        run = self.session.saved
        if run.game != asked_about:
            return
        self.session.show(await in_thread(self._runs.assist, run))
        self.playfield.point_out(move)
        square = where(self._t, self.playfield.controls.aim.value.cursor)
        self._frame.announce(self._t('Hint: put piece {number} on {square}.', number=move.slot + 1, square=square))
        if run.counts_for_best:
            self._frame.say(self._t('Points that you score after a hint do not count for your best score.'))

    def _add_scores(self) -> None:
        self.scores = Scores(self._frame, self.session.saved.game.rules).bind_from(self.state, Standing.of)

    def _keep_address(self) -> None:
        if 'run' in self._frame.client.request.query_params:
            OnChange(partial(self._name_attempt, self.session.saved.series)).bind_from(self.state, lambda run: run.id)

    def _outcome(self, run: Run) -> str:
        """The ending takes the focus, so its name is the first thing that a screen reader says of it."""
        return self._t('Level complete!') if run.game.won else self._t('Game over')

    def _mark_end(self, game: Game) -> None:
        self._frame.play('over', buzz=90)
        self._workers.warm_up()  # for the review

    async def _hint(self) -> None:
        await self._give_hint()

    async def _good_move(self, game: Game) -> Move:
        return (await self._workers.run(self._frame.player, plan, game)).moves[0]
