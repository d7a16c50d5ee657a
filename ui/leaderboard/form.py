"""The form that posts a ranked run. It sends a name and nothing else: the score is the server's."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Self

from nicegui import ui

from engine.service.daily import PlayerDay
from engine.service.errors import RefusedError, StoreError
from engine.service.names import MAX_TYPED
from engine.service.standings import LeaderboardEntry
from ui.language import translator_of
from ui.language.refusals import refusal_words
from ui.shell.phrases import counted
from ui.shell.view import View
from ui.shell.widgets import box, button, text


class EntryStatus(NamedTuple):
    """Just what the form depends on, so that other news never wipes a half-typed name."""

    entry: LeaderboardEntry | None = None
    score_to_post: int | None = None
    last_name: str = ''

    @classmethod
    def of(cls, own: PlayerDay | None) -> Self:
        if own is None:
            return cls()
        return cls(own.entry, own.ranked.game.score if own.ranked and own.can_post else None, own.last_name)


class EntryBox(View[EntryStatus]):
    """The form, or a note that the score is up."""

    def __init__(self, post: Callable[[str], Awaitable[None]]) -> None:
        super().__init__()
        self._post = post

    def draw(self, shown: EntryStatus) -> None:
        with self.clear():
            if shown.entry and shown.entry.removed:
                text('Your entry was taken off this table.', 'posted').props('data-testid=posted')
            elif shown.entry:
                note = f'Your score of {shown.entry.score:,} is up. Further runs of this day are practice.'
                text(note, 'posted').props('data-testid=posted')
            elif shown.score_to_post is not None:
                _entry_form(shown.score_to_post, shown.last_name, self._post)


def _entry_form(score: int, last_name: str, post: Callable[[str], Awaitable[None]]) -> None:
    async def submit() -> None:
        try:
            await post(name.value if isinstance(name.value, str) else '')
        except RefusedError as error:
            problem.text = refusal_words(translator_of(problem.client), error)
        except StoreError:
            problem.text = 'The table could not be written, so your score is not up yet. Try again.'
            send.text = 'Retry'

    with box('entry-form', 'form').on('submit.prevent', submit, args=[]):
        text(f'Your name, to post {counted(score, "point")}', tag='label').props('for=name')
        name = ui.input(value=last_name).classes('field')
        name.props(f'borderless dense for=name data-testid=name maxlength={MAX_TYPED} autocomplete=nickname dir=auto')
        send = button('Post', None, 'primary').props('type=submit data-testid=post')
        problem = text('', 'problem').props('role=alert')
