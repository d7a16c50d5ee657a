"""The daily word puzzle's page: the game and links to the other day, kept up to date across midnight."""

from datetime import date
from functools import partial
from typing import NamedTuple

from nicegui import html, ui

from engine.calendar import DAY
from engine.services import Services
from engine.word_play.game import LeftOver, WordGame
from ui import paths
from ui.language import Translator, later
from ui.server.runtime.chores import NEW_DAY
from ui.server.runtime.following import follow
from ui.shell.frame import PageFrame
from ui.shell.state import OnChange, Section
from ui.word_play.game import WordsPage

TODAYS = paths.words_daily(paths.TODAY)
LINKS_TO_YESTERDAY: dict[LeftOver, str] = {
    'unplayed': later('Yesterday’s puzzle'),
    'unfinished': later('Finish yesterday’s puzzle'),
    'saves streak': later('Solve yesterday’s puzzle to save your streak'),
}


class OtherDays(NamedTuple):
    """What the page offers besides the puzzle on show."""

    today: date
    is_earlier: bool
    is_practice: bool
    left_over: LeftOver | None


class WordsDaily:
    """At midnight an untouched puzzle is replaced by the new day's. A begun one stays, with a link to the new one."""

    def __init__(self, frame: PageFrame, services: Services, start: WordGame, *, is_dated: bool, is_new: bool) -> None:
        """`is_dated` says that the address names a day, so midnight does not replace the puzzle.

        `is_new` says that the player is new to Words. They are offered level 1 until they begin this puzzle.
        """
        self._frame = frame
        self._is_dated = is_dated
        assert start.day is not None
        frame.set_preview('words', frame.t('Eightfold daily word puzzle, {day}', day=start.day))
        page = WordsPage(frame, services, start)
        self._session = page.session
        with page.foot:
            links = Section(partial(_show_other_days, frame.t)).classes('note other-days')
            links.bind_from(page.session.state, _other_days).move(target_index=0)
            if is_new:
                offer = Section[bool](lambda _: _offer_first_level(frame.t)).classes('note first-level')
                offer.bind_from(page.session.state, lambda game: not game.played).move(target_index=0)
            OnChange(self._keep_address).bind_from(page.session.state, _address)
        self._keep_address()
        follow(services.channel, [NEW_DAY], partial(page.session.change, self._begin_new_day))

    def _keep_address(self) -> None:
        if not self._is_dated and (address := _address(self._session.saved)):
            self._frame.replace_address(address)

    async def _begin_new_day(self) -> None:
        await self._session.catch_up()
        game = self._session.saved
        if game.day != game.today and not game.played and not self._is_dated:
            ui.navigate.reload()  # the new grid has another size, so the page is built again


def _address(game: WordGame) -> str | None:
    """Where a reload finds a begun puzzle. `?day=today` would not, after midnight."""
    if not (game.day and game.played):
        return None
    return paths.WORDS_DAILY if game.day == game.today else paths.words_daily(game.day)


def _other_days(game: WordGame) -> OtherDays | None:
    assert game.today is not None
    # The space is small, so an unplayed earlier puzzle is offered only once this one is solved.
    is_offered = game.day != game.today - DAY and (game.left_over != 'unplayed' or game.solved)
    others = OtherDays(game.today, game.day != game.today, game.is_practice, game.left_over if is_offered else None)
    return others if others.is_earlier or others.left_over else None


def _offer_first_level(t: Translator) -> None:
    html.span(t('New to Words?'))
    ui.link(t('Play level 1'), paths.level(1)).classes('button primary').props('data-testid=first-level')


def _show_other_days(t: Translator, others: OtherDays) -> None:
    if others.is_practice:
        html.span(t('Practice')).classes('badge').props('data-testid=practice')
    if others.is_earlier:
        ui.link(t('Today’s puzzle'), TODAYS).props('data-testid=todays')
    if others.left_over:
        link_to_yesterday(t, others.today, others.left_over)


def link_to_yesterday(t: Translator, today: date, left_over: LeftOver) -> ui.link:
    return ui.link(t(LINKS_TO_YESTERDAY[left_over]), paths.words_daily(today - DAY)).props('data-testid=left-over')
