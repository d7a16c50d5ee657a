"""Every player on the big screen, in rank order. The styles make them names, live boards or rows, by the phase."""

import time
from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from nicegui import ui

from engine.blocks.deal import COLOURS
from engine.blocks.game import EMPTY
from engine.party.party import Phase
from engine.party.rivals import RoundScore
from engine.party.scene import Entrant, Scene, Who
from ui.blocks.pictures import colour_of
from ui.language import Translator, translator_of
from ui.party.names import away_note, computer_note, name_label
from ui.shell.state import Text
from ui.shell.widgets import named, replay_animation, set_flag

WIDE, HIGH = 186, 92  # the space for the boards, in the big screen's own units
TILE_SHAPE = 1.36  # height to width, as in the styles
CALM_SECONDS = 0.9  # between two shuffles of the tiles, so that a slide ends before the next begins
FLASH_SECONDS = 1.5


def grid_for(count: int) -> tuple[int, int]:
    """The columns and rows that make the largest tiles, with the rows as even as can be.

    >>> [grid_for(count) for count in (2, 12, 60)]
    [(2, 1), (6, 2), (12, 5)]
    """
    count = max(count, 1)
    rows = max(range(1, 9), key=lambda rows: min(WIDE / ceil(count / rows), HIGH / rows / TILE_SHAPE))
    return ceil(count / rows), rows


def _sizes(count: int) -> dict[str, int]:
    """For the styles: the grid of the race, the lists of the results, and the lobby, which has one list more."""
    columns, rows = grid_for(count)
    lists = 1 if count <= 12 else 2 if count <= 32 else 3
    lines, lobby_lines = (max(ceil(count / across), 1) for across in (lists, lists + 1))
    return {'--cols': columns, '--rows': rows, '--lists': lists, '--lines': lines, '--lobby-lines': lobby_lines}


def board_markup(colours: str, before: str | None = None) -> str:
    """A path for each colour. With the board as it was `before` a clear, the squares that have gone flash.

    >>> print(board_markup('c..', before='.a.'))  # doctest: +ELLIPSIS
    <svg ...><path data-colour=2 d="M0 0h.6v.6h-.6z"/><path data-cleared d="M1 0h.6v.6h-.6z"/></svg>
    """
    paths: dict[str, str] = defaultdict(str)
    for index, paint in enumerate(colours):
        if paint != EMPTY or (before and before[index] != EMPTY):
            kind = 'data-cleared' if paint == EMPTY else f'data-colour={colour_of(paint)}'
            paths[kind] += f'M{index % 8} {index // 8}h.6v.6h-.6z'
    drawn = ''.join(f'<path {kind} d="{path}"/>' for kind, path in paths.items())
    return f'<svg viewBox="-.2 -.2 8 8" aria-hidden=true>{drawn}</svg>'


class Tile(ui.element):
    """One player. A move changes three of its elements."""

    def __init__(self, t: Translator, entrant: Entrant) -> None:
        super().__init__('li')
        self._t = t
        self._round_score: RoundScore | None = None
        self._spot: tuple[int, int] | None = None
        self._flashed_at: float | None = None
        self.label = entrant.name, entrant.is_away
        self.props['data-entrant'] = entrant.name
        self.props.set_bool('data-simulated', entrant.simulated)
        self.props['data-colour'] = sum(map(ord, entrant.name)) % COLOURS
        with self.classes('entrant'):
            self._place = Text(tag='b').classes('entrant-place')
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
        is_stuck = round_score.stuck_at is not None
        self._board.props.set_optional('data-stuck', self._t('No piece fits') if is_stuck else None)

    def stand_at(self, spot: tuple[int, int], place: int) -> None:
        """At a row and a column. The styles slide it there, and light it up if it has overtaken somebody."""
        before, self._spot = self._spot or spot, spot
        old_place = self.props.get('data-place', place)
        if self._place.text != str(place):
            self.props['data-place'], self._place.text = place, str(place)
        if before != spot:
            self.style.update({'--down': str(before[0] - spot[0]), '--across': str(before[1] - spot[1])})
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
        is_sliding = scene.phase is Phase.PLAYING and time.monotonic() - self._shuffled_at < CALM_SECONDS
        if not (is_sliding and has_same_players):
            self._arrange(scene.ranking)

    def _arrange(self, entrants: Sequence[Entrant]) -> None:
        places = [(entrant.who, entrant.place) for entrant in entrants]
        if places == self._places:
            return
        self._places, self._shuffled_at = places, time.monotonic()
        sizes = _sizes(len(places))
        self.style.update({name: str(size) for name, size in sizes.items()})
        for position, (who, place) in enumerate(places):
            tile = self._tiles[who]
            tile.stand_at(divmod(position, sizes['--cols']), place)
            if self.default_slot.children[position] is not tile:
                tile.move(target_index=position)
