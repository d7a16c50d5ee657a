"""A position as text, to paste in or to copy out."""

from collections.abc import Awaitable, Callable

from nicegui import html, ui

from engine.blocks import Game, Rules
from engine.coach import PositionError, PositionFault, read_positions, write_position
from engine.coach.notation import RULES_BY_SIZE
from engine.coach.positions import larger_size
from ui.language import Translator
from ui.shell.actions import Press
from ui.shell.form import Field
from ui.shell.frame import PageFrame
from ui.shell.state import Text
from ui.shell.widgets import button, moves_page, named
from ui.solver.draft import Draft, filled_squares, shape_ids
from ui.solver.errors import PIECES_LABEL, new_rules_words, position_words
from ui.solver.solver import Solver

MAX_TEXT = 4000  # escaped, it must fit in one message of the socket
EXAMPLE = f'{PIECES_LABEL} # ### ##/#.'


class TextForm:
    """Reads whatever `eightfold solve` reads. A text that is wrong stays in the field."""

    def __init__(self, frame: PageFrame, solver: Solver, solve: Callable[[], Awaitable[None]]) -> None:
        self._t = t = frame.t
        self._solver = solver
        self._solve = solve
        self._say = frame.say
        with html.form().classes('card') as form:
            html.h2(t('Or paste the board as text'))
            ui.label(
                t('Write each row, with # for a filled square and a dot for an empty one. Then add pieces like this:')
            ).classes('quiet')
            html.code(EXAMPLE).props('dir=ltr translate=no')
            self._field = named(Field(tag='textarea').classes('code'), t('The board as text'))
            self._field.props(f'rows={max(RULES_BY_SIZE) + 1} maxlength={MAX_TEXT} spellcheck=false')
            problem = Text().classes('problem').props('role=alert data-testid=problem')
            problem.bind_from(solver.state, lambda draft: draft.text_note)
            with html.div().classes('actions'):
                moves_page(button(t('Solve this text'), None)).props('type=submit data-testid=read')
                button(t('Write my board here'), self._write)
        frame.actions.on_press(form, 'submit.prevent', self._read)

    def _write(self) -> None:
        self._field.value = write_position(self._solver.draft.game).replace('tray:', PIECES_LABEL)
        self._solver.show(self._solver.draft.with_notes())

    async def _read(self, press: Press) -> None:
        t, draft = self._t, self._solver.draft
        game, note = _first_position(t, self._field.value if press.text is None else press.text, draft.game.rules)
        if game is None:
            self._solver.show(draft.with_notes(text=note))
            return
        pasted = draft.with_position(filled_squares(game.rows), shape_ids(game))
        if game.rules != draft.game.rules:
            pasted = Draft.of(filled_squares(game.rows), shape_ids(game), game.rules)
            note = t.sentences(new_rules_words(t, game), note)
        self._solver.start_over(pasted.planned(draft.plan if pasted.game == draft.game else None).with_notes(text=note))
        await self._solve()
        if note:  # the page has scrolled away from the form
            self._say(note)


def _first_position(t: Translator, text: str, rules: Rules) -> tuple[Game | None, str]:
    """The first position in a text, if there is one, and what to say about it."""
    is_cut = len(text) >= MAX_TEXT  # The field cut it. Its whole lines may still hold a position.
    text = text[:MAX_TEXT].rpartition('\n')[0] if is_cut else text
    try:
        first, *others = _positions(text, rules)
    except PositionError as error:
        return None, t('That text is too long. Paste one board at a time.') if is_cut else position_words(t, error)
    notes = [t('The text has more than one board. This is the first.')] if others or is_cut else []
    if size := larger_size(text, first.size):
        notes.append(t('If your board is {size}×{size}, write 0 in its empty squares.', size=size))
    return first, t.sentences(*notes)


def _positions(text: str, rules: Rules) -> list[Game]:
    """Under the page's rules, unless the board is plainly of another size."""
    try:
        return read_positions(text, rules)
    except PositionError as error:
        if error.fault is not PositionFault.OTHER_SIZE:
            raise
        return read_positions(text, RULES_BY_SIZE[error.count][0])
