"""Paint a board, pick pieces, and see the coach's plan."""

from functools import partial

from nicegui import ui

from engine.blocks import RULE_SETS, SHAPES, Game, Piece
from engine.blocks.game import EMPTY
from engine.coach import PositionError, plan, read_positions, write_position
from engine.service.errors import RefusedError
from ui.blocks.board import SIZE, Showing
from ui.blocks.pictures import piece_markup, shape_name, steps
from ui.blocks.tray import Holding, Slot
from ui.play.piece import Square
from ui.server.workers import Workers
from ui.shell import browser
from ui.shell.frame import Frame
from ui.shell.phrases import counted
from ui.shell.widgets import box, button, drawing, named, switch, text
from ui.solver.editor import BoardEditor

MAX_TEXT = 4000
BLANK = [EMPTY * SIZE] * SIZE


class Solver:
    def __init__(self, frame: Frame, workers: Workers) -> None:
        self._workers = workers
        self._frame = frame
        self._draft = draft = Showing(Game.from_rows(BLANK, []))
        with box('page wide'):
            with box():
                text('Solver', tag='h1')
                text('Paint the filled squares, pick up to three pieces, and the coach plans the tray.', 'quiet')
            with box('columns'):
                with box('viewer'):
                    with box('board'):
                        BoardEditor(frame, self._paint).bind_from(draft, 'game', lambda game: game.colours)
                    with named(box('tray').props('role=group'), 'Tray: press a piece to take it out'):
                        for slot in range(3):
                            view = Slot(slot).bind_from(draft, 'game', partial(Holding.of, slot=slot))
                            view.on('click', partial(self._hold, slot, None), args=[])
                    with box('actions'):
                        button('Solve', self._solve, 'primary').props('data-testid=solve')
                        button('Clear', lambda: self._set(Game.from_rows(BLANK, [], draft.game.rules)))
                with box('findings'):
                    self._answer = box('card answer').props('role=status data-testid=plan')
                    self._palette()
                    self._text_form()

    def _palette(self) -> None:
        with box('card'):
            text('Pieces', tag='h2')
            with box('palette'):
                for number, shape in enumerate(SHAPES.values()):
                    choice = drawing(piece_markup(shape, number % 7), tag='button').props(f'data-pick={shape.id}')
                    named(choice, shape_name(shape)).on('click', partial(self._pick, Piece(shape.id, number % 7)), [])
            options = {rules.title(): rules for rules in RULE_SETS}
            switch('Scoring', options, 'classic', lambda rules: self._change(rules=rules))

    def _text_form(self) -> None:
        with box('card'):
            text('Or paste a position', tag='h2')
            text('Eight rows of # and ., then “tray:” and the shapes, such as “tray: dot bar3-h ##/#.”', 'quiet')
            self._text = ui.textarea().classes('field code')
            named(self._text, 'Position').props(f'borderless rows=9 maxlength={MAX_TEXT} spellcheck=false')
            self._problem = text('', 'problem').props('role=alert data-testid=problem')
            with box('actions'):
                button('Solve this text', self._read).props('data-testid=read')
                button('Write the board here', lambda: self._text.set_value(write_position(self._draft.game)))

    def _set(self, game: Game) -> None:
        self._draft.game = game
        self._answer.clear()  # a plan for another position would mislead

    def _change(self, **changes: object) -> None:
        self._set(self._draft.game.model_copy(update=changes))

    def _paint(self, squares: list[Square], fill: bool) -> None:
        rows = [list(row) for row in self._draft.game.rows]
        for row, col in squares:
            rows[row][col] = 'f' if fill else EMPTY
        painted = Game.from_rows([''.join(row) for row in rows], [])
        self._change(board=painted.board, colours=painted.colours)

    def _pick(self, piece: Piece) -> None:
        tray = self._draft.game.tray
        if None in tray:
            self._hold(tray.index(None), piece)
            self._frame.say(f'{shape_name(piece.shape)}: piece {tray.index(None) + 1} of 3.')
        else:
            self._frame.say('The tray holds three pieces. Press one to take it out.')

    def _hold(self, slot: int, piece: Piece | None) -> None:
        self._change(tray=tuple(piece if at == slot else held for at, held in enumerate(self._draft.game.tray)))

    async def _read(self) -> None:
        try:
            games = read_positions(str(self._text.value or ''), self._draft.game.rules)
        except PositionError as error:
            self._problem.text = str(error)
            return
        self._problem.text = f'There are {len(games)} positions here. This is the first.' if games[1:] else ''
        self._set(games[0])
        await self._solve()

    async def _solve(self) -> None:
        game = self._draft.game
        pieces = sum(piece is not None for piece in game.tray)
        try:
            if not pieces:
                raise RefusedError('Pick at least one piece first.')
            best = await self._workers.run(self._frame.player, plan, game)
        except RefusedError as error:
            self._frame.say(str(error))
            return
        if game is self._draft.game and not self._answer.is_deleted:
            with self._answer.clear():
                fit = f'{best.placed} of {counted(pieces, "piece")} can go down, for {counted(best.points, "point")}'
                text(fit if best.placed else 'No piece fits', tag='h2')
                steps(game, best.moves)
            browser.reveal(self._answer)
