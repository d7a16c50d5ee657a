"""Opening replays and reviewing them, for all visitors: the work is done once, in turns, and in the worker."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

from engine.coach import TrayReview, plan
from engine.coach.review import review_stretch
from engine.errors import RefusedError, refuse_if
from engine.refusals import Refusal
from engine.review.service import Replay, Replays, walk
from engine.review.summary import Commentary, Verdict, summarise, verdict_on
from ui.server.runtime.queue import BusyError
from ui.server.runtime.threads import in_thread, long_calls
from ui.server.runtime.workers import Workers

SHORT_WALK = 150  # moves: a few milliseconds, which is less than a trip to the worker
LONG_WALK = 3000  # moves a job
STRETCH = 60  # moves reviewed in a job, at most
STRETCH_SECONDS = 0.05  # a job stops sooner where searches are slow, so that somebody's hint is never long behind it
WAIT_SECONDS = 14
REST_SECONDS = 0.02  # between requests that waited, so that moves are served between their pages

Arguments = TypeVarTuple('Arguments')
Answer = TypeVar('Answer')


@asynccontextmanager
async def _in_time() -> AsyncIterator[None]:
    """One deadline for the waits and the work together, so that a page can still say why it has no review."""
    try:
        async with asyncio.timeout(WAIT_SECONDS):
            yield
    except TimeoutError:
        raise RefusedError(Refusal.REVIEW_NOT_READY) from None


@asynccontextmanager
async def _holding(lock: asyncio.Lock) -> AsyncIterator[None]:
    """The order of those who wait does not matter, since whoever holds the lock does the work for them all."""
    must_wait = lock.locked()
    async with _in_time(), lock:
        if must_wait:
            await asyncio.sleep(REST_SECONDS)
        yield


class ReviewProgress:
    """What has been worked out about one replay. Whoever asks next carries on from there."""

    def __init__(self) -> None:
        self.walking = asyncio.Lock()
        self.reviewing = asyncio.Lock()
        self.trays: list[TrayReview] = []
        self.reviewed = 0
        self.verdict: Verdict | None = None
        self.summary: Commentary | None = None


class Reviewer:
    """The one way that pages reach a replay. However many ask at once, they hold one of the store's threads."""

    def __init__(self, replays: Replays, workers: Workers) -> None:
        self._replays = replays
        self._workers = workers
        self._progress: WeakKeyDictionary[Replay, ReviewProgress] = WeakKeyDictionary()

    async def call_store(self, viewer: str, call: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        """Call a service that may read or write all the moves of a run."""
        try:
            async with long_calls.place(viewer, heavy=True, rest=REST_SECONDS):
                return await in_thread(call, *arguments)
        except BusyError:
            raise RefusedError(Refusal.TOO_MANY_REVIEWS) from None

    async def read(self, viewer: str, run_id: str) -> Replay:
        """A replay, for its moves alone."""
        return await self.call_store(viewer, self._replays.open, viewer, run_id)

    async def open(self, viewer: str, run_id: str) -> Replay:
        """A replay in which any position is quick to find."""
        replay = await self.call_store(viewer, self._replays.review, viewer, run_id)
        async with _holding(self._progress_of(replay).walking):
            while len(replay.moves) - (start := replay.walked) > SHORT_WALK:
                moves = replay.moves[start : start + LONG_WALK]
                replay.keep(await self._workers.run(viewer, walk, replay.position(start), moves))
        return replay

    async def verdict(self, viewer: str, replay: Replay) -> Verdict:
        refuse_if(replay.run.coach_refusal)
        progress = self._progress_of(replay)
        async with _holding(progress.reviewing):
            if progress.verdict is None:
                last_tray = replay.position(replay.tray_start(len(replay.moves)))
                progress.verdict = verdict_on(
                    last_tray, await self._workers.run(viewer, plan, last_tray), replay.run.game
                )
        return progress.verdict

    async def advance(self, viewer: str, replay: Replay) -> Commentary | float:
        """Review one more stretch. Returns the summary if that was the last, and otherwise the share done."""
        refuse_if(replay.run.coach_refusal)
        progress = self._progress_of(replay)
        async with _holding(progress.reviewing):
            if progress.summary is None and progress.reviewed < len(replay.moves):
                start, end = progress.reviewed, progress.reviewed + STRETCH
                end = replay.tray_start(end) if end < len(replay.moves) else len(replay.moves)
                trays = await self._workers.run(
                    viewer, review_stretch, replay.position(start), replay.moves[start:end], STRETCH_SECONDS
                )
                progress.trays += trays
                progress.reviewed += sum(len(tray.played) for tray in trays)
            if progress.summary is None and progress.reviewed == len(replay.moves):
                progress.summary, progress.trays = summarise(progress.trays, replay.position, replay.run.began), []
        return progress.summary or progress.reviewed / len(replay.moves)

    async def summary(self, viewer: str, replay: Replay) -> Commentary:
        """The whole review, for a page that cannot be built without it."""
        async with _in_time():
            while not isinstance(summary := await self.advance(viewer, replay), Commentary):
                pass
        return summary

    def _progress_of(self, replay: Replay) -> ReviewProgress:
        return self._progress.setdefault(replay, ReviewProgress())
