"""Sharing a finished free run as a challenge, and taking one up."""

import re
import secrets

from engine.refusals import Refusal
from engine.runs import ChallengeMode, Run
from engine.runs.challenge import Challenge
from engine.service.errors import NotFoundError, RefusedError
from engine.service.names import Names
from engine.service.runs import Runs
from engine.store.challenges import ChallengeStore
from engine.store.runs import RunStore

CODE = re.compile('[0-9a-f]{10}')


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
        if name or self._names.of(run.player):  # somebody who has no name yet takes none off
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
