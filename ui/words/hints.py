"""What the page says of hints: their price beforehand, and what the last one did."""

from typing import NamedTuple, Self

from nicegui import html

from engine.service.word_game import WordGame
from ui.language import ENGLISH
from ui.play.piece import where
from ui.shell.state import View

PRICE = (
    'It costs a star: a win then earns two, however many hints you take. The first is a clue to one word. '
    'The next helps with a block.'
)


class Advice(NamedTuple):
    """The hints that still stand, in words. Either may be empty."""

    clue: str
    length: int
    block: str

    @classmethod
    def of(cls, attempt: WordGame) -> Self:
        if attempt.solved:
            return cls('', 0, '')
        clue, marks, block = attempt.clue, attempt.marks, ''
        if marks.block is not None and (place := attempt.puzzle.places[marks.block]):
            first = where(ENGLISH, min(attempt.puzzle.level.shapes[marks.block].at(*place)))
            block = f'The red block at {first} is misplaced.' if marks.misplaced else f'Hint placed a block at {first}.'
        return cls(clue.text, len(clue.squares), block) if clue else cls('', 0, block)


class HintNote(View[Advice]):
    """The clue that waits for its answer, and what the last hint did with a block."""

    def __init__(self) -> None:
        super().__init__()
        self.classes('note advice').props('data-testid=hint')

    def draw(self, shown: Advice) -> None:
        self.clear().set_visibility(any(shown))
        with self:
            if shown.block:
                html.p(shown.block)
            if shown.clue:
                with html.p().props('data-testid=clue'):
                    html.b(f'Clue ({shown.length}): ')
                    html.span(shown.clue)
