"""Finding a puzzle: the dailies of the last week, and the levels in chapters."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from html import escape
from typing import NamedTuple

from nicegui import html, ui

from engine.channel import player_topic
from engine.services import Services
from engine.word_play.service import WordResults
from engine.words import Summary
from engine.words.pack import FIRST_DAILY
from engine.words.puzzle import MOST_STARS, WON
from ui import paths
from ui.language import later
from ui.server.runtime.chores import NEW_DAY
from ui.server.runtime.following import CALM_SECONDS, follow
from ui.server.runtime.threads import in_thread
from ui.shell.frame import PageFrame
from ui.shell.state import Section, State, Text, bind_markup, bind_visibility, whole
from ui.shell.widgets import Switch, named
from ui.word_play.chapters import CHAPTERS, Chapter
from ui.word_play.daily import TODAYS, link_to_yesterday
from ui.word_play.reading import say_puzzles_are_english
from ui.word_play.result import stars_markup, stars_words

DIFFICULTY_COLOURS = {1: 4, 2: 3, 3: 2, 4: 1, 5: 0}


class Filter(NamedTuple):
    """A choice of which levels to show. Word its label and `if_empty` with `t`."""

    name: str
    """In the address."""
    label: str
    shows: Callable[[WordResults, int], bool]
    if_empty: str = ''

    def levels(self, results: WordResults, chapter: Chapter) -> list[int]:
        return [number for number in chapter.levels if self.shows(results, number)]


ALL = Filter('all', later('All levels'), lambda results, number: True)
FILTERS = (
    ALL,
    Filter(
        'short',
        # Translators: A filter, for levels that have fewer than three stars. Keep it short.
        later('Under 3 stars'),
        lambda results, number: results.level_stars.get(number, MOST_STARS) < MOST_STARS,
        later('No level that you have played is short of three stars.'),
    ),
    Filter(
        'unfinished',
        later('Unfinished'),
        lambda results, number: number in results.begun,
        later('You have no unfinished levels.'),
    ),
)


class Picker:
    """It follows what the player does in other tabs, and midnight."""

    def __init__(
        self, frame: PageFrame, services: Services, summaries: Sequence[Summary], results: WordResults, show: str
    ) -> None:
        """`show` names a filter."""
        self._frame = frame
        self._t = t = frame.t
        self._progress = services.progress
        self._summaries = summaries
        self._results = State(results)
        self._chosen = chosen = State(next((option for option in FILTERS if option.name == show), ALL))
        with html.div().classes('page wide picker'):
            Section(self._show_top).classes('page-top').bind_from(self._results, whole)
            say_puzzles_are_english(t)
            Section(self._show_daily, 'section').classes('card word-daily').bind_from(self._results, whole)
            options = {option: t(option.label) for option in FILTERS}
            # Translators: It comes before a choice of which levels to show.
            Switch(t('Show'), options, self._choose).bind_from(chosen, whole)
            html.p(t('The more dashes a level has, the harder it is.')).classes('quiet legend')
            Section(self._show_chapters).classes('chapters').bind_from(chosen, whole)
        follow(services.channel, [NEW_DAY, player_topic(frame.player)], self._read, CALM_SECONDS)

    def _choose(self, option: Filter) -> None:
        self._chosen.value = option
        self._frame.replace_address(paths.levels(None if option == ALL else option.name))  # so that Back returns here

    async def _read(self) -> None:
        self._results.value = await in_thread(self._progress.overview, self._frame.player)

    def _show_top(self, results: WordResults) -> None:
        t = self._t
        if results.level_stars:
            solved = t('Solved: {solved} of {levels}', solved=results.solved, levels=results.levels)
            about = f'{solved} · {stars_words(t, results.stars)}'
            label = t('Continue: level {number}', number=results.next_level)
        else:
            about, label = t('Fit the blocks into a grid of words.'), t('Play level 1')
        with html.div():
            html.h1(t('Word blocks'))
            html.p(about).classes('quiet')
        onward = ui.link(label, paths.level(results.next_level)).classes('button').props('data-testid=continue')
        onward.classes('' if _offers_daily(results) else 'primary')

    def _show_daily(self, results: WordResults) -> None:
        t, stars = self._t, results.daily_stars.get(results.today)
        with html.div():
            html.h2(t('Daily word puzzle'))
            streak = t.plural('Streak: {count} day', 'Streak: {count} days', results.streak)
            html.p(streak if results.streak else t('The same puzzle for everyone')).classes('quiet')
        label = t('Today’s puzzle') if stars is None else t('See your result') if stars >= WON else t('Continue')
        ui.link(label, TODAYS).classes('button primary' if _offers_daily(results) else 'button').props(
            'data-testid=daily'
        )
        if results.left_over and results.left_over != 'unplayed':  # the row of days links to it
            link_to_yesterday(t, results.today, results.left_over).classes('yesterday')
        days = [results.today - timedelta(days=back) for back in range(6, -1, -1)]
        ui.html(''.join(self._day_tile(day, results) for day in days if day >= FIRST_DAILY)).classes('week')

    def _day_tile(self, day: date, results: WordResults) -> str:
        t, stars, is_today = self._t, results.daily_stars.get(day, 0), day == results.today
        address = self._frame.links.local(TODAYS if is_today else paths.words_daily(day))
        name = f'{t.short_day(day, weekday=True)}, {stars_words(t, stars)}'
        current = ' aria-current="date"' if is_today else ''
        return (
            f'<a href="{escape(address)}" aria-label="{escape(name)}"{current}>{escape(t.weekday(day, short=True))}'
            f'<span class="stars">{stars_markup(stars)}</span></a>'
        )

    def _show_chapters(self, chosen: Filter) -> None:
        """New results change the chapters in place, so that those which the player has opened stay open."""
        for chapter in CHAPTERS:
            self._show_chapter(chapter, chosen)
        if chosen.if_empty:
            empty = html.p(self._t(chosen.if_empty)).classes('quiet').props('data-testid=no-levels')
            bind_visibility(empty, self._results, lambda now: not any(chosen.levels(now, each) for each in CHAPTERS))

    def _show_chapter(self, chapter: Chapter, chosen: Filter) -> None:
        t, results = self._t, self._results
        played = results.value.level_stars.keys() & chosen.levels(results.value, chapter)
        is_open = results.value.next_level in chapter.levels or (chosen != ALL and bool(played))
        with html.details().classes('chapter') as details:
            with html.summary():
                html.h2(t(chapter.name))
                Text(tag='span').classes('quiet').bind_from(results, partial(self._about, chapter))
                with html.span().classes('total'):
                    named(ui.html('<i data-won></i>', tag='span').classes('stars').props('role=img'), t('Stars'))
                    Text(tag='span').props('dir=ltr').bind_from(results, partial(_stars_won, chapter))
            # Markup, because the tiles would be thousands of elements.
            bind_markup(ui.html().classes('levels'), results, partial(self._tiles, chapter, chosen))
        details.props.set_bool('open', is_open)
        bind_visibility(details, results, lambda now: bool(chosen.levels(now, chapter)))

    def _about(self, chapter: Chapter, results: WordResults) -> str:
        t, span = self._t, f'{chapter.levels[0]}–{chapter.levels[-1]}'
        if begun := sum(number in results.begun for number in chapter.levels):
            # Translators: A count of levels.
            return f'{span} · ' + t.plural('{count} unfinished', '{count} unfinished', begun)
        return span

    def _tiles(self, chapter: Chapter, chosen: Filter, results: WordResults) -> str:
        return ''.join(self._tile(self._summaries[number - 1], results) for number in chosen.levels(results, chapter))

    def _tile(self, level: Summary, results: WordResults) -> str:
        t, stars, size = self._t, results.level_stars.get(level.number, 0), f'{level.rows}×{level.cols}'
        facts = [
            t('Level {number}', number=level.number),
            size,
            t('Difficulty {difficulty} of 5', difficulty=level.difficulty),
            stars_words(t, stars),
        ]
        marks, flag = f'data-stars="{stars}" data-colour="{DIFFICULTY_COLOURS[level.difficulty]}"', ''
        if level.number in results.begun:
            # Translators: A filter for levels, and a small flag on one. Keep it to about ten letters.
            facts.append(t('Unfinished'))
            marks, flag = f'{marks} data-begun', f'<em>{escape(facts[-1])}</em>'
        if level.number == results.next_level:
            marks += ' aria-current="step"'
        address, name = escape(self._frame.links.local(paths.level(level.number))), escape(', '.join(facts))
        return (
            f'<a href="{address}" aria-label="{name}" title="{name}" {marks}>{flag}<b>{level.number}</b>'
            f'<span dir="ltr">{size}</span><span class="stars">{stars_markup(stars)}</span>'
            f'<span class="difficulty" style="--of:{level.difficulty}"></span></a>'
        )


def _offers_daily(results: WordResults) -> bool:
    """A newcomer begins with level 1, which teaches the game."""
    return bool(results.solved) and results.daily_stars.get(results.today, 0) < WON


def _stars_won(chapter: Chapter, results: WordResults) -> str:
    stars = sum(results.level_stars.get(number, 0) for number in chapter.levels)
    return f'{stars} / {MOST_STARS * len(chapter.levels)}'
