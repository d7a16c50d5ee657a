"""Opening replays and reviewing them, for all visitors: the work is done once, in turns, and in the worker."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

from engine.coach import TrayReview, plan, review_trays
from engine.review.summary import Commentary, Verdict, summarise, verdict_on
from engine.service.errors import RefusedError
from engine.service.replays import Replay, Replays, walk
from ui.server.threads import in_thread
from ui.server.workers import Workers

SHORT_WALK = 150  # moves: a few milliseconds, which is less than a trip to the worker
LONG_WALK = 3000  # moves a job
STRETCH = 60  # moves reviewed in a job: short enough that somebody's hint is never long behind it
WAIT_SECONDS = 14
REST_SECONDS = 0.02
BUSY = 'The coach is still going through this run. Reload in a moment.'

Arguments = TypeVarTuple('Arguments')
Answer = TypeVar('Answer')


@asynccontextmanager
async def queued(lock: asyncio.Lock) -> AsyncIterator[None]:
    """Hold a lock. Whoever had to wait rests first, or a whole queue would build its pages with no gap for a drop."""
    had_to_wait = lock.locked()
    async with lock:
        if had_to_wait:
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
        self._turn = asyncio.Lock()
        self._progress: WeakKeyDictionary[Replay, ReviewProgress] = WeakKeyDictionary()

    async def in_turn(self, call: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        """Call a service that may read or write all the moves of a run."""
        try:
            async with asyncio.timeout(WAIT_SECONDS), queued(self._turn):
                return await in_thread(call, *arguments)
        except TimeoutError:
            raise RefusedError('Too many replays are being opened. Reload in a moment.') from None

    async def read(self, viewer: str, run_id: str) -> Replay:
        """A replay, for its moves alone."""
        return await self.in_turn(self._replays.open, viewer, run_id)

    async def open(self, viewer: str, run_id: str) -> Replay:
        """A replay in which any position is quick to find."""
        replay = await self.read(viewer, run_id)
        try:
            async with asyncio.timeout(WAIT_SECONDS), queued(self._progress_of(replay).walking):
                while len(replay.moves) - (start := replay.walked) > SHORT_WALK:
                    moves = replay.moves[start : start + LONG_WALK]
                    replay.keep(await self._workers.run(viewer, walk, replay.position(start), moves))
        except TimeoutError:
            raise RefusedError(BUSY) from None
        return replay

    async def verdict(self, viewer: str, replay: Replay) -> Verdict:
        progress = self._progress_of(replay)
        async with progress.reviewing:
            if progress.verdict is None:
                last_tray = replay.position(replay.tray_start(len(replay.moves)))
                progress.verdict = verdict_on(
                    last_tray, await self._workers.run(viewer, plan, last_tray), replay.run.game
                )
        return progress.verdict

    async def advance(self, viewer: str, replay: Replay) -> Commentary | float:
        """Review one more stretch. Returns the summary if that was the last, and otherwise the share done."""
        progress = self._progress_of(replay)
        async with queued(progress.reviewing):
            if progress.summary is None and progress.reviewed < len(replay.moves):
                start, end = progress.reviewed, progress.reviewed + STRETCH
                end = replay.tray_start(end) if end < len(replay.moves) else len(replay.moves)
                progress.trays += await self._workers.run(
                    viewer, review_trays, replay.position(start), replay.moves[start:end]
                )
                progress.reviewed = end
            if progress.summary is None and progress.reviewed == len(replay.moves):
                progress.summary, progress.trays = summarise(progress.trays, replay.position, replay.run.began), []
        return progress.summary or progress.reviewed / len(replay.moves)

    async def summary(self, viewer: str, replay: Replay) -> Commentary:
        """The whole review, for a page that cannot be built without it."""
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                while not isinstance(summary := await self.advance(viewer, replay), Commentary):
                    pass
        except TimeoutError:
            raise RefusedError(BUSY) from None
        return summary

    def _progress_of(self, replay: Replay) -> ReviewProgress:
        return self._progress.setdefault(replay, ReviewProgress())
