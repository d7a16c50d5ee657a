"""The daily's page: the game, kept true across midnight."""

from functools import partial

from nicegui import ui

from engine.service.services import Services
from engine.service.word_game import WordGame
from ui import paths
from ui.server.following import follow
from ui.server.news import NEW_DAY
from ui.shell.frame import PageFrame
from ui.words.game import WordsPage

TODAYS = paths.words_daily(paths.TODAY)


class WordsDaily:
    """At midnight an untouched daily becomes the new day's. Any other stays, and offers it."""

    def __init__(self, frame: PageFrame, services: Services, start: WordGame, *, is_dated: bool) -> None:
        """`is_dated` says that the address names a day, which the player then means to stay on."""
        self._calendar = services.calendar
        self._is_dated = is_dated
        self._game = game = WordsPage(frame, services, start)
        with game.foot:
            self._offer = ui.link('Play today’s daily', TODAYS).classes('note offer').props('data-testid=todays')
        self._offer.move(target_index=0)
        self._offer.visible = start.day != self._calendar.today()
        follow(services.channel, [NEW_DAY], partial(game.session.change, self._begin_new_day))

    async def _begin_new_day(self) -> None:
        session = self._game.session
        if session.saved.day == self._calendar.today():
            return
        self._offer.visible = True
        await session.catch_up()  # the streak may have ended
        if not session.saved.played and not self._is_dated:
            ui.navigate.reload()  # the new grid has another size, so the page is built again
