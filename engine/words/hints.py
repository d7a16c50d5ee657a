"""Hints in the order that a player gets them: a clue to an entry first, and then help with a block."""

from typing import NamedTuple

from engine.words.block import Square
from engine.words.glossary import define
from engine.words.puzzle import Puzzle


class Marks(NamedTuple):
    """What hints have pointed out on the grid."""

    entry: int | None = None
    """The entry that has a clue, until it holds its answer."""
    block: int | None = None
    """The block that was called misplaced or was put in place, until it is moved."""
    misplaced: bool = False

    def after_move(self, before: Puzzle, after: Puzzle) -> 'Marks':
        """The marks that still hold."""
        entry = self.entry if self.entry in _unanswered(after) else None
        if self.block is None or before.places[self.block] != after.places[self.block]:
            return Marks(entry)
        return Marks(entry, self.block, self.misplaced)


class Clue(NamedTuple):
    """A clue, and the squares of the entry that it is to."""

    text: str
    squares: tuple[Square, ...]


def next_hint(puzzle: Puzzle, marks: Marks) -> tuple[Puzzle, Marks]:
    """Give a clue, unless one is waiting for its answer: then help with a block.

    A block that is marked as misplaced already is not counted as another hint.
    """
    if marks.entry is None and not marks.misplaced:
        for entry in _unanswered(puzzle):
            if clue(puzzle, Marks(entry)):
                return puzzle.model_copy(update={'hints': puzzle.hints + 1}), Marks(entry)
    if marks.misplaced:
        return puzzle, marks
    hint = puzzle.hint()
    return hint.puzzle, Marks(marks.after_move(puzzle, hint.puzzle).entry, hint.block, hint.kind == 'misplaced')


def clue(puzzle: Puzzle, marks: Marks) -> Clue | None:
    """The clue that is waiting for its answer."""
    if marks.entry is None:
        return None
    answer = puzzle.level.answers[marks.entry]
    meaning = define(answer.text)
    return Clue(meaning.clue, answer.squares) if meaning and meaning.clue else None


def _unanswered(puzzle: Puzzle) -> list[int]:
    """The entries that do not hold their answers: across in reading order, which is how blocks are helped in too."""
    spelled = puzzle.entries().values()
    return [at for at, (word, answer) in enumerate(zip(spelled, puzzle.level.answers, strict=True)) if word != answer]
