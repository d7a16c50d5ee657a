"""A day's entries, the player's place, and the histogram."""

from html import escape
from typing import NamedTuple, Self

from nicegui import html, ui

from engine.calendar import DAY
from engine.leaderboard.standings import PAGE_SIZE, Place, Scale
from ui import paths
from ui.language import Translator
from ui.leaderboard.view import DayView, Line
from ui.shell.names import shown_name
from ui.shell.widgets import named

FEWEST_IN_HISTOGRAM = 10  # with fewer players, the list already shows them all


def rank_words(t: Translator, place: Place) -> str:
    # Translators: A place in a ranking, as in "3rd of 40".
    return t('{place} of {total}', place=t.ordinal(place.rank), total=place.entries)


def place_words(t: Translator, view: DayView) -> str:
    place = view.place
    if place is None:
        return ''
    if place.entries == 1:
        return t('You are the first to post a score!')
    if place.top_percent is None:
        return rank_words(t, place)
    top = t.percent(place.top_percent / 100)
    return t('{place} of {total}, top {percent}', place=t.ordinal(place.rank), total=place.entries, percent=top)


def note_words(t: Translator, view: DayView) -> str:
    """What stands in for the list while there is none."""
    if view.standings is None:
        return '' if view.failed else t('Loading…')
    if view.standings.entries:
        return ''
    if view.own and view.own.can_post:
        return t('Post your score to take first place!')
    if view.standings.day < view.today - DAY:
        return t('Nobody posted a score on this day.')
    return t('Nobody has posted a score yet.')


def show_lines(t: Translator, lines: list[Line]) -> None:
    """Each line leads to that run's review."""
    for rank, entry, is_mine in lines:
        with html.li(), ui.link(target=paths.review(entry.run)).classes('mine' if is_mine else ''):
            html.span(t.number(rank)).classes('rank')
            html.bdi(shown_name(t, entry.name)).props('translate=no')
            if is_mine:
                html.span(t('You')).classes('badge')
            html.b(t.number(entry.score))


class ScoreCounts(NamedTuple):
    """What a histogram shows."""

    scale: Scale
    counts: list[int]
    own_bar: int | None

    @classmethod
    def of(cls, view: DayView) -> Self | None:
        if view.standings is None or view.standings.entries < FEWEST_IN_HISTOGRAM:
            return None
        scale = view.standings.scale
        return cls(scale, view.standings.histogram, scale.bar_of(view.listed.score) if view.listed else None)


def show_histogram(t: Translator, shown: ScoreCounts) -> None:
    """How the day's scores are spread. On a small leaderboard each score is a block of its own."""
    scale, counts, own_bar = shown
    you = ' data-mine="' + escape(t('You')) + '"'
    bars = ''.join(
        f'<i style="--count:{count}"{you if bar == own_bar else ""}></i>' for bar, count in enumerate(counts)
    )
    spread = (
        t.plural('{count} score from {start}', '{count} scores from {start}', count, start=scale.start_of(bar))
        for bar, count in enumerate(counts)
        if count
    )
    picture = ui.html(bars).classes('histogram').props('role=img').style(f'--most: {max(3, *counts)}')
    named(picture, t.join(spread)).props.set_bool('data-few', sum(counts) <= PAGE_SIZE)
    with html.div().classes('axis quiet'):
        html.span(t.number(scale.start))
        html.span(t.plural('{count} score', '{count} scores', sum(counts)))
        html.span(f'{t.number(scale.start_of(scale.bars - 1))}+')
