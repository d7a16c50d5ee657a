"""Sharing a finished free run as a challenge, taking one up, and how a player's challenges went."""

import re
import secrets
from contextlib import suppress
from typing import NamedTuple

from engine.challenges.answer_store import AnswerStore
from engine.challenges.answer_store import Tally as Tally
from engine.challenges.mode import Challenge, ChallengeMode
from engine.challenges.store import ChallengeStore
from engine.channel import Channel, player_topic
from engine.errors import NotFoundError, RefusedError, StoreError
from engine.players.names import Names
from engine.refusals import Refusal
from engine.runs.run import Run
from engine.runs.service import Runs
from engine.runs.store import RunStore
from engine.store.database import Database

CODE = re.compile('[0-9a-f]{10}')


ANSWERS_PER_PAGE = 10


class Challenges:
    """A challenge has a code of its own, since the run's id would open its replay."""

    def __init__(self, store: ChallengeStore, run_store: RunStore, runs: Runs, names: Names) -> None:
        self._names = names
        self._store = store
        self._run_store = run_store
        self._runs = runs

    def share(self, run: Run) -> Challenge:
        """The challenge of a finished run, made the first time that it is asked for."""
        if not run.ended or not run.mode.makes_challenges or run.start:
            raise RefusedError(Refusal.NOT_A_CHALLENGE)
        if challenge := self._store.of_run(run.id):
            return challenge
        if stored := self._run_store.get(run.id):
            game, scores = run.first_position, [0]
            for move in self._run_store.moves(run.id):
                game = game.play(move)
                scores.append(game.score)
            self._store.add(secrets.token_hex(5), run.id, self._names.of(stored.player), scores)
        if challenge := self._store.of_run(run.id):
            return challenge
        raise NotFoundError(Refusal.CHALLENGE_RUN_GONE)

    def sign(self, run: Run, typed_name: str) -> str:
        """Put a name on a run's challenge, or take it off with a blank one. Returns the name as it is shown."""
        name = self._names.choose(run.player, typed_name) if typed_name.strip() else ''
        if name or self._names.of(run.player):  # a player with no name has none to remove
            self._store.set_nameless(run.id, not name)
        return name

    def find(self, code: str) -> Challenge | None:
        return self._store.get(code) if CODE.fullmatch(code) else None

    def tried_in(self, run: Run, code: str) -> Challenge | None:
        """The challenge of a stored try, though its game is pruned. None if its sender has deleted their data."""
        return self._store.tried_in(run.id, code)

    def take_up(self, player: str, challenge: Challenge, run_id: str = '') -> Run:
        """The player's run against a challenge, or a new one."""
        return self._runs.resume(challenge.new_run(player), run_id)

    def taken_up(self, player: str, code: str, run_id: str = '') -> Run | None:
        """The player's stored run against a challenge, which goes on though the challenge is deleted."""
        return self._runs.find(player, ChallengeMode(code), run_id) if CODE.fullmatch(code) else None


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
        """Record that the sender has seen this answer. Any that came after it stay new."""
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
