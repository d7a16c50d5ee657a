"""A line through some values, oldest first."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from nicegui import html, ui

from engine.runs.daily import Medal
from engine.runs.days import day_name
from ui.shell.state import View
from ui.shell.widgets import named


class Plot(NamedTuple):
    """What a chart shows."""

    title: str
    points: Sequence[tuple[date, int]]
    unit: str = ''
    top: int | None = None
    """None fits the chart to its highest value."""
    medals: Sequence[Medal] = ()
    """Drawn as lines across, where they fit."""


class HistoryChart(View[Plot | None]):
    """One picture, with the same facts in words beside it."""

    def draw(self, shown: Plot | None) -> None:
        self.clear()
        self.visible = bool(shown and shown.points)
        if not shown or not shown.points:
            return
        values = [value for _, value in shown.points]
        (first_day, _), (last_day, latest) = shown.points[0], shown.points[-1]
        spoken = ', '.join(f'{value:,}{shown.unit}' for value in values)
        with self.classes('me-chart'):
            ui.label(f'{shown.title}: latest {latest:,}{shown.unit}, highest {max(values):,}{shown.unit}').classes(
                'quiet'
            )
            named(ui.html(_markup(shown, values)).props('role=img'), f'{shown.title}, oldest first: {spoken}')
            with html.div().classes('axis quiet'):
                html.span(day_name(first_day))
                html.span(day_name(last_day) if last_day != first_day else '')


def _markup(series: Plot, values: list[int]) -> str:
    """In percentages, so that the picture takes any width and its dots stay round."""
    within_reach = [medal.score for medal in series.medals if medal.score > max(values)][:1]
    top = series.top or max(1, *values, *within_reach)

    def height(value: int) -> str:
        return f'{100 - 100 * value / top:.1f}%'

    last = len(values) - 1
    spots = [(f'{100 * at / last:.1f}%' if last else '50%', height(value)) for at, value in enumerate(values)]
    rules = {medal.score: f' data-medal="{medal.name}"' for medal in series.medals if medal.score <= top}
    parts = [
        f'<line class="rule"{mark} x2="100%" y1="{height(value)}" y2="{height(value)}"/>'
        f'<text x="-8" y="{height(value)}">{value:,}{series.unit}</text>'
        for value, mark in ({0: '', top: ''} | rules).items()
        if value == top or 0.12 < value / top < 0.88 or not value  # or its label would cover another
    ]
    parts += [f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>' for (x1, y1), (x2, y2) in pairwise(spots)]
    parts += [
        f'<circle cx="{x}" cy="{y}" r="3"><title>{day_name(day)}: {value:,}{series.unit}</title></circle>'
        for (x, y), (day, value) in zip(spots, series.points, strict=True)
    ]
    return f'<svg>{"".join(parts)}</svg>'
