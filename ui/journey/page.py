"""A level of the Journey: the 8×8 game, played for a goal and for stars."""

from functools import partial
from typing import NamedTuple

from nicegui import html, ui

from engine.blocks import Game, Move
from engine.journey.level import MOST_STARS, Level, level
from engine.journey.mode import JourneyMode
from engine.journey.planner import hint
from engine.runs.run import Run
from engine.services import Services
from ui import paths
from ui.blocks.game import BlocksGame
from ui.blocks.scores import Combo, Points
from ui.journey.chapters import chapter_name
from ui.journey.ending import Ending, show_ending, show_reward
from ui.journey.goal import add_counters, add_teaching, pace_of
from ui.server.runtime.threads import in_thread
from ui.server.runtime.workers import Workers
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.sheets import ask
from ui.shell.state import OnChange, Section, State
from ui.shell.widgets import named
from ui.word_play.result import stars_markup, stars_words

LAST_LESSON = 3  # whoever has won it knows the game, and is offered the daily


class OpenLevel(NamedTuple):
    """All that a level's page reads before it is built."""

    level: Level
    run: Run
    stars: dict[int, int]
    offers_daily: bool


def open_level(services: Services, player: str, number: int, run_id: str = '') -> OpenLevel:
    run = services.journey.open(player, number, run_id)
    if run.ended and not run.game.over:  # it was started over, so it has no ending to show
        run = services.journey.open(player, number)
    offers_daily = number == LAST_LESSON and services.today.round(player).blocks is None
    return OpenLevel(level(number), run, services.journey.stars(player), offers_daily)


class LevelPage(BlocksGame):
    """It shows no best, and its address names a try only while that try's ending is on show."""

    def __init__(self, frame: PageFrame, services: Services, workers: Workers, opened: OpenLevel) -> None:
        self._services = services
        self._opened = opened
        self._level = opened.level
        self._stars = opened.stars
        self._held = State(opened.stars.get(opened.level.number, 0))
        title = frame.t('Journey, level {number}', number=opened.level.number)
        frame.set_title(title)
        super().__init__(frame, services, workers, opened.run, title)
        t, state = frame.t, self.state
        self.root.classes('journey-level').props(f'data-chapter={self._level.chapter}')
        self.root.props.set_optional('data-teaches', self._level.teaches)
        self.add_start_over()
        with self.caption:
            self._add_way_back()
        with self.hud:
            add_counters(t, self._level, state)
            add_teaching(t, self._level)
        with self.playfield.board_box:
            reward = Section(partial(show_reward, t)).classes('level-reward')
            reward.bind_from(state, JourneyMode(self._level.number).stars)
        self.add_ending(self._draw_ending)
        self._is_first_game = not frame.preferences.has_played
        self.playfield.moved.subscribe(self._note_newcomer)

    async def load(self) -> None:
        """Another tab may have won this level and begun it again, all between two reads."""
        stars = await in_thread(self._services.journey.stars, self._frame.player)
        number = self._level.number
        self._hold(stars.pop(number, 0))
        self._stars = stars | {number: self._stars[number]} if number in self._stars else stars

    async def ask_to_start_over(self) -> None:
        """Nothing is lost by it, so it asks nothing."""
        await self.session.change(self._begin_again)

    async def _begin_again(self) -> None:
        run = self.session.saved
        if run.game.played or run.assisted:
            self.session.show(await in_thread(lambda: self._runs.again(self._runs.give_up(run))))
            browser.focus(self.playfield.board)
        else:
            self._frame.say(self._t('You have not made a move yet.'))

    async def _go_to(self, number: int) -> None:
        frame = self._frame
        opened = await in_thread(open_level, self._services, frame.player, number)
        await frame.move_on(
            paths.journey_level(number), partial(LevelPage, frame, self._services, self._workers, opened)
        )

    def _note_newcomer(self) -> None:
        """Their first move takes the card off the daily's board, and they must still learn which game counts."""
        if self._is_first_game:
            self._is_first_game = False
            self._frame.prefer(daily_is_new=True)

    def _add_way_back(self) -> None:
        t, chapter = self._t, self._level.chapter
        with ui.link(target=paths.JOURNEY).classes('level-way-back').props('data-testid=to-map') as link:
            link.props['title'] = t('Go to the map')
            html.span().classes('tool icon-back')
            html.b(t('Level {number}', number=self._level.number))
            Section(self._show_held, 'span').bind_from(self._held, lambda stars: stars)
            html.small(chapter_name(t, chapter))

    def _show_held(self, stars: int) -> None:
        held = ui.html(stars_markup(stars)).classes('stars').props('role=img data-testid=held')
        named(held, stars_words(self._t, stars))

    def _hold(self, stars: int) -> None:
        self._held.value = max(self._held.value, stars)

    def _draw_ending(self, run: Run) -> None:
        ending = Ending(self._level, run, self._stars, self._opened.offers_daily)
        self._hold(ending.stars)
        show_ending(self._t, ending, self.same_pieces, self._go_to)

    def _name_ending(self) -> None:
        run = self.session.saved
        self._frame.replace_address(paths.resume(run) if run.game.over else paths.series(run))

    def _add_scores(self) -> None:
        with html.div().classes('level-score'):
            html.span(self._t('Score'))
            Points('score').bind_from(self.state, lambda run: run.game.score)
            Combo().bind_from(self.state, lambda run: run.game)

    def _keep_address(self) -> None:
        OnChange(self._name_ending).bind_from(self.state, lambda run: run.game.over and run.id)

    def _mark_end(self, game: Game) -> None:
        self._frame.play('win' if game.won else 'over', buzz=90)

    async def _hint(self) -> None:
        t, run = self._t, self.session.saved
        if pace_of(self._level, run)[0] < MOST_STARS or self._held.value == MOST_STARS:
            await self._give_hint()
            return
        self._workers.warm_up()  # while the player reads
        cost = t('With a hint, this try can earn two stars at most. You can always retry for three.')
        ask(t('Use a hint?'), cost, t('Hint'), self._give_hint, no=t('Keep playing'))

    async def _good_move(self, game: Game) -> Move:
        return await self._workers.run(self._frame.player, hint, game)
