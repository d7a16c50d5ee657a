"""How much room the board had, move by move, with a flag to press at each costly tray."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import html, ui

from ui.shell.widgets import button, named

MAX_POINTS = 240  # about one for every two pixels, however long the run
FLAG_GAP = 20.0  # percent of the width: room for a finger on the narrowest phone


class RunChart(ui.element):
    """Empty until the coach has been through the run."""

    def __init__(self) -> None:
        super().__init__()
        with self.classes('chart'):
            self._flags = named(html.div().classes('flags').props('role=group'), 'Costly trays')
            self._picture = named(
                ui.html('').classes('chart-picture').props('role=img'), 'Room on the board, move by move'
            )
            ui.label('Room on the board').classes('chart-title quiet').props('aria-hidden=true')

    def draw(self, rooms: Sequence[float], flagged: Sequence[int], on_flag: Callable[[int], None]) -> None:
        """`rooms` has a figure for each position, from the start."""
        true_places = [100 * move / max(len(rooms) - 1, 1) for move in flagged]
        places = spread(true_places)
        self._picture.props['innerHTML'] = _markup(rooms, true_places, places)
        with self._flags.clear():
            for move, place in zip(flagged, places, strict=True):
                flag = (
                    button(f'{move:,}', partial(on_flag, move)).classes('flag').props('translate=no data-testid=flag')
                )
                named(flag, f'Costly tray at move {move:,}').style(f'left: {place:.2f}%')


def spread(places: Sequence[float]) -> list[float]:
    """Rising percentages, moved apart just enough that their flags neither overlap nor leave the chart.

    >>> spread([0, 50, 98, 99])
    [10.0, 50, 70.0, 90.0]
    """
    moved, least, most = list(places), FLAG_GAP / 2, 100 - FLAG_GAP / 2
    for index, place in enumerate(moved):
        moved[index] = max(place, least)
        least = moved[index] + FLAG_GAP
    for index in reversed(range(len(moved))):
        moved[index] = min(moved[index], most)
        most = moved[index] - FLAG_GAP
    return moved


def _markup(rooms: Sequence[float], true_places: Sequence[float], flag_places: Sequence[float]) -> str:
    """Where a point stands for many moves it takes the tightest of them. A line joins each flag to its move."""
    last = max(len(rooms) - 1, 1)
    stride = -(-len(rooms) // MAX_POINTS)
    points = ' '.join(
        f'{100 * start / last:.2f},{41 - 34 * min(rooms[start : start + stride]):.1f}'
        for start in range(0, len(rooms), stride)
    )
    poles = ''.join(
        f'<path d="M{flag:.2f} 0L{place:.2f} 9V42"/>' for place, flag in zip(true_places, flag_places, strict=True)
    )
    return (
        '<svg viewBox="0 0 100 42" preserveAspectRatio="none">'
        f'<polygon points="0,42 {points} 100,42"/><polyline points="{points}"/>{poles}</svg>'
    )
