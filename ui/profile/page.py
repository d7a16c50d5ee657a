"""The player's own page, kept current as they play in other tabs and on other devices."""

from dataclasses import replace

from nicegui import html, ui

from engine.service.channel import player_topic
from engine.service.history import RunList
from engine.service.services import Services
from ui import paths
from ui.profile.calendar import DailyCalendar
from ui.profile.chart import HistoryChart, Plot
from ui.profile.data import DataCard
from ui.profile.devices import DevicesCard
from ui.profile.overview import Overview, read_overview
from ui.profile.parts import Headlines, Pager, PagerPosition, card
from ui.profile.runs import RunLines
from ui.profile.scores import ScoreHistory
from ui.server.following import CALM_SECONDS, follow
from ui.server.news import NEW_DAY
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.state import State, bind_visibility
from ui.shell.widgets import button

# What has just been done, by the `done` in the address.
NEWS = {
    'linked': 'Linked. This browser and your other device are now one player, with the history of both.',
    'unlinked': 'Your other devices are unlinked. Everything stays with this browser.',
    'deleted': 'Your data has been deleted.',
}


class ProfilePage:
    """Cards that are each bound to their part of one overview."""

    def __init__(self, frame: PageFrame, services: Services, device: str, overview: Overview, done: str) -> None:
        self._frame = frame
        self._services = services
        self._state = State(overview)
        with html.div().classes('page wide me'):
            with html.div().classes('page-top'):
                html.h1('Me')
                button('Your devices', self._go_to_devices)
            if _may_be_true(done, overview):
                ui.label(NEWS[done]).classes('me-news').props(f'role=status data-testid={done}')
                self._frame.replace_address(paths.ME)  # a reload is not told again
            with html.div().classes('me-columns'):
                with html.div().classes('me-stack'):
                    self._dailies()
                    with card('Scores', 'scores'):
                        ScoreHistory().bind_from(self._state, lambda overview: overview.blocks)
                    self._runs()
                with html.div().classes('me-stack'):
                    self._words()
                    self._practice()
                    self._devices = DevicesCard(frame, services, device, self._state)
                    DataCard(frame, services.players, device)
        self._follower = follow(services.channel, [player_topic(frame.player), NEW_DAY], self._read_again, CALM_SECONDS)

    def _dailies(self) -> None:
        with card('Dailies', 'dailies'):
            Headlines().bind_from(self._state, _daily_figures)
            DailyCalendar().bind_from(self._state, lambda overview: overview.blocks.dailies)
            with bind_visibility(html.div().classes('actions'), self._state, _has_todays_to_play):
                ui.link('Play today’s', paths.daily(paths.TODAY)).classes('button primary')

    def _runs(self) -> None:
        with card('Runs', 'runs'):
            stepper = Pager('Newer', 'Older', self._turn_page)
            stepper.bind_from(self._state, lambda overview: _step(overview.runs))
            bind_visibility(stepper, self._state, lambda overview: any(_step(overview.runs)[1:]))
            RunLines().bind_from(self._state, lambda overview: overview.runs)

    def _words(self) -> None:
        with card('Word blocks', 'words'):
            Headlines().bind_from(self._state, _word_figures)
            with html.div().classes('actions'):
                ui.link('Levels', paths.WORDS).classes('button')
                ui.link('Daily words', paths.WORDS_DAILY).classes('button')

    def _practice(self) -> None:
        with card('Drills and reviews', 'practice'):
            Headlines().bind_from(self._state, _drill_figures)
            HistoryChart().props('data-testid=accuracy-chart').bind_from(self._state, _accuracy)
            ui.label('Review a run to get its accuracy: the share of the coach’s room that your trays kept.').classes(
                'quiet'
            )
            with html.div().classes('actions'):
                ui.link('Next drill', paths.DRILLS).classes('button')

    def _go_to_devices(self) -> None:
        browser.reveal(self._devices.button)
        browser.focus(self._devices.button)

    async def _read_again(self) -> None:
        page = self._state.value.runs.page
        self._state.value = await in_thread(read_overview, self._services, self._frame.player, page)
        await self._devices.check_offer()

    async def _turn_page(self, direction: int) -> None:
        async with self._follower.paused():
            page = max(self._state.value.runs.page + direction, 1)
            runs = await in_thread(self._services.players.history.runs, self._frame.player, page)
            if runs.lines:
                self._state.value = replace(self._state.value, runs=runs)
                self._frame.replace_address(paths.me(page=page))  # Back from a review returns to this page


def _may_be_true(done: str, overview: Overview) -> bool:
    """Anybody can write an address, and it must not tell a player that their data has gone."""
    is_alone = overview.devices == 1
    return {'linked': not is_alone, 'unlinked': is_alone, 'deleted': not overview.runs.lines}.get(done, False)


def _step(runs: RunList) -> PagerPosition:
    return PagerPosition(f'Page {runs.page:,}', has_previous=runs.page > 1, has_next=runs.has_older)


def _has_todays_to_play(overview: Overview) -> bool:
    return overview.blocks.dailies.today not in overview.blocks.dailies.scores


def _daily_figures(overview: Overview) -> dict[str, str]:
    dailies = overview.blocks.dailies
    return {
        'Streak': counted(dailies.streak, 'day'),
        'Longest streak': counted(dailies.longest_streak, 'day'),
        'Best daily': f'{max(dailies.scores.values(), default=0):,}',
    }


def _word_figures(overview: Overview) -> dict[str, str]:
    words = overview.words
    return {
        f'Levels, of {words.levels}': f'{words.solved}',
        f'Stars, of {words.possible_stars:,}': f'{words.stars:,}',
        'Dailies won': f'{words.dailies:,}',
        'Streak': counted(words.streak, 'day'),
        'Longest streak': counted(words.best_streak, 'day'),
    }


def _drill_figures(overview: Overview) -> dict[str, str]:
    drills = overview.drills
    return {
        'Drill rating': str(round(drills.rating.value)) if drills.attempts else 'None yet',
        'Solved in a row': f'{drills.streak:,}',
        'Most in a row': f'{drills.best_streak:,}',
    }


def _accuracy(overview: Overview) -> Plot:
    points = [(review.reviewed_at.date(), round(100 * review.accuracy)) for review in overview.reviews]
    return Plot('Accuracy', points, unit='%', top=100)
