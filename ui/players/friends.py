"""Two cards of `/me`: the player's name with a link to their groups, and friends' results in their challenges."""

from functools import partial

from nicegui import html, ui

from engine.challenges.service import Answer, AnswerList, Answers
from engine.players.names import Names
from ui import paths
from ui.players.overview import Profile
from ui.players.parts import Pager, PagerPosition, card
from ui.server.runtime.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.names import name_form, shown_name
from ui.shell.state import OnChange, Section, State, bind_visibility


def friends_card(frame: PageFrame, names: Names, state: State[Profile]) -> None:
    async def choose(typed: str) -> None:
        name = await in_thread(names.choose, frame.player, typed)
        frame.say(t('Your name is now {name}.', name=t.name(name)))

    t = frame.t
    with card(t('Friends'), 'friends'):
        form = name_form(t, t('Your name'), t('Save'), 'save-name', choose, state.value.stored.name)
        OnChange(lambda: form.field.set_value(state.value.stored.name)).bind_from(state, lambda now: now.stored.name)
        ui.label(t('Others see it on the leaderboard, in groups, in parties and in challenges.')).classes('quiet')
        with html.div().classes('actions'):
            ui.link(t('Groups'), paths.GROUPS).classes('button')


class AnswersCard:
    """Friends' results in the player's challenges. It is hidden until there is one."""

    def __init__(self, frame: PageFrame, answers: Answers, start: AnswerList) -> None:
        self._frame = frame
        self._answers = answers
        self._shown = shown = State(start)
        t = frame.t
        with bind_visibility(card(t('Your challenges'), 'answers'), shown, lambda now: bool(now.answers)):
            pager = Pager(t('Newer'), t('Older'), self._turn_page).bind_from(shown, self._position)
            bind_visibility(pager, shown, lambda now: now.page > 1 or now.has_older)
            Section(self._show, 'ul').classes('people').bind_from(shown, lambda now: now.answers)

    async def read(self, page: int | None = None) -> None:
        found = await in_thread(self._answers.read, self._frame.player, page or self._shown.value.page)
        if found.page > 1 and not found.answers:  # this page's results have been deleted
            found = await in_thread(self._answers.read, self._frame.player, 1)
        self._shown.value = found

    async def _turn_page(self, direction: int) -> None:
        await self.read(self._shown.value.page + direction)

    def _position(self, shown: AnswerList) -> PagerPosition:
        return PagerPosition(self._frame.t('Page {number}', number=shown.page), shown.page > 1, shown.has_older)

    def _show(self, answers: tuple[Answer, ...]) -> None:
        t = self._frame.t
        for answer in answers:
            with html.li() as line:
                html.bdi(shown_name(t, answer.name)).props('translate=no')
                if answer.is_new:
                    html.span(t('New')).classes('badge')
                html.b(t.number(answer.score))
                if answer.run:
                    ui.link(t('Review'), paths.review(answer.run))
                if answer.run and answer.shared_run:
                    ui.link(t('Compare'), paths.comparison(answer.shared_run, answer.run))
                tally = t('Wins so far: you {won}, your friend {lost}', won=answer.tally.won, lost=answer.tally.lost)
                html.small(f'{_own_score(self._frame, answer)} · {tally}').classes('quiet')
            line.props.update({'data-rival': shown_name(t, answer.name), 'data-score': str(answer.score)})
            if answer is answers[0] and self._shown.value.page == 1 and any(one.is_new for one in answers):
                # Only the browser knows whether the page is in view: its tab may be hidden, or just closed.
                line.on('vnodeMounted', partial(self._mark_seen, answer), js_handler=browser.WHEN_IN_VIEW)

    async def _mark_seen(self, newest: Answer) -> None:
        await in_thread(self._answers.mark_seen, self._frame.player, newest)


def _own_score(frame: PageFrame, answer: Answer) -> str:
    return frame.t('Your score: {score}', score=answer.to_beat)
