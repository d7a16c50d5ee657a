"""`/words`, the level picker, and `/words/<n>`, one level of Word blocks."""

from nicegui import ui

from engine.words import catalogue, dictionary
from ui.pages.address import read_number
from ui.pages.site import BUILD_SECONDS, Site
from ui.server.threads import in_thread
from ui.words.game import WordsGame
from ui.words.picker import picker


def register(site: Site) -> None:
    progress = site.services.progress

    @ui.page('/words', response_timeout=BUILD_SECONDS)
    async def levels() -> None:
        with site.frame('Word blocks', 'Words') as frame:
            picker(await in_thread(catalogue), await in_thread(progress.stars, frame.player))

    @ui.page('/words/{number}', response_timeout=BUILD_SECONDS)
    async def level(number: str) -> None:
        with site.frame(f'Word blocks, level {number:.9}', 'Words') as frame:
            attempt = await in_thread(progress.open, frame.player, read_number(number, 'level'))
            await in_thread(dictionary)  # read from disk once, and not on the event loop
            WordsGame(frame, site.services, attempt)
