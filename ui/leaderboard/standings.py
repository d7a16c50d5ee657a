"""A day's entries, the player's place, and the histogram."""

from typing import NamedTuple, Self

from nicegui import html, ui

from engine.runs.days import DAY
from engine.service.standings import PAGE_SIZE, Scale
from ui import paths
from ui.leaderboard.view import DayView, Line
from ui.shell.phrases import counted
from ui.shell.state import View
from ui.shell.widgets import named


def place_words(view: DayView) -> str:
    if view.place is None:
        return ''
    if view.place.entries == 1:
        return 'You are the first to post. Yours is the score to beat.'
    return f'{view.place}, top {view.place.top_percent}%' if view.place.top_percent else str(view.place)


def note_words(view: DayView) -> str:
    """What stands in for the list while there is none."""
    if view.standings is None:
        return '' if view.failed else 'Reading the table…'
    if view.standings.entries:
        return ''
    if view.own and view.own.can_post:
        return 'The top place is free. Post your score to take it.'
    if view.standings.day < view.today - DAY:
        return 'Nobody has posted to this table, and it has closed.'
    return 'Nobody has posted yet, so the top place is free.'


class EntryLines(View[list[Line]]):
    """The list. Each line leads to that run's review."""

    def __init__(self) -> None:
        super().__init__('ol')
        self.classes('entries').props('role=list')

    def draw(self, shown: list[Line]) -> None:
        self.visible = bool(shown)
        with self.clear():
            for rank, entry, is_mine in shown:
                with html.li(), ui.link(target=paths.review(entry.run)).classes('mine' if is_mine else ''):
                    html.span(f'{rank:,}').classes('rank')
                    # A right-to-left name must not reorder the line.
                    html.bdi(entry.name).props('translate=no')
                    if is_mine:
                        html.span('you').classes('badge')
                    html.b(f'{entry.score:,}')


class ScoreCounts(NamedTuple):
    """What a histogram shows."""

    scale: Scale
    counts: list[int]
    own_bar: int | None

    @classmethod
    def of(cls, view: DayView) -> Self | None:
        if view.standings is None or view.standings.entries < 2:
            return None
        scale = view.standings.scale
        return cls(scale, view.standings.histogram, scale.bar_of(view.listed.score) if view.listed else None)


class Histogram(View[ScoreCounts | None]):
    """How the day's scores are spread. On a small table each score is a block of its own."""

    def draw(self, shown: ScoreCounts | None) -> None:
        self.clear()
        if shown is None:
            return
        scale, counts, own_bar = shown
        bars = ''.join(
            f'<i style="--count:{count}"{" data-mine" if bar == own_bar else ""}></i>'
            for bar, count in enumerate(counts)
        )
        spread = ', '.join(f'{count:,} from {scale.start_of(bar):,}' for bar, count in enumerate(counts) if count)
        with self:
            picture = ui.html(bars).classes('histogram').props('role=img').style(f'--most: {max(3, *counts)}')
            named(picture, f'Scores: {spread}').props.set_bool('data-blocks', sum(counts) <= PAGE_SIZE)
            with html.div().classes('axis quiet'):
                html.span(f'{scale.start:,}')
                html.span(f'{counted(sum(counts), "score")}, {counted(scale.width, "point")} a bar')
                html.span(f'{scale.start_of(scale.bars - 1):,}+')
