"""Places in words, the podium, and a list of players."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from nicegui import html, ui

from engine.party.scene import Chase, Entrant, Who
from engine.service.standings import Place
from ui.shell.state import Text, View
from ui.shell.widgets import named

NAMES_PER_STEP = 3
SIMULATED = 'simulated'


def ordinal(place: int) -> str:
    """
    >>> [ordinal(place) for place in (1, 12, 23)]
    ['1st', '12th', '23rd']
    """
    return str(Place(place, place)).partition(' ')[0]


def clock_words(seconds: int) -> str:
    return f'{seconds // 60}:{seconds % 60:02}'


def isolated(name: str) -> str:
    """For a name inside a sentence: one that is written from the right must not carry its neighbours along."""
    return f'\u2068{name}\u2069'


def gap_words(chase: Chase) -> str:
    if chase.neighbour is None:
        return 'Nobody else is playing'
    name = isolated(chase.neighbour)
    if chase.lead == 0:
        return f'Level with {name}'
    return f'{chase.lead:,} ahead of {name}' if chase.lead > 0 else f'{-chase.lead:,} behind {name}'


class Podium(View[Sequence[Entrant]]):
    """A step for each of the first three places. Those who tie stand on one together."""

    def __init__(self) -> None:
        super().__init__('ol')
        named(self.classes('podium').props('data-testid=podium'), 'Podium')

    def draw(self, shown: Sequence[Entrant]) -> None:
        with self.clear().set_visibility(bool(shown)):
            for place, tied in groupby((one for one in shown if one.place <= 3), key=lambda one: one.place):
                _step(place, list(tied))


def _step(place: int, tied: list[Entrant]) -> None:
    shown = tied if len(tied) <= NAMES_PER_STEP else tied[: NAMES_PER_STEP - 1]
    with html.li().props(f'data-step={place}'):
        for entrant in shown:
            name = Text(entrant.name).classes('podium-name').props('translate=no dir=auto')
            name.props.set_bool('data-simulated', entrant.simulated)
        if len(shown) < len(tied):
            ui.label(f'and {len(tied) - len(shown)} more').classes('podium-name')
        with html.div().classes('podium-step'):
            html.b(ordinal(place))
            html.span(f'{tied[0].score:,}').props('translate=no')


class Listed(NamedTuple):
    """A row of a ranking."""

    who: Who
    place: int
    name: str
    score: int

    @classmethod
    def all(cls, entrants: Sequence[Entrant]) -> tuple['Listed', ...]:
        return tuple(
            cls(one.who, one.place, f'{one.name} ({SIMULATED})' if one.simulated else one.name, one.score)
            for one in entrants
        )


class Ranking(View[tuple[tuple[Listed, ...], Who | None]]):
    """Bind it to rows, and to whose row stands out. It is one `ui.table`, since sixty phones each list sixty names."""

    def __init__(self, title: str, test_id: str, *, scores: bool = True) -> None:
        super().__init__()
        fields = {'place': 'Place', 'name': 'Name', 'total': 'Points'} if scores else {'name': 'Name'}
        columns = [{'name': key, 'field': key, 'label': label, 'classes': key} for key, label in fields.items()]
        with self.classes('ranking' if scores else 'roster').props(f'data-testid={test_id}'):
            self.heading = Text(title, 'h2')
            self._table = ui.table(rows=[], columns=columns, row_key='who')
            self._table.props('flat dense hide-bottom wrap-cells separator=none translate=no')

    def draw(self, shown: tuple[tuple[Listed, ...], Who | None]) -> None:
        rows, own = shown
        self.visible = bool(rows)
        self._table.rows = [row._asdict() | {'total': f'{row.score:,}'} for row in rows]
        self._table.selected = [{'who': own}]
