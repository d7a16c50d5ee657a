"""`/words`, the picker; `/words/daily`; and `/words/<n>`, one level of Word blocks."""

from nicegui import ui

from engine.words import catalogue
from ui import paths
from ui.language import later
from ui.paths import read_day, read_number
from ui.server.runtime.threads import in_thread
from ui.site import BUILD_SECONDS, Site
from ui.word_play.daily import WordsDaily
from ui.word_play.game import show_level
from ui.word_play.picker import Picker


def register(site: Site) -> None:
    progress = site.services.progress

    @ui.page(paths.WORDS, response_timeout=BUILD_SECONDS)
    async def levels(show: str = '') -> None:
        with site.frame(later('Word blocks'), paths.WORDS) as frame:
            summaries, results = await in_thread(catalogue), await in_thread(progress.overview, frame.player)
            Picker(frame, site.services, summaries, results, show)

    @ui.page(paths.WORDS_DAILY, response_timeout=BUILD_SECONDS)
    async def daily(day: str = '') -> None:
        """`?day=` names a day, or asks for `today`'s whatever is unfinished."""
        with site.frame(later('Daily word puzzle'), paths.WORDS) as frame:
            named_day = None if day in {'', paths.TODAY} else read_day(day)
            if day:
                game = await in_thread(progress.daily, frame.player, named_day)
            else:
                game = await in_thread(progress.current_daily, frame.player)
            is_new = not game.played and (await in_thread(progress.overview, frame.player)).is_new
            WordsDaily(frame, site.services, game, is_dated=named_day is not None, is_new=is_new)

    @ui.page(paths.level('{number}'), response_timeout=BUILD_SECONDS)
    async def level(number: str) -> None:
        with site.frame(later('Word blocks'), paths.WORDS) as frame:
            game = await in_thread(progress.open, frame.player, read_number(number, 'level'))
            show_level(frame, site.services, game)
