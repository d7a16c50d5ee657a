"""One game on one page: its committed state, and the one way to change it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from nicegui import Event, background_tasks, binding

from engine.service.channel import player_topic
from engine.service.errors import RefusedError, StaleError, StoreError
from engine.service.services import Services
from ui.language.refusals import refusal_words
from ui.server.threads import in_thread, store_is_failing
from ui.shell.frame import PageFrame

RETRY_SECONDS = 1.5

log = logging.getLogger(__name__)


class Stamped(Protocol):
    """A frozen model that a service commits."""

    @property
    def stamp(self) -> str:
        """What the service announces with it, so that a page need not read its own change back. Never empty."""


Saved = TypeVar('Saved', bound=Stamped)


@binding.bindable_dataclass
class State(Generic[Saved]):
    """What a game's elements are bound to. Assigning to it pushes the value to them at once; nothing is polled."""

    saved: Saved
    """As committed. It is replaced whole, never changed."""


class Session(Generic[Saved]):
    """Makes a page's changes one at a time, and keeps it in step with the store."""

    def __init__(self, frame: PageFrame, services: Services, start: Saved, reload: Callable[[Saved], Saved]) -> None:
        """`reload` reads the true state from the store. It runs in a thread."""
        self.state = State(start)
        self.followed = Event[[]]()
        """The player has changed something in another tab or on another device."""
        self._frame = frame
        self._check_store = services.check_writable
        self._notice_retired = services.players.notice_retired
        self._reload = reload
        self._one_at_a_time = asyncio.Lock()  # first come, first served, so inputs keep their order
        self._heard: set[str] = set()
        self._following = False
        self._store_is_lost = False
        self._loop = asyncio.get_running_loop()
        frame.client.on_delete(services.channel.listen(player_topic(frame.player), self._hear))

    @property
    def saved(self) -> Saved:
        return self.state.saved

    def show(self, saved: Saved) -> None:
        """Put a committed state on the page. Only the elements that differ are sent."""
        if not self._frame.client.is_deleted:
            self.state.saved = saved

    async def change(self, action: Callable[[], Awaitable[object]]) -> None:
        """Do something that may write to the store. If it is refused or fails, the board stays and says why."""
        async with self._one_at_a_time:
            if self._frame.client.is_deleted:
                return
            try:
                await self._try(action)
            except RefusedError as error:
                self._frame.say(refusal_words(self._frame.t, error))
                self._frame.play('refuse')
            except StoreError as error:
                self._lose_store(error)
        self._follow_if_behind()

    async def catch_up(self) -> None:
        """Show the store's state. Call it inside a change."""
        saved = await in_thread(self._reload, self.saved)
        if not await in_thread(self._notice_retired, self._frame.player):  # or the page is about to load again
            self.show(saved)

    async def _try(self, action: Callable[[], Awaitable[object]]) -> None:
        try:
            with self._frame.client:  # not the pressed button's context: the action may delete that button
                await action()
        except StaleError:
            await self.catch_up()
            raise

    def _hear(self, stamp: str) -> None:
        """Runs on any thread. Most news is of the change under way, which looks at it when it ends."""
        self._heard.add(stamp)
        if not self._one_at_a_time.locked():
            self._loop.call_soon_threadsafe(self._follow_if_behind)

    def _follow_if_behind(self) -> None:
        self._heard.discard(self.saved.stamp)
        if self._heard and not self._following and not self._frame.client.is_deleted:
            self._following = True
            background_tasks.create(self._follow(), name='follow another tab', context=self._frame.client)

    async def _follow(self) -> None:
        async with self._one_at_a_time:
            self._heard.clear()
            self._following = False
            with suppress(StoreError, RefusedError):  # the next drop here is checked against the store anyway
                await self.catch_up()
                self.followed.emit()
        self._follow_if_behind()

    def _lose_store(self, error: StoreError) -> None:
        log.warning('The store failed: %s', error)
        self._frame.say('That could not be saved, so the board is as it was. Waiting for the store…', stays=True)
        if not self._store_is_lost:
            self._store_is_lost = True
            background_tasks.create(self._wait_for_store(), name='wait for the store', context=self._frame.client)

    async def _wait_for_store(self) -> None:
        while self._store_is_lost and not self._frame.client.is_deleted:
            await asyncio.sleep(RETRY_SECONDS)
            if store_is_failing():  # the probe alone can succeed while other rows are locked
                continue
            with suppress(StoreError):
                await in_thread(self._check_store)
                await self._follow()  # a commit may have gone through though its answer was lost
                self._store_is_lost = False
                self._frame.say('Saving works again. Carry on.')
