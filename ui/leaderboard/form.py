"""The form that posts a ranked run. It sends a name and nothing else: the score is the server's."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Self

from nicegui import ui

from engine.service.daily import PlayerDay
from engine.service.standings import LeaderboardEntry
from ui.shell.form import NAME, Form
from ui.shell.phrases import counted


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


def show_entry(post: Callable[[str], Awaitable[None]], status: EntryStatus) -> None:
    """The form, or a note that the score is up."""
    if status.entry and status.entry.removed:
        ui.label('Your entry was taken off this table.').classes('posted').props('data-testid=posted')
    elif status.entry:
        note = f'Your score of {status.entry.score:,} is up. Further runs of this day are practice.'
        ui.label(note).classes('posted').props('data-testid=posted')
    elif status.score_to_post is not None:
        label = f'Your name, to post {counted(status.score_to_post, "point")}'
        Form(label, NAME, 'Post', 'post', post, status.last_name)
