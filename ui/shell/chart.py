"""A line through some values, oldest first."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from html import escape
from itertools import pairwise
from typing import NamedTuple

from nicegui import html, ui

from engine.daily.mode import Medal
from ui.language import Translator
from ui.shell.state import Section
from ui.shell.widgets import named


class Chart(NamedTuple):
    """What a chart shows. It has at least one point."""

    title: str
    points: Sequence[tuple[date, float]]
    is_share: bool = False
    """Whether the values go from 0 to 1, and are written as percentages."""
    medals: Sequence[Medal] = ()
    """Drawn as lines across, where they fit."""


def history_chart(t: Translator) -> Section[Chart]:
    """One picture, with the same facts in words beside it."""
    return Section[Chart](partial(_build, t)).classes('line-chart')


def _build(t: Translator, chart: Chart) -> None:
    write: Callable[[float], str] = t.percent if chart.is_share else t.number
    days, values = zip(*chart.points, strict=True)
    # Translators: Above a chart of scores or percentages. {title} is the chart's name, such as "Accuracy".
    caption = t(
        '{title}: latest {latest}, best {best}', title=chart.title, latest=write(values[-1]), best=write(max(values))
    )
    ui.label(caption).classes('quiet')
    # Translators: What a screen reader says for a chart. {values} is a list of numbers.
    spoken = t('{title}, oldest first: {values}', title=chart.title, values=t.join(map(write, values)))
    named(ui.html(_markup(t, chart, write)).props('role=img'), spoken)
    with html.div().classes('chart-days quiet'):
        for day in dict.fromkeys([days[0], days[-1]]):
            html.span(t.day(day)).props('dir=auto')


def _markup(t: Translator, chart: Chart, write: Callable[[float], str]) -> str:
    """In percentages, so that the picture takes any width and its dots stay round."""
    values = [value for _, value in chart.points]
    within_reach = [medal.score for medal in chart.medals if medal.score > max(values)][:1]
    top = max(1, *values, *within_reach)

    def height(value: float) -> str:
        return f'{100 - 100 * value / top:.1f}%'

    last = len(values) - 1
    spots = [(f'{100 * at / last:.1f}%' if last else '50%', height(value)) for at, value in enumerate(values)]
    rules: dict[float, str] = {0: '', top: ''}
    rules.update({medal.score: f' data-medal="{medal.name}"' for medal in chart.medals if medal.score <= top})
    parts = [
        f'<line class="rule"{mark} x2="100%" y1="{height(value)}" y2="{height(value)}"/>'
        f'<text x="-8" y="{height(value)}">{escape(write(value))}</text>'
        for value, mark in rules.items()
        if value in {0, top} or 0.12 < value / top < 0.88  # or its label would cover another
    ]
    parts += [f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>' for (x1, y1), (x2, y2) in pairwise(spots)]
    parts += [
        f'<circle cx="{x}" cy="{y}" r="3"><title>{escape(t.day(day))} · {escape(write(value))}</title></circle>'
        for (x, y), (day, value) in zip(spots, chart.points, strict=True)
    ]
    return f'<svg>{"".join(parts)}</svg>'
