"""Finished runs: who may see one, stepping through it, and trying again from part way."""

import re
from functools import partial

from engine.blocks import Game, Move, Record
from engine.runs import RETRY, Run
from engine.service.calendar import Calendar
from engine.service.daily import Daily
from engine.service.errors import NotFoundError, RefusedError, refuse_if
from engine.store.runs import RunStore

STRIDE = 30  # moves between kept positions; a whole number of trays


class Replay:
    """A finished run. Any position in it is at most `STRIDE` moves from one that is kept."""

    def __init__(self, run: Run, moves: tuple[Move, ...]) -> None:
        self.run = run
        self.moves = moves
        self._kept = [run.first_position]

    @property
    def record(self) -> Record:
        return Record.of(self._kept[0], self.moves)

    def position(self, number: int) -> Game:
        """The position after this many moves."""
        game = self._kept[min(number // STRIDE, len(self._kept) - 1)]
        for move in self.moves[game.played : number]:
            game = game.play(move)
            if game.played == len(self._kept) * STRIDE:
                self._kept.append(game)
        return game


class Replays:
    """Opens finished runs to those who may see them."""

    def __init__(self, runs: RunStore, daily: Daily, calendar: Calendar) -> None:
        self._runs = runs
        self._daily = daily
        self._calendar = calendar

    def open(self, viewer: str, run_id: str) -> Replay:
        """The one way to another run's moves, so the daily's pieces are guarded here alone."""
        run = self._runs.get(run_id) if re.fullmatch('[0-9a-f]{16}', run_id) else None
        if run is None:
            raise NotFoundError('There is no such replay. Check the link; old runs may also have been cleared away.')
        refuse_if(run.mode.review_refusal(run, self._calendar.now(), partial(self._daily.has_finished, viewer)))
        return Replay(run, self._runs.moves(run.id))

    def retry(self, player: str, run_id: str, number: int) -> Run:
        """An unranked run that takes over another's first `number` moves, or the player's latest such run."""
        replay = self.open(player, run_id)
        if not 0 <= number <= len(replay.moves):
            raise RefusedError(f'This run has {len(replay.moves):,} moves, so there is no move {number:,}.')
        fresh = RETRY.new_run(player, replay.run, replay.moves[:number], replay.position(number))
        if fresh.game.over:
            raise RefusedError('No piece fits in that position. Step back, and try again from there.')
        return self._runs.latest(player, fresh.series) or fresh
