"""The end of a try: the stars of a win or how near a loss was, and where to go next."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple

from nicegui import ui

from engine.journey.level import CHAPTER_LENGTH, LEVELS, MOST_STARS, Level
from engine.journey.mode import JourneyMode, next_level
from engine.runs.run import Run
from ui import paths
from ui.journey.chapters import levels_of
from ui.journey.goal import shortfall
from ui.language import Translator
from ui.shell.actions import Action
from ui.shell.result import ResultCard
from ui.shell.widgets import button, icon_button, moves_page, named
from ui.word_play.result import stars_markup, stars_words


class Ending(NamedTuple):
    """A try that has ended, and what its player had done before it."""

    level: Level
    run: Run
    held: Mapping[int, int]
    offers_daily: bool = False

    @property
    def stars(self) -> int:
        return JourneyMode(self.level.number).stars(self.run)

    @property
    def won(self) -> dict[int, int]:
        """The stars of every level, with this win."""
        return {**self.held, self.level.number: max(self.stars, self.held.get(self.level.number, 0))}

    @property
    def ends_chapter(self) -> bool:
        """It is the chapter's last level, or the last of them that was left to win."""
        number = self.level.number
        return number % CHAPTER_LENGTH == 0 or (number not in self.held and self.has_whole_chapter)

    @property
    def has_whole_chapter(self) -> bool:
        return self.won.keys() >= set(levels_of(self.level.chapter))

    @property
    def ends_journey(self) -> bool:
        return self.ends_chapter and len(self.won) == LEVELS

    @property
    def following(self) -> int | None:
        """After the last level comes one that is still to be won."""
        if self.ends_journey:
            return None
        return self.level.number + 1 if self.level.number < LEVELS else next_level(self.won)


def show_reward(t: Translator, stars: int) -> None:
    """Large stars, over the board."""
    named(ui.html(stars_markup(stars)).classes('stars').props('role=img'), stars_words(t, stars))


def show_ending(t: Translator, ending: Ending, retry: Action, go_to: Callable[[int], Awaitable[None]]) -> None:
    card = ResultCard(headline(t, ending), near=near_words(t, ending))
    # Translators: A button that starts a level again. Keep it short.
    retry_words = t('Retry')
    with card.actions:
        if not ending.stars:
            card.props('data-testid=lost')
            moves_page(button(retry_words, retry)).classes('primary').props('data-testid=retry')
            ui.link(t('Go to the map'), paths.JOURNEY).classes('button')
            return
        card.props(f'data-testid=won data-stars={ending.stars}')
        if ending.offers_daily:
            daily = ui.link(t('Daily game'), paths.daily(paths.TODAY)).props('data-testid=to-daily')
            daily.classes('button' if ending.ends_chapter else 'button primary')
        if ending.ends_chapter:
            # Translators: A button that opens the picture which a chapter's levels uncover. Keep it short.
            picture = ui.link(t('See the picture'), paths.journey_chapter(ending.level.chapter))
            picture.classes('button primary').props('data-testid=picture')
        if following := ending.following:
            onward = moves_page(button(t('Next'), partial(go_to, following))).props('data-testid=next')
            onward.classes('' if ending.ends_chapter or ending.offers_daily else 'primary')
        is_crowded = len(card.actions.default_slot.children) > 1  # three labels overflow a small phone's row
        again = icon_button('restart', retry_words, retry) if is_crowded else button(retry_words, retry)
        moves_page(again).props('data-testid=retry')


def headline(t: Translator, ending: Ending) -> str:
    game = ending.run.game
    if not game.won:
        if not game.over:
            return t('Game over')  # it was started over in another tab
        return t('No piece fits') if game.pieces_left else t('No pieces left')
    if ending.ends_journey:
        return t('You finished the Journey!')
    if ending.level.number == LEVELS:
        return t('You won the last level!')
    if ending.ends_chapter and ending.has_whole_chapter:
        return t('Chapter complete!')
    return t('Perfect!') if ending.stars == MOST_STARS else t('Level complete!')


def near_words(t: Translator, ending: Ending) -> str:
    run, par = ending.run, ending.level.par
    if not ending.stars:
        return shortfall(t, run)
    if ending.stars < MOST_STARS:
        if run.assisted:
            return t.plural(
                'Three stars take {count} piece and no hint.', 'Three stars take {count} pieces and no hint.', par
            )
        used = t.plural('You used {count} piece.', 'You used {count} pieces.', run.game.played)
        return t.sentences(used, t.plural('Three stars take {count} piece.', 'Three stars take {count} pieces.', par))
    if ending.ends_journey:
        return t('Your stars: {stars} of {most}', stars=sum(ending.won.values()), most=LEVELS * MOST_STARS)
    return t.plural('Three stars, in {count} piece.', 'Three stars, in {count} pieces.', run.game.played)
