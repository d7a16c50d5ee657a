"""How a player's challenges went."""

from contextlib import suppress
from typing import NamedTuple

from engine.runs import ChallengeMode, Run
from engine.service.channel import Channel, player_topic
from engine.store.answers import AnswerStore
from engine.store.answers import Tally as Tally
from engine.store.database import Database
from engine.store.errors import StoreError

ANSWERS_PER_PAGE = 10


class Answer(NamedTuple):
    """A friend's finished try. It leaves out the friend's id, so no page can leak it. A pruned run is None."""

    name: str
    run: str | None
    score: int
    shared_run: str | None
    to_beat: int
    finished: float
    is_new: bool
    tally: Tally


class AnswerList(NamedTuple):
    """One page of answers, newest first."""

    page: int = 1
    answers: tuple[Answer, ...] = ()
    has_older: bool = False


class Answers:
    """The sender of a challenge sees each finished try at it."""

    def __init__(self, database: Database, channel: Channel) -> None:
        self._store = AnswerStore(database)
        self._channel = channel

    def has_new(self, sender: str) -> bool:
        return self._store.has_new(sender)

    def read(self, sender: str, page: int) -> AnswerList:
        """Pages count from 1."""
        found = self._store.newest(sender, (page - 1) * ANSWERS_PER_PAGE, ANSWERS_PER_PAGE + 1)
        tries = found[:ANSWERS_PER_PAGE]
        tallies = self._store.tallies(sender, {one.player for one in tries}) if tries else {}
        answers = (
            Answer(
                one.name, one.run, one.score, one.shared_run, one.to_beat, one.finished, one.is_new, tallies[one.player]
            )
            for one in tries
        )
        return AnswerList(page, tuple(answers), len(found) > ANSWERS_PER_PAGE)

    def mark_seen(self, sender: str, newest: Answer) -> None:
        """The sender has had this answer before their eyes. Any that came after it stay new."""
        with suppress(StoreError):  # on a full disk they stay new
            self._store.mark_seen(sender, newest.finished)

    def is_sender(self, player: str, code: str) -> bool:
        return self._store.sender_of(code) == player

    def tally_against(self, player: str, code: str) -> Tally | None:
        """Against the sender of a challenge. None if that is the player, or nobody any more."""
        sender = self._store.sender_of(code)
        return self._store.tallies(player, [sender])[sender] if sender and sender != player else None

    def hear(self, run: Run) -> None:
        """Tell the sender's pages that a try has ended."""
        if run.ended and isinstance(run.mode, ChallengeMode) and (sender := self._store.sender_of(run.mode.code)):
            if run.updated and run.player != sender:
                self._store.mark_unseen(run.mode.code, run.updated)
            self._channel.announce(player_topic(sender))
