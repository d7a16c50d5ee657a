"""A position as text, to paste in or to copy out."""

from collections.abc import Awaitable, Callable

from nicegui import html, ui

from engine.blocks import Game
from engine.coach import PositionError, read_positions, write_position
from ui.shell.state import Text
from ui.shell.widgets import button, named
from ui.solver.draft import filled_squares, shape_ids
from ui.solver.solver import Solver

MAX_TEXT = 4000  # escaped, it must fit in one message of the socket
HELP = 'Eight rows of # and ., then “tray:” and the shapes, such as “tray: dot bar3-h ##/#.”. JSON is read too.'


class TextForm:
    """Reads whatever `eightfold solve` reads. A text that is wrong stays in the field."""

    def __init__(self, solver: Solver, solve: Callable[[], Awaitable[None]]) -> None:
        self._solver = solver
        self._solve = solve
        with html.div().classes('card'):
            html.h2('Or paste a position')
            ui.label(HELP).classes('quiet')
            self._field = ui.textarea().classes('field code')
            named(self._field, 'Position').props(f'borderless rows=9 maxlength={MAX_TEXT} spellcheck=false')
            problem = Text().classes('problem').props('role=alert data-testid=problem')
            problem.bind_from(solver.state, lambda draft: draft.text_note)
            with html.div().classes('actions'):
                button('Solve this text', self._read).props('data-testid=read')
                button('Write the board here', self._write)

    def _write(self) -> None:
        self._field.value = write_position(self._solver.draft.game)
        self._solver.show(self._solver.draft.noting())

    async def _read(self) -> None:
        try:
            game, note = _first_position(str(self._field.value or ''))
        except PositionError as error:
            self._solver.show(self._solver.draft.noting(text=str(error)))
            return
        draft = self._solver.draft.with_position(filled_squares(game.rows), shape_ids(game))
        if draft.game == self._solver.draft.game:
            draft = draft.planned(self._solver.draft.plan)
        self._solver.edit(draft.noting(text=note))
        await self._solve()


def _first_position(content: str) -> tuple[Game, str]:
    """The first position in a text, and a note if there are more."""
    if len(content) < MAX_TEXT:
        first, *others = read_positions(content)
        return first, f'There are {len(others) + 1} positions here. This is the first.' if others else ''
    # The field has cut a long paste short. Its whole lines may still hold a position.
    too_long = f'The field holds {MAX_TEXT:,} characters.'
    try:
        return read_positions(content[:MAX_TEXT].rpartition('\n')[0])[0], f'{too_long} This is the first position.'
    except PositionError:
        raise PositionError(f'{too_long} Paste one position at a time.') from None
