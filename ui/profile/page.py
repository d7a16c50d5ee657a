"""The player's own page, kept current as they play in other tabs and on other devices."""

import asyncio
from dataclasses import replace

from nicegui import ui

from engine.service.channel import player_topic
from engine.service.errors import StoreError
from engine.service.history import RunList
from engine.service.services import Services
from ui.profile.calendar import DailyCalendar
from ui.profile.chart import HistoryChart, Plot
from ui.profile.data import DataCard
from ui.profile.devices import DevicesCard
from ui.profile.overview import Overview, ProfileState, read_overview
from ui.profile.parts import Headlines, Pager, PagerPosition, card
from ui.profile.runs import RunLines
from ui.profile.scores import ScoreHistory
from ui.server.news import NEW_DAY
from ui.server.rereading import Rereader
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.phrases import counted
from ui.shell.widgets import box, button, link, text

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
        self._state = ProfileState(overview)
        self._reading = asyncio.Lock()  # so that a slow read cannot replace a later one
        with box('page wide me'):
            with box('page-top'):
                text('Me', tag='h1')
                button('Your devices', self._go_to_devices)
            if _may_be_true(done, overview):
                text(NEWS[done], 'me-news').props(f'role=status data-testid={done}')
                ui.navigate.history.replace('/me')  # a reload is not told again
            with box('me-columns'):
                with box('me-stack'):
                    self._dailies()
                    with card('Scores', 'scores'):
                        ScoreHistory().bind_from(self._state, 'overview', lambda overview: overview.blocks)
                    self._runs()
                with box('me-stack'):
                    self._words()
                    self._practice()
                    self._devices = DevicesCard(frame, services, device, self._state)
                    DataCard(frame, services.players, device)
        Rereader(services.channel, [player_topic(frame.player), NEW_DAY], self._read_again)

    def _dailies(self) -> None:
        with card('Dailies', 'dailies'):
            Headlines().bind_from(self._state, 'overview', _daily_figures)
            DailyCalendar().bind_from(self._state, 'overview', lambda overview: overview.blocks.dailies)
            with box('actions').bind_visibility_from(self._state, 'overview', _has_todays_to_play):
                link('Play today’s', '/?day=today', 'button primary')

    def _runs(self) -> None:
        with card('Runs', 'runs'):
            stepper = Pager('Newer', 'Older', self._turn_page)
            stepper.bind_from(self._state, 'overview', lambda overview: _step(overview.runs))
            stepper.bind_visibility_from(self._state, 'overview', lambda overview: any(_step(overview.runs)[1:]))
            RunLines().bind_from(self._state, 'overview', lambda overview: overview.runs)

    def _words(self) -> None:
        with card('Word blocks', 'words'):
            Headlines().bind_from(self._state, 'overview', _word_figures)
            with box('actions'):
                link('Levels', '/words', 'button')
                link('Daily words', '/words/daily', 'button')

    def _practice(self) -> None:
        with card('Drills and reviews', 'practice'):
            Headlines().bind_from(self._state, 'overview', _drill_figures)
            HistoryChart().props('data-testid=accuracy-chart').bind_from(self._state, 'overview', _accuracy)
            text('Review a run to get its accuracy: the share of the coach’s room that your trays kept.', 'quiet')
            with box('actions'):
                link('Next drill', '/drills', 'button')

    def _go_to_devices(self) -> None:
        browser.reveal(self._devices.button)
        browser.focus(self._devices.button)

    async def _read_again(self) -> None:
        async with self._reading:
            page = self._state.overview.runs.page
            self._show(await in_thread(read_overview, self._services, self._frame.player, page))
        await self._devices.check_offer()

    async def _turn_page(self, direction: int) -> None:
        async with self._reading:
            page = max(self._state.overview.runs.page + direction, 1)
            try:
                runs = await in_thread(self._services.players.history.runs, self._frame.player, page)
            except StoreError:
                self._frame.say('Your runs cannot be read just now. Try again.')
                return
            if runs.lines and not self._frame.client.is_deleted:
                self._show(replace(self._state.overview, runs=runs))
                ui.navigate.history.replace(f'/me?page={page}')  # Back from a review returns to this page

    def _show(self, overview: Overview) -> None:
        if not self._frame.client.is_deleted:
            self._state.overview = overview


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
