"""The player's own page, kept current as they play in other tabs and on other devices."""

from dataclasses import replace
from functools import partial

from nicegui import html, ui

from engine.challenges.service import AnswerList
from engine.channel import player_topic
from engine.journey.level import LEVELS, MOST_STARS
from engine.journey.service import JourneyProgress
from engine.players.identity import Notice
from engine.services import Services
from ui import paths
from ui.language import Translator
from ui.players.dailies import dailies_card, streak_figures
from ui.players.data import data_card
from ui.players.devices import DevicesCard
from ui.players.friends import AnswersCard, friends_card
from ui.players.notices import notice_words
from ui.players.overview import Overview, Profile, read_overview
from ui.players.parts import card, figures
from ui.players.runs import runs_card
from ui.players.scores import scores_card
from ui.server.http.identity import identity_of
from ui.server.runtime.chores import NEW_DAY
from ui.server.runtime.following import CALM_SECONDS, follow
from ui.server.runtime.threads import in_thread
from ui.shell.chart import Chart, history_chart
from ui.shell.frame import PageFrame
from ui.shell.state import Section, State
from ui.shell.widgets import button
from ui.today.strip import TodayStrip


class ProfilePage:
    """Cards that are each bound to their part of one state."""

    def __init__(
        self, frame: PageFrame, services: Services, overview: Overview, answers: AnswerList, done: str
    ) -> None:
        """`done` comes from the query, and names what the player has just done, such as `linked`."""
        self._frame = frame
        self._services = services
        self._state = state = State(Profile(overview))
        t = frame.t
        with html.div().classes('page wide me'):
            with html.div().classes('page-top'):
                html.h1(t('Me'))
                button(t('Your devices'), lambda: self._devices.reveal())
            _show_confirmation(frame, overview, done)
            with html.div().classes('me-columns'):
                with html.div().classes('me-stack'):
                    TodayStrip(frame, services, overview.today).classes('card')
                    self._answers = AnswersCard(frame, services.answers, answers)
                    dailies_card(frame, state)
                    _journey_card(t, state)
                    scores_card(frame, state)
                    runs_card(t, state, self._turn_page)
                with html.div().classes('me-stack'):
                    friends_card(frame, services.names, state)
                    _words_card(t, state)
                    _drills_card(t, state)
                    self._devices: DevicesCard = DevicesCard(frame, services, state)
                    data_card(frame, services.players)
        self._follower = follow(services.channel, [player_topic(frame.player), NEW_DAY], self._read_again, CALM_SECONDS)

    async def _read_again(self) -> None:
        page = self._state.value.stored.runs.page
        overview = await in_thread(read_overview, self._services, self._frame.player, page)
        self._state.value = replace(self._state.value, stored=overview)
        await self._answers.read()
        await self._devices.check_offer()

    async def _turn_page(self, direction: int) -> None:
        async with self._follower.paused():
            stored = self._state.value.stored
            page = max(stored.runs.page + direction, 1)
            runs = await in_thread(self._services.players.history.runs, self._frame.player, page)
            if runs.lines:
                self._state.value = replace(self._state.value, stored=replace(stored, runs=runs))
                self._frame.replace_address(paths.me(page=page))  # Back from a review returns to this page


def _show_confirmation(frame: PageFrame, overview: Overview, done: str) -> None:
    """Confirm a link, unlink or deletion. Anybody can put `done` in an address, so the store must agree."""
    t, identity = frame.t, identity_of(frame.client)
    notice, has_played = identity.notice, bool(overview.runs.lines)
    if notice and (not identity.is_told or (done == notice and not has_played)):
        test_id, words = notice.value, notice_words(t, notice)
    elif done == 'linked' and overview.devices > 1:
        test_id, words = done, t('Your devices are linked. They now have the same games and scores.')
    elif done == Notice.UNLINKED and overview.devices == 1 and not notice:
        test_id, words = done, t('Your other devices are unlinked. This device keeps all your games and scores.')
    else:
        return
    ui.label(words).classes('me-news').props(f'role=status data-testid={test_id}')
    frame.replace_address(paths.ME)  # so that a reload does not repeat the message


def _journey_card(t: Translator, state: State[Profile]) -> None:
    def journey_figures(profile: Profile) -> dict[str, str]:
        journey = profile.stored.journey
        return {
            t('Levels'): t('{count} of {total}', count=journey.won, total=LEVELS),
            t('Stars'): t('{count} of {total}', count=journey.stars, total=MOST_STARS * LEVELS),
        }

    def ways_on(journey: JourneyProgress) -> None:
        if journey.next:
            ui.link(t('Level {number}', number=journey.next), paths.journey_level(journey.next)).classes('button')
        ui.link(t('Go to the map'), paths.JOURNEY).classes('button')

    with card(t('Journey'), 'journey'):
        figures().bind_from(state, journey_figures)
        Section(ways_on).classes('actions').bind_from(state, lambda profile: profile.stored.journey)


def _words_card(t: Translator, state: State[Profile]) -> None:
    def word_figures(profile: Profile) -> dict[str, str]:
        words = profile.stored.words
        return {
            t('Levels'): t('{count} of {total}', count=words.solved, total=words.levels),
            t('Stars'): t('{count} of {total}', count=words.stars, total=words.possible_stars),
            t('Daily puzzles solved'): t.number(words.dailies),
        } | streak_figures(t, words.streak, words.best_streak)

    with card(t('Word blocks'), 'words'):
        figures().bind_from(state, word_figures)
        with html.div().classes('actions'):
            ui.link(t('Levels'), paths.WORDS).classes('button')
            ui.link(t('Daily word puzzle'), paths.WORDS_DAILY).classes('button')


def _drills_card(t: Translator, state: State[Profile]) -> None:
    def drill_figures(profile: Profile) -> dict[str, str]:
        drills = profile.stored.drills
        return {
            t('Rating'): t.number(round(drills.rating.value)) if drills.attempts else '–',
            t('Solved in a row'): t.number(drills.streak),
            t('Most in a row'): t.number(drills.best_streak),
        }

    with card(t('Drills and reviews'), 'practice'):
        figures().bind_from(state, drill_figures)
        history_chart(t).props('data-testid=accuracy-chart').bind_from(state, partial(_accuracy, t))
        ui.label(t('Review a game to see your accuracy: how well you kept the board open.')).classes('quiet')
        with html.div().classes('actions'):
            ui.link(t('Next drill'), paths.DRILLS).classes('button')


def _accuracy(t: Translator, profile: Profile) -> Chart | None:
    points = [(review.reviewed_at.date(), review.accuracy) for review in profile.stored.reviews]
    return Chart(t('Accuracy'), points, is_share=True) if points else None
