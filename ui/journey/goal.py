"""What a level asks for: its counters, the sentence that teaches a new thing, and the words for what is missing."""

from functools import partial
from html import escape

from nicegui import html, ui

from engine.blocks.goal import GoalName
from engine.journey.level import MOST_STARS, TWO_STAR_MARGIN, Level, Teaches
from engine.runs.run import Run
from ui.language import Translator, later, later_plural
from ui.shell.state import State, View, write_props
from ui.shell.widgets import named
from ui.word_play.result import stars_markup, stars_words

TASKS: dict[GoalName, str] = {
    # Translators: This and the next three stand under a count of what is still to do. Two short words at most.
    'gems': later('Collect gems'),
    'ice': later('Break ice'),
    'lines': later('Clear lines'),
    'score': later('Score points'),
}
SHORT: dict[GoalName, tuple[str, str]] = {
    # Translators: This and the next three say how near a lost level was to its goal.
    'gems': later_plural('{count} gem short', '{count} gems short'),
    'ice': later_plural('{count} ice block short', '{count} ice blocks short'),
    'lines': later_plural('{count} line short', '{count} lines short'),
    'score': later_plural('{count} point short', '{count} points short'),
}
TEACHING: dict[Teaches, str] = {
    # Translators: This and the next eight each stand over a board, on two lines of a small phone: 80 letters at most.
    'lines': later('Drag a piece onto the board to fill a row or a column.'),
    'double': later('Fill two lines with one piece to clear both at once.'),
    'combo': later('Clear lines one move after another to make a combo.'),
    'gems': later('To collect a gem, clear the line that it is in.'),
    'gem_pieces': later('Some pieces bring a gem, which you collect by clearing its line.'),
    'score': later('Combos and double lines score the most points.'),
    'ice': later('Ice cracks when you clear its line, and breaks the second time.'),
    'pair': later('This level has two goals, and you need both to win.'),
    'stone': later('Stone never goes away, but it helps to fill its lines.'),
}
SVG = '<svg viewBox="0 0 24 24" stroke="var(--on-tile)" stroke-linejoin="round" aria-hidden="true">{}</svg>'
PICTURES: dict[GoalName | None, str] = {
    'gems': '<i></i>',  # the styles draw these two as the board does
    'ice': '<i></i>',
    'lines': SVG.format('<path d="M1 8h22v8H1z" fill="var(--c3)"/><path d="M8.3 8v8M15.7 8v8"/>'),
    'score': SVG.format('<circle cx="12" cy="12" r="10" fill="var(--gold)"/><path d="M12 7v10M7 12h10"/>'),
    None: SVG.format('<path d="M3 3h9v9h9v9H3z" fill="var(--c5)"/><path d="M3 12h9v9" fill="none"/>'),  # the pieces
}


class Counter(View[int]):
    """What is left of one part of the goal or, with no `part`, of the pieces."""

    def __init__(self, part: GoalName | None) -> None:
        super().__init__('li')
        # Translators: It stands under the number of pieces that a level still has. Two short words at most.
        words = self.t(TASKS[part]) if part else self.t('Pieces left')
        self._picture, self._words = PICTURES[part], escape(words)
        self.props(f'data-goal={part}' if part else 'data-testid=pieces-left')

    def draw(self, shown: int) -> None:
        """It is one element, so that a move sends few. A new count plays its animation by being new."""
        markup = f'<b translate=no>{self._picture}{self.t.number(shown)}</b><span>{self._words}</span>'
        write_props(self, {'data-left': shown, 'innerHTML': markup})


class Pace(View[tuple[int, int]]):
    """The most stars that the try can still earn, and within how many more pieces."""

    def __init__(self) -> None:
        super().__init__('li')
        self._most = 0
        with self.props('data-testid=pace'):
            self._stars = html.div().classes('stars').props('role=img')
            self._words = html.span()

    def draw(self, shown: tuple[int, int]) -> None:
        t, (stars, pieces) = self.t, shown
        if stars != self._most:
            self._most = stars
            write_props(self._stars, {'innerHTML': stars_markup(stars), 'aria-label': stars_words(t, stars)})
        # Translators: Under the stars that a win within so many more pieces would earn. Keep it short.
        words = t.plural('in {count} piece', 'in {count} pieces', pieces)
        write_props(self._words, {'textContent': words})


def add_counters(t: Translator, level: Level, state: State[Run]) -> None:
    with named(html.ul().classes('level-goals'), t('Goal')):
        for part in level.goal.parts:
            Counter(part).bind_from(state, partial(_needed, part))
        Counter(None).bind_from(state, lambda run: run.game.pieces_left)
        Pace().bind_from(state, partial(pace_of, level))


def add_teaching(t: Translator, level: Level) -> None:
    if level.teaches:
        ui.label(t(TEACHING[level.teaches])).classes('level-teaching').props('data-testid=teaching')


def pace_of(level: Level, run: Run) -> tuple[int, int]:
    game = run.game
    stars = level.stars(game.played + 1, run.assisted)
    all_pieces = game.played + game.pieces_left
    limit = {MOST_STARS: level.par, 2: level.par + TWO_STAR_MARGIN}.get(stars, all_pieces)
    return stars, min(limit, all_pieces) - game.played


def shortfall(t: Translator, run: Run) -> str:
    return '\n'.join(t.plural(*SHORT[part], count=left) for part, left in run.game.needed.items() if left)


def _needed(part: GoalName, run: Run) -> int:
    return run.game.needed[part]
