"""Finished runs: who may see one and whose it is, stepping through it, trying again, and a player's accuracy."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from engine.blocks import Game, Move, Record
from engine.calendar import Calendar
from engine.challenges.mode import ChallengeMode
from engine.daily.service import Daily
from engine.errors import ConflictError, NotFoundError, RefusedError, refuse_if
from engine.refusals import Refusal
from engine.review.mode import RetryMode
from engine.review.store import BylineStore, ReviewStore
from engine.review.store import Reviewed as Reviewed
from engine.runs.modes import FreeMode
from engine.runs.run import Run, is_run_id, new_run_id
from engine.runs.store import RunStore
from engine.store.database import Database

TRAY = 3
STRIDE = 30  # moves between kept positions
REMEMBERED = 12


class Replay:
    """A finished run. A position's number is the count of moves played, here and on every page."""

    def __init__(self, run: Run, moves: tuple[Move, ...]) -> None:
        self.run = run
        self.moves = moves
        self._kept = {0: run.first_position}
        self._first_tray = sum(piece is not None for piece in self._kept[0].tray)

    @property
    def record(self) -> Record:
        return Record.of(self._kept[0], self.moves)

    @cached_property
    def record_json(self) -> str:
        return self.record.model_dump_json() + '\n'

    @property
    def walked(self) -> int:
        """The last position that is kept. Any up to it is quick to find, and one far beyond it is not."""
        return (len(self._kept) - 1) * STRIDE

    def keep(self, positions: Sequence[Game]) -> None:
        """Take the positions that `walk` found."""
        self._kept.update((game.played, game) for game in positions)

    def position(self, number: int) -> Game:
        """The position after this many moves."""
        game = self._kept[min(number // STRIDE * STRIDE, self.walked)]
        for move in self.moves[game.played : number]:
            game = game.play(move)
            if game.played % STRIDE == 0:
                self._kept[game.played] = game
        return game

    def tray_start(self, number: int) -> int:
        """The position at which the tray of this one was dealt. A set start may have fewer than three pieces."""
        if number < self._first_tray or self.run.game.finite:
            return 0
        return number - (number - self._first_tray) % TRAY

    @cached_property
    def last_tray(self) -> Game:
        """The position at which the last tray was dealt."""
        return self.position(self.tray_start(len(self.moves)))

    @property
    def was_avoidable(self) -> bool:
        """Whether the run was lost on a tray whose pieces could all have been placed, in some order."""
        return self.run.lost and self._last_tray_fits

    @cached_property
    def _last_tray_fits(self) -> bool:
        game = self.last_tray
        return game.geometry.fits_all(game.board, [piece.shape for piece in game.tray if piece])

    def retry_point(self, number: int) -> int:
        """Where to try again from: this position, or if it is the end, the last tray that could be placed."""
        if number < len(self.moves) or not self.run.game.over:
            return number
        start = self.last_tray.played
        return self.tray_start(start - 1) if start and not self._last_tray_fits else start

    def new_retry(self, player: str, number: int) -> Run:
        """An unranked run that takes over the first `number` moves. It is not stored yet."""
        refuse_if(self.run.coach_refusal)
        if not 0 <= number <= len(self.moves):
            raise RefusedError(Refusal.NO_SUCH_MOVE, move=number, limit=len(self.moves))
        number = self.retry_point(number)
        return RetryMode.new_run(player, self.run, self.moves[:number], self.position(number))


def walk(game: Game, moves: Sequence[Move]) -> list[Game]:
    """The positions that a replay keeps, along these moves. A long run is walked in the worker."""
    kept = []
    for move in moves:
        game = game.play(move)
        if game.played % STRIDE == 0:
            kept.append(game)
    return kept


class Replays:
    """Opens finished runs to those who may see them, and remembers the last few, since they never change."""

    def __init__(self, runs: RunStore, daily: Daily, calendar: Calendar) -> None:
        self._runs = runs
        self._daily = daily
        self._calendar = calendar
        self._recent: dict[str, Replay] = {}
        self._lock = threading.Lock()

    def open(self, viewer: str, run_id: str) -> Replay:
        """Every read of a finished run's moves comes here, so that none gives a daily away."""
        run = self._runs.get(run_id) if is_run_id(run_id) else None
        if run is None:
            raise NotFoundError(Refusal.NO_SUCH_REVIEW)
        refuse_if(self._daily.review_refusal(viewer, run))
        replay = self._recent.get(run.id)
        if replay is None or replay.run != run:  # linking a device gives a run another player
            replay = Replay(run, self._runs.moves(run.id))
        self._remember(replay)
        return replay

    def review(self, viewer: str, run_id: str) -> Replay:
        """A replay for a page or the coach. Those need a board of its rule set's size, and a record does not."""
        replay = self.open(viewer, run_id)
        refuse_if(replay.run.size_refusal)
        return replay

    def retry(self, player: str, run_id: str, number: int) -> Run:
        """The player's latest retry of a run from this position, or a new one."""
        fresh = self.open(player, run_id).new_retry(player, number)
        return self._runs.latest(player, fresh.series) or fresh

    def add(self, record: Record) -> str:
        """Store a game that was played elsewhere, as a finished run of a player who has no browser. Returns its id."""
        start, moves = record.opening(), [Move(*move) for move in record.moves]
        run = FreeMode(start.rules, start.seed).new_run(f'record-{new_run_id()}')
        run = run.model_copy(update={'game': start, 'start': None if start == run.game else start})
        for move in moves:
            run = run.after(run.game.turn(move))
        self._runs.add_played(run.model_copy(update={'ended': True}), moves, self._calendar.now())
        return run.id

    def _remember(self, replay: Replay) -> None:
        with self._lock:
            self._recent.pop(replay.run.id, None)
            self._recent[replay.run.id] = replay
            if len(self._recent) > REMEMBERED:
                del self._recent[next(iter(self._recent))]


class Reviews:
    """Remembers the accuracy of a player's own runs."""

    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._store = ReviewStore(database)
        self._calendar = calendar

    def note(self, viewer: str, run: Run, accuracy: float | None) -> None:
        """Store the accuracy of a review that was opened, if the run is the viewer's own."""
        if viewer == run.player and accuracy is not None:
            with suppress(ConflictError):  # the run was deleted meanwhile
                self._store.add(viewer, run.id, accuracy, self._calendar.now())

    def accuracies(self, player: str, limit: int = 100) -> list[Reviewed]:
        """Of the runs that the player reviewed last, oldest first."""
        return self._store.latest(player, limit)


class Bylines:
    """A review's link can reach anybody, so it names a player only to those who see that name beside the game."""

    def __init__(self, database: Database) -> None:
        self._store = BylineStore(database)

    def of(self, viewer: str, run: Run) -> str:
        """Empty for the viewer's own run, and if there is no name that they may see."""
        store = self._store
        if run.player == viewer:
            return ''
        if run.day:
            return store.of_fellow_member(viewer, run.player) or store.of_entry(run.player, run.day, run.id)
        if isinstance(run.mode, ChallengeMode) and (name := store.of_answerer(viewer, run.id)):
            return name
        return store.of_challenger(viewer, run.id)
