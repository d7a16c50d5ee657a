"""How the player's challenges went: each finished try, and the running tally with whoever made it."""

from functools import partial

from nicegui import html, ui

from engine.service.answers import Answer, AnswerList, Answers
from ui import paths
from ui.profile.parts import Pager, PagerPosition, card
from ui.server.threads import in_thread
from ui.shell import browser
from ui.shell.frame import PageFrame
from ui.shell.names import shown_name
from ui.shell.state import Section, State, bind_visibility


class AnswersCard:
    """It is hidden until a friend has finished a try."""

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
        if found.page > 1 and not found.answers:  # they have been deleted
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
