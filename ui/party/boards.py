"""Every player on the big screen, in rank order. The styles make them names, live boards or rows, by the phase."""

import time
from collections import defaultdict
from collections.abc import Sequence
from math import ceil, inf, isqrt
from typing import NamedTuple

from nicegui import ui

from engine.blocks.deal import COLOURS
from engine.blocks.game import EMPTY
from engine.party.rivals import RoundScore
from engine.party.rules import Phase
from engine.party.scene import Entrant, Scene, Who
from ui.blocks.pictures import colour_of
from ui.language import Translator, translator_of
from ui.party.names import away_note, computer_note, name_label
from ui.shell.state import Text
from ui.shell.widgets import named, replay_animation, set_flag

# The windows that the styles tell apart, wide and high in the big screen's own units.
WINDOWS = {'4x3': (192, 144), '16x10': (192, 120), '16x9': (192, 108), '2x1': (222, 108)}
MAX_COLUMNS = 16
CALM_SECONDS = 0.9  # between two shuffles of the tiles, so that a slide ends before the next begins
FLASH_SECONDS = 1.5


class Wall(NamedTuple):
    """The players' part of one layout, with the measures that the styles give it."""

    beside: int
    """The width of the window that other things take."""
    above: int
    """The height that they take."""
    cell: tuple[float, float]
    """The width and height that one player needs, in em."""
    largest_em: float = inf


WALLS = {
    'lobby': Wall(81, 26, (7, 1.9), 8.4),
    'race': Wall(6, 16, (1 / 0.15, 1.36 / 0.15)),
    'results': Wall(87, 16, (11.5, 1.5), 9.3),
}


def layout_of(scene: Scene) -> str:
    return 'race' if scene.phase.is_racing else 'results' if scene.party.round else 'lobby'


def grid_for(count: int, layout: str, window: str) -> tuple[int, int]:
    """The fewest columns that make the largest names, and their rows.

    >>> [grid_for(count, 'race', '16x9') for count in (2, 12, 60)]
    [(2, 1), (6, 2), (12, 5)]
    >>> [grid_for(32, layout, '4x3') for layout in WALLS]
    [(3, 11), (8, 4), (2, 16)]
    """
    wall, (wide, high) = WALLS[layout], WINDOWS[window]

    def em(grid: tuple[int, int]) -> float:
        across, down = (wide - wall.beside) / grid[0], (high - wall.above) / grid[1]
        return min(across / wall.cell[0], down / wall.cell[1], wall.largest_em)

    return max(((columns, ceil(max(count, 1) / columns)) for columns in range(1, MAX_COLUMNS + 1)), key=em)


def board_markup(colours: str, before: str | None = None) -> str:
    """A path for each colour. With the board as it was `before` a clear, the squares that have gone flash.

    >>> print(board_markup('c...', before='.a..'))  # doctest: +ELLIPSIS
    <svg ...><path data-colour=2 d="M0 0h.6v.6h-.6z"/><path data-cleared d="M1 0h.6v.6h-.6z"/></svg>
    """
    paths: dict[str, str] = defaultdict(str)
    size = isqrt(len(colours))
    before = before if before and len(before) == len(colours) else None
    for index, paint in enumerate(colours):
        if paint != EMPTY or (before and before[index] != EMPTY):
            kind = 'data-cleared' if paint == EMPTY else f'data-colour={colour_of(paint)}'
            paths[kind] += f'M{index % size} {index // size}h.6v.6h-.6z'
    drawn = ''.join(f'<path {kind} d="{path}"/>' for kind, path in paths.items())
    return f'<svg viewBox="-.2 -.2 {size} {size}" aria-hidden=true>{drawn}</svg>'


class Tile(ui.element):
    """One player. A move changes three of its elements. The styles write its place, so an overtake changes one."""

    def __init__(self, t: Translator, entrant: Entrant) -> None:
        super().__init__('li')
        self._t = t
        self._round_score: RoundScore | None = None
        self._spot: int | None = None
        self._flashed_at: float | None = None
        self.label = entrant.name, entrant.is_away
        self.props['data-entrant'] = entrant.name
        self.props.set_bool('data-simulated', entrant.simulated)
        self.props['data-colour'] = sum(map(ord, entrant.name)) % COLOURS
        with self.classes('entrant'):
            name_label(t, entrant).classes('entrant-name')
            if entrant.simulated:
                computer_note(t).classes('entrant-note')
            if entrant.is_away:
                away_note(t).classes('entrant-note')
                self.props('data-away')
            self._board = ui.html('').classes('entrant-board')
            self._score = Text(tag='b').classes('entrant-score')

    def show(self, round_score: RoundScore) -> None:
        before, self._round_score = self._round_score, round_score
        if round_score == before:
            return
        has_cleared = before is not None and round_score.lines > before.lines
        markup = board_markup(round_score.colours, before.colours if before and has_cleared else None)
        if before and has_cleared:
            markup += f'<b aria-hidden=true>+{self._t.number(round_score.score - before.score)}</b>'
            self._flashed_at = time.monotonic()
        self._board.props['innerHTML'] = markup
        self._score.text = self._t.number(round_score.score)
        self.props['data-score'] = str(round_score.score)
        if (is_stuck := round_score.stuck_at is not None) != ('data-stuck' in self._board.props):
            self._board.props.set_optional('data-stuck', self._t('No piece fits') if is_stuck else None)

    def stand_at(self, spot: int, place: int) -> None:
        """At a spot in the list. The styles slide it there, and light it up if it has overtaken somebody."""
        before, self._spot = spot if self._spot is None else self._spot, spot
        old_place = self.props.get('data-place', place)
        if self.props.get('data-place') != place:
            self.props['data-place'] = place
        if before != spot:
            self.style.update({'--from': str(before), '--to': str(spot)})
            set_flag(self, 'data-climbed', spot < before and place <= old_place)
            replay_animation(self)

    def forget_flash(self) -> None:
        """A browser plays an element's animations again when it is moved, so an old flash must not stay in it."""
        if self._round_score and self._flashed_at and time.monotonic() - self._flashed_at > FLASH_SECONDS:
            self._flashed_at = None
            self._board.props['innerHTML'] = board_markup(self._round_score.colours)


class PlayerBoards(ui.element):
    """Call `show` at every tick: a score changes at once, and the order when the last slide is over."""

    def __init__(self) -> None:
        super().__init__('ol')
        self._t = t = translator_of(self.client)
        named(self.classes('player-boards').props('translate=no'), t('Players'))
        self._tiles: dict[Who, Tile] = {}
        self._places: list[tuple[Who, int]] = []
        self._shuffled_at = 0.0
        self._fitted: tuple[int, str] | None = None

    def show(self, scene: Scene) -> None:
        entrants = {entrant.who: entrant for entrant in scene.ranking}
        for who, tile in list(self._tiles.items()):
            if who not in entrants or tile.label != (entrants[who].name, entrants[who].is_away):
                self._tiles.pop(who).delete()
                self._places = []
        has_same_players = entrants.keys() == self._tiles.keys() and bool(self._places)
        for who, entrant in entrants.items():
            if who not in self._tiles:
                with self:
                    self._tiles[who] = Tile(self._t, entrant)
            self._tiles[who].forget_flash()
            self._tiles[who].show(entrant.round_score)
        self._fit(len(entrants), layout_of(scene))
        is_sliding = scene.phase is Phase.PLAYING and time.monotonic() - self._shuffled_at < CALM_SECONDS
        if not (is_sliding and has_same_players):
            self._arrange(scene.ranking)

    def _fit(self, count: int, layout: str) -> None:
        """Only the browser knows its window, so the styles get a grid for each shape."""
        if self._fitted != (count, layout):
            self._fitted = count, layout
            for window in WINDOWS:
                columns, rows = grid_for(count, layout, window)
                self.style.update({f'--cols-{window}': str(columns), f'--rows-{window}': str(rows)})

    def _arrange(self, entrants: Sequence[Entrant]) -> None:
        places = [(entrant.who, entrant.place) for entrant in entrants]
        if places == self._places:
            return
        self._places, self._shuffled_at = places, time.monotonic()
        for position, (who, place) in enumerate(places):
            self._tiles[who].stand_at(position, place)
        in_order = [self._tiles[who] for who, _ in places]
        if self.default_slot.children != in_order:
            self.default_slot.children[:] = in_order
            self.update()
