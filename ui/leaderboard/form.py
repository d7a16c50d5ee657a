"""The form that posts a ranked run. It sends a name and nothing else: the score is the server's."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Self

from nicegui import ui

from engine.daily.service import PlayerDay
from engine.leaderboard.standings import LeaderboardEntry
from ui.language import Translator
from ui.shell.names import name_form


class EntryStatus(NamedTuple):
    """Just what the form depends on, so that other news never wipes a half-typed name."""

    entry: LeaderboardEntry | None = None
    score_to_post: int | None = None
    last_name: str = ''
    is_ranked: bool = True
    """Whether the entry is of the ranked run. After linking a device, a different run may be the ranked one."""

    @classmethod
    def of(cls, own: PlayerDay | None) -> Self:
        if own is None:
            return cls()
        is_ranked = not own.posted_another_run
        return cls(own.entry, own.ranked.game.score if own.ranked and own.can_post else None, own.last_name, is_ranked)


def show_entry(
    t: Translator, post: Callable[[str], Awaitable[None]], is_under_score: bool, status: EntryStatus
) -> None:
    """The form, or a note that the score is posted."""
    if status.entry:
        words = _posted_words(t, status.entry, status.is_ranked, is_under_score)
        ui.label(words).classes('posted').props('data-testid=posted')
    elif status.score_to_post is not None:
        label = t('Type your name to post your score of {score}', score=status.score_to_post)
        if is_under_score:
            label = t('Your name for the leaderboard')
        # Translators: A button that puts the player's score on the leaderboard.
        name_form(t, label, t('Post'), 'post', post, status.last_name)


def _posted_words(t: Translator, entry: LeaderboardEntry, is_ranked: bool, is_under_score: bool) -> str:
    if entry.removed:
        return t('Your score was taken off this leaderboard.')
    if is_ranked and is_under_score:
        return t('Your score is posted.')
    posted = t('Your score of {score} is on the leaderboard.', score=entry.score)
    if is_ranked:
        return posted
    return t.sentences(
        posted, t('A better game from your other device now counts for your medal, but it cannot be posted.')
    )
