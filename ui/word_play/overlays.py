"""What is drawn over the blocks: the bars, the lit entries, a pointed-out word and the solved grid.

Each is one SVG, in twentieths of a cell, because browsers round text that is less than a unit high.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from nicegui import ui

from engine.word_play.game import WordGame
from engine.words import Level, Word
from ui.play.piece import Square
from ui.shell.state import View
from ui.word_play.reading import IN_ENGLISH, words_in

CELL = 20
PARADE_SECONDS = 5  # the most that picking out every entry may take


def bars(level: Level) -> None:
    """A bar before each entry that does not start at the grid's edge."""
    lines = [
        f'M{entry.col * CELL} {entry.row * CELL + 1.5}v{CELL - 3}'
        if entry.direction == 'across'
        else f'M{entry.col * CELL + 1.5} {entry.row * CELL}h{CELL - 3}'
        for entry in level.entries
        if (entry.col if entry.direction == 'across' else entry.row)
    ]
    path = ''.join(lines)
    markup = _svg(level, f'<path class="casing" d="{path}"/><path d="{path}"/>')
    ui.html(markup).classes('overlay bars').props(f'data-testid=bars data-count={len(lines)}')


def stripes() -> None:
    """The pattern that CSS paints a misplaced block with. It is measured in cells, as blocks are."""
    ui.html(
        '<svg width="0" height="0" aria-hidden="true">'
        '<pattern id="stripes" width=".36" height="1" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">'
        '<rect width=".36" height="1"/><rect class="stripe" width=".16" height="1"/></pattern></svg>'
    ).classes('stripes')


class FullEntries(NamedTuple):
    """The entries that are full."""

    made: tuple[Word, ...]
    failed: tuple[Word, ...]
    stars: int
    is_solved: bool

    @classmethod
    def of(cls, game: WordGame) -> Self:
        found = words_in(game.puzzle)
        return cls(found.made, found.failed, game.stars, game.solved)


class Lights(View[FullEntries]):
    """A pale band along each entry that is made, and a mark on each that is no word. After a win, the plain grid.

    It changes in place, since every move redraws it.
    """

    def __init__(self, level: Level) -> None:
        super().__init__()
        self.classes('overlay lights').props(IN_ENGLISH)
        self._level = level
        self._made_before: tuple[Word, ...] | None = None

    def draw(self, shown: FullEntries) -> None:
        self.props['innerHTML'] = _svg(self._level, self._solved(shown) if shown.is_solved else self._unsolved(shown))
        self._made_before = shown.made

    def _unsolved(self, shown: FullEntries) -> str:
        before = shown.made if self._made_before is None else self._made_before
        bands = [_band(word.squares, 3.2, 'made' if word in before else 'made fresh') for word in shown.made]
        # In a full grid only the entries that are not words remain to be fixed, so they get a ring.
        failures = [_band(word.squares, 2, 'failed') if shown.stars else _underline(word) for word in shown.failed]
        return ''.join([*bands, *failures, _letters(shown.made)])  # the bands would pale the blocks' own letters

    def _solved(self, shown: FullEntries) -> str:
        rows, cols = self._level.rows, self._level.cols
        rules = [f'M0 {row * CELL}h{cols * CELL}' for row in range(1, rows)]
        rules += [f'M{col * CELL} 0v{rows * CELL}' for col in range(1, cols)]
        step = min(0.3, PARADE_SECONDS / len(self._level.entries))
        parade = [
            _band(word.squares, 1.5, 'turn', f'style="animation-delay:{0.8 + turn * step:.2f}s"')
            for turn, word in enumerate(shown.made)
        ]
        return (
            f'<g class="solved"><rect class="sheet-of-paper" width="{cols * CELL}" height="{rows * CELL}" rx="2"/>'
            f'<path class="ruling" d="{"".join(rules)}"/>{"".join(parade)}{_letters(shown.made + shown.failed)}</g>'
        )


class Ring(View[Sequence[Square]]):
    """A ring around the squares of one word: a clue's, or the one that was tapped in the list."""

    def __init__(self, level: Level, kind: str) -> None:
        super().__init__()
        self.classes(f'overlay ring {kind}').props(f'data-testid={kind}')
        self._level = level

    def draw(self, shown: Sequence[Square]) -> None:
        rings = _band(shown, 0.8, 'casing') + _band(shown, 0.8, 'core') if shown else ''
        self.props['innerHTML'] = _svg(self._level, rings)


def _svg(level: Level, content: str) -> str:
    return f'<svg viewBox="0 0 {level.cols * CELL} {level.rows * CELL}" aria-hidden="true">{content}</svg>'


def _band(squares: Sequence[Square], inset: float, classes: str, more: str = '') -> str:
    (top, left), (bottom, right) = squares[0], squares[-1]
    width, height = (right - left + 1) * CELL - 2 * inset, (bottom - top + 1) * CELL - 2 * inset
    return (
        f'<rect class="{classes}" x="{left * CELL + inset:g}" y="{top * CELL + inset:g}" '
        f'width="{width:g}" height="{height:g}" rx="3.5" {more}/>'
    )


def _underline(word: Word) -> str:
    x, y, length = word.col * CELL, word.row * CELL, len(word.text) * CELL - 8
    path = f'M{x + 3.2} {y + 4}v{length}' if word.down else f'M{x + 4} {y + 16.6}h{length}'
    return f'<path class="failed" d="{path}"/>'


def _letters(words: Iterable[Word]) -> str:
    letters = {square: letter for word in words for square, letter in zip(word.squares, word.text, strict=True)}
    return ''.join(
        f'<text x="{col * CELL + 10}" y="{row * CELL + 14}">{letter.upper()}</text>'
        for (row, col), letter in letters.items()
    )
