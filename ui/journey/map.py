"""`/journey`: the map. It opens at the next level, or at the chapter that `#chapter-<n>` names."""

from functools import partial
from html import escape

from nicegui import html, ui

from engine.channel import player_topic
from engine.journey.level import CHAPTER_LENGTH, LEVELS, MOST_STARS
from engine.journey.service import next_level
from engine.services import Services
from ui import paths
from ui.journey.chapters import CHAPTERS, chapter_name, levels_of
from ui.journey.trail import anchor, chapter_markup, star_count
from ui.server.runtime.following import CALM_SECONDS, follow
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.head import add_own_styles
from ui.shell.state import Section, State, bind_markup
from ui.shell.widgets import named

Stars = dict[int, int]


class JourneyMap:
    """It follows what the player wins in other tabs. Each chapter is one element, so a win sends only its own."""

    def __init__(self, frame: PageFrame, services: Services, stars: Stars) -> None:
        self._frame = frame
        self._t = t = frame.t
        self._journey = services.journey
        self._stars = State(stars)
        add_own_styles(frame.links, 'map.css')
        about = t('Play {count} short levels, collect stars and uncover ten pictures.', count=LEVELS)
        frame.set_preview('daily', f'{t("Journey")} · Eightfold', about)
        with html.div().classes('journey-map') as root:
            with html.div().classes('map-top'):
                html.h1(t('Journey'))
                bind_markup(_markup('div').props('data-testid=total-stars'), self._stars, self._total)
                chapters = named(_markup('nav').classes('map-chapters').props('id=chapters tabindex=-1'), t('Chapters'))
                bind_markup(chapters, self._stars, self._chapter_links)
            # Before the levels, so that the keyboard reaches it first.
            Section(self._show_onward).classes('map-onward').bind_from(self._stars, _onward)
            with html.div().classes('lands'):
                for chapter in CHAPTERS:
                    land = _markup('section').classes('land')
                    land.props(f'id={anchor(chapter)} data-chapter={chapter} tabindex=-1')
                    bind_markup(named(land, chapter_name(t, chapter)), self._stars, partial(self._chapter, chapter))
        browser.open_at(root, '.trail [aria-current]')
        follow(services.channel, [player_topic(frame.player)], self._read, CALM_SECONDS)

    async def _read(self) -> None:
        self._stars.value = await in_thread(self._journey.stars, self._frame.player)

    def _total(self, stars: Stars) -> str:
        return star_count(self._t, sum(stars.values()), LEVELS)

    def _chapter(self, chapter: int, stars: Stars) -> str:
        return chapter_markup(self._t, self._frame.links, chapter, stars, _onward(stars)[0])

    def _chapter_links(self, stars: Stars) -> str:
        t, onward, links = self._t, _onward(stars)[0], []
        for chapter in CHAPTERS:
            won = sum(number in stars for number in levels_of(chapter))
            numbered = t('Chapter {number}', number=chapter)
            name = escape(f'{numbered}, {chapter_name(t, chapter)}')
            links.append(
                f'<a href=#{anchor(chapter)} data-chapter={chapter} style=--won:{won / CHAPTER_LENGTH:.0%} '
                f'aria-label="{name}" title="{name}"{" aria-current=step" * (onward in levels_of(chapter))}>'
                f'<b>{chapter}</b></a>'
            )
        return ''.join(links)

    def _show_onward(self, onward: tuple[int | None, bool]) -> None:
        t, (number, is_won) = self._t, onward
        if number is None:
            ui.label(t('You have won every star of the Journey!')).props('data-testid=all-stars')
            return
        if is_won:
            label = t('Win more stars: level {number}', number=number)
        else:
            label = t('Play level {number}', number=number)
        ui.link(label, paths.journey_level(number)).classes('button primary').props('data-testid=continue')


def _markup(tag: str) -> ui.html:
    """Our own text, escaped. The sanitiser would drop the scenery's `<use>`."""
    return ui.html(tag=tag, sanitize=False)


def _onward(stars: Stars) -> tuple[int | None, bool]:
    """The level to offer, and whether it is won already. After the last win, it is the first that lacks a star."""
    if number := next_level(stars):
        return number, False
    return min((number for number, count in stars.items() if count < MOST_STARS), default=None), True
