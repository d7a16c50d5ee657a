"""How much room the board had, move by move, with a flag to press at each costly tray."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import html, ui

from engine.review.summary import Commentary
from ui.shell.state import View
from ui.shell.widgets import button, named

MAX_POINTS = 240  # about one for every two pixels, however long the run
FLAG_GAP = 20.0  # percent of the width: room for a finger on the narrowest phone


class RunChart(View[Commentary | None]):
    """Empty until the coach has been through the run, so that nothing moves when it is filled in."""

    def __init__(self, on_flag: Callable[[int], None]) -> None:
        super().__init__()
        self._on_flag = on_flag
        with self.classes('chart'):
            self._flags = named(html.div(role='group').classes('flags'), self.t('Mistakes'))
            self._picture = named(ui.html().classes('chart-picture').props('role=img'), self.t('Space on the board'))
            ui.label(self.t('Space on the board')).classes('chart-title quiet').props('aria-hidden=true')

    def draw(self, shown: Commentary | None) -> None:
        if shown is None:
            return
        moves = [lesson.move for lesson in shown.lessons]
        true_places = [100 * move / max(len(shown.rooms) - 1, 1) for move in moves]
        places = spread(true_places)
        self._picture.content = _markup(shown.rooms, true_places, places)
        with self._flags:
            for move, place in zip(moves, places, strict=True):
                flag = button(self.t.number(move), partial(self._on_flag, move)).classes('flag')
                flag.props('translate=no data-testid=flag').style(f'left: {place:.2f}%')
                named(flag, self.t('Mistake at move {move}', move=move))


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
