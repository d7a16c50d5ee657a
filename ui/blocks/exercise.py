"""One tray to solve on the game's own board: what a drill and a review's lesson share."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from nicegui import html

from engine.blocks import Bitboard, Game, Move, Turn
from engine.runs.drop import Drop
from engine.services import Services
from ui.blocks.board import covered
from ui.blocks.pictures import placement_words
from ui.blocks.playfield import Playfield, Position
from ui.play.session import Saved, Session
from ui.server.runtime.page_tasks import start_task
from ui.shell import browser
from ui.shell.frame import PageFrame

BEAT = 1.1  # seconds that each move of an answer is marked before it lands


@dataclass(frozen=True)
class Display(Generic[Saved]):
    """The player's try, and whatever the board shows in its place."""

    saved: Saved
    on_show: Game | None = None
    lines_shown: int = 0
    """Cleared so far by the answer that is on show."""

    @property
    def stamp(self) -> str:
        return self.saved.stamp


class Exercise(Generic[Saved]):
    """A playfield whose board can also be taken over, to show an answer. A page fills in its `brief`."""

    def __init__(
        self,
        frame: PageFrame,
        services: Services,
        start: Saved,
        *,
        position_of: Callable[[Saved], Position],
        commit: Callable[[Saved, Drop], tuple[Saved, Turn]],
        reload: Callable[[Saved], Saved],
    ) -> None:
        def shown(display: Display[Saved]) -> Position:
            return Position('on show', display.on_show, open=False) if display.on_show else position_of(display.saved)

        def play(display: Display[Saved], drop: Drop) -> tuple[Display[Saved], Turn]:
            after, turn = commit(display.saved, drop)
            return Display(after), turn

        self._frame = frame
        self._playing_out: asyncio.Task[None] | None = None
        self.session = Session(
            frame, services, Display(start), lambda display: replace(display, saved=reload(display.saved))
        )
        self.state = self.session.state
        with html.div().classes('play blocks exercise') as self.root:
            self.brief = html.div().classes('brief')
            self.playfield = Playfield(frame, self.session, shown, play)

    @property
    def saved(self) -> Saved:
        return self.session.saved.saved

    def begin(self, saved: Saved) -> None:
        """Give the board to the player, for a new try."""
        self._stop_playing_out()
        self.mark(0)
        self.session.show(Display(saved))
        browser.focus(self.playfield.board)

    def show(self, saved: Saved, game: Game, marked: Bitboard = 0) -> None:
        """Lock the board on a position."""
        self._stop_playing_out()
        self.session.show(Display(saved, game))
        self.mark(marked)

    def mark(self, squares: Bitboard) -> None:
        board = self.playfield.board
        board.mark_squares('reason', board.squares_in(squares))

    def play_out(self, moves: Sequence[Move], pause: float = 0) -> None:
        """Play moves from the position on show, each marked before it lands, until the player moves on."""
        if game := self.session.saved.on_show:
            self._playing_out = start_task(self._frame.client, self._play_out(game, moves, pause))

    def _stop_playing_out(self) -> None:
        if self._playing_out:
            self._playing_out.cancel()

    async def _play_out(self, game: Game, moves: Sequence[Move], pause: float) -> None:
        t, board = self._frame.t, self.playfield.board
        await asyncio.sleep(pause)
        for number, move in enumerate(moves, start=1):
            piece, turn = game.tray[move.slot], game.turn(move)
            assert piece is not None  # the move was legal
            board.mark_squares('hint', covered(piece, (move.row, move.col)))
            step = t('Move {number} of {total}.', number=number, total=len(moves))
            self._frame.announce(t.sentences(step, placement_words(t, piece.shape, move)))
            await asyncio.sleep(BEAT)
            game = turn.game
            self.session.show(Display(self.saved, game, self.session.saved.lines_shown + turn.lines))
            board.mark_squares('hint')
            board.sweep(turn, piece, move)
            await asyncio.sleep(BEAT / 2)
