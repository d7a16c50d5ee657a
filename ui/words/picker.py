"""Finding a puzzle: the dailies of the last week, and the levels in chapters."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial

from nicegui import html, ui

from engine.service.progress import WordResults, next_level
from engine.service.services import Services
from engine.words import Summary
from engine.words.chapters import CHAPTERS, Chapter
from engine.words.pack import FIRST_DAILY
from engine.words.puzzle import MOST_STARS, WON
from ui import paths
from ui.server.following import follow
from ui.server.news import NEW_DAY
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.state import State, View, whole
from ui.shell.widgets import Switch
from ui.words.daily import TODAYS
from ui.words.verdict import stars_markup, streak_words

FILTERS: dict[str, Callable[[WordResults, int], bool]] = {
    'All': lambda overview, number: True,
    'Short of three stars': lambda overview, number: overview.level_stars.get(number, 0) < MOST_STARS,
    'Begun': lambda overview, number: number in overview.begun,
}
DIFFICULTY_COLOURS = {1: 4, 2: 3, 3: 2, 4: 1, 5: 0}
LEGEND = 'The dashes under a level are its difficulty, 1 to 5: how many choices its blocks leave you, not its size.'


def picker(frame: PageFrame, services: Services, summaries: Sequence[Summary], overview: WordResults) -> None:
    state, chosen, current = State(overview), State('All'), next_level(overview.level_stars, overview.begun)

    async def begin_new_day() -> None:
        state.value = await in_thread(services.progress.overview, frame.player)

    with html.div().classes('page wide picker'):
        with html.div().classes('page-top'):
            with html.div():
                html.h1('Word blocks')
                progress = f'{overview.solved} of {overview.levels} solved, {counted(overview.stars, "star")}.'
                html.p(progress if overview.level_stars else 'Fit the blocks back into a grid of words.').classes(
                    'quiet'
                )
            label = f'Continue: level {current}' if overview.level_stars else 'Play level 1'
            ui.link(label, paths.level(current)).classes('button primary').props('data-testid=continue')
        DailyCard().bind_from(state, whole)
        Switch('Show', {name: name for name in FILTERS}, partial(setattr, chosen, 'value')).bind_from(chosen, whole)
        html.p(LEGEND).classes('quiet legend')
        chapters = Chapters(summaries, overview, current).bind_from(chosen, whole)
    chapters.reveal_current()
    follow(services.channel, [NEW_DAY], begin_new_day)


class DailyCard(View[WordResults]):
    """Today's daily, the streak, and the days before."""

    def __init__(self) -> None:
        super().__init__('section')
        self.classes('card word-daily')

    def draw(self, shown: WordResults) -> None:
        stars = shown.daily_stars.get(shown.today)
        days = [shown.today - timedelta(days=back) for back in range(6, -1, -1)]
        with self.clear():
            with html.div():
                html.h2('The daily')
                html.p(streak_words(shown.streak) if shown.streak else 'One puzzle for everyone').classes('quiet')
            label = 'Play today’s' if stars is None else 'See today’s' if stars >= WON else 'Finish today’s'
            ui.link(label, TODAYS).classes('button').props('data-testid=daily')
            ui.html(''.join(_day_tile(day, shown) for day in days if day >= FIRST_DAILY)).classes('week')


class Chapters(View[str]):
    """The levels that a filter lets through. A chapter is open if it holds the player's place."""

    def __init__(self, summaries: Sequence[Summary], overview: WordResults, level: int) -> None:
        super().__init__()
        self.classes('chapters')
        self._summaries = summaries
        self._overview = overview
        self._level = level

    def draw(self, shown: str) -> None:
        with self.clear():
            for chapter in CHAPTERS:
                if numbers := [number for number in chapter.levels if FILTERS[shown](self._overview, number)]:
                    has_played = shown != 'All' and any(number in self._overview.level_stars for number in numbers)
                    self._chapter(chapter, numbers, is_open=has_played or self._level in chapter.levels)
            if not self.default_slot.children:
                html.p('There is no such level.').classes('quiet')

    def reveal_current(self) -> None:
        """Scroll to the level to continue with. If it is in view already, the daily and the tabs stay there too."""
        browser.reveal_current(self)

    def _chapter(self, chapter: Chapter, numbers: Sequence[int], *, is_open: bool) -> None:
        levels = chapter.levels
        stars = sum(self._overview.level_stars.get(number, 0) for number in levels)
        begun = sum(number in self._overview.begun for number in levels)
        about = f'{levels[0]}–{levels[-1]}, {begun} begun' if begun else f'{levels[0]}–{levels[-1]}'
        markup = (
            f'<summary><h2>{chapter.name}</h2><span class="quiet">{about}</span><span class="total">'
            f'<span class="stars"><i data-won></i></span>{stars} / {MOST_STARS * len(levels)}'
            f'<span class="unseen"> stars</span></span></summary>'
            f'<div class="levels">{"".join(self._tile(self._summaries[number - 1]) for number in numbers)}</div>'
        )
        ui.html(markup, tag='details').classes('chapter').props.set_bool('open', is_open)

    def _tile(self, level: Summary) -> str:
        stars, size = self._overview.level_stars.get(level.number, 0), f'{level.rows}×{level.cols}'
        name = f'Level {level.number}, {size}, difficulty {level.difficulty} of 5, {counted(stars, "star")}'
        marks = f'data-stars="{stars}" data-colour="{DIFFICULTY_COLOURS[level.difficulty]}"'
        flag = ''
        if level.number in self._overview.begun:
            name, marks, flag = f'{name}, begun', f'{marks} data-begun', '<em>begun</em>'
        if level.number == self._level:
            marks += ' aria-current="step"'
        return (
            f'<a href="{paths.level(level.number)}" aria-label="{name}" title="{name}" {marks}>'
            f'{flag}<b>{level.number}</b>'
            f'<span>{size}</span><span class="stars">{stars_markup(stars)}</span>'
            f'<span class="effort" style="--of:{level.difficulty}"></span></a>'
        )


def _day_tile(day: date, overview: WordResults) -> str:
    stars = overview.daily_stars.get(day, 0)
    address = TODAYS if day == overview.today else paths.words_daily(day)
    current = ' aria-current="date"' if day == overview.today else ''
    return (
        f'<a href="{address}" aria-label="{day:%A} {day}, {counted(stars, "star")}"{current}>{day:%a}'
        f'<span class="stars">{stars_markup(stars)}</span></a>'
    )
