"""One game on one page: its committed state, and the one way to change it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from nicegui import Event

from engine.channel import player_topic
from engine.errors import RefusedError, StaleError, StoreError
from engine.services import Services
from ui.server.runtime.following import Follower
from ui.server.runtime.threads import in_thread, store_is_failing
from ui.shell.frame import PageFrame
from ui.shell.state import State


class Stamped(Protocol):
    """A frozen model that a service commits."""

    @property
    def stamp(self) -> str:
        """Identifies this state in announcements, so that a page need not read its own change back. Never empty."""


Saved = TypeVar('Saved', bound=Stamped)


class Session(Generic[Saved]):
    """Makes a page's changes one at a time, and keeps it in step with the store."""

    def __init__(self, frame: PageFrame, services: Services, start: Saved, reload: Callable[[Saved], Saved]) -> None:
        """`reload` reads the true state from the store. It runs in a thread."""
        self.state = State(start)
        """As committed. It is what the game's elements are bound to."""
        self.followed: Event[[]] = Event()
        """The player has changed something in another tab or on another device."""
        self._frame = frame
        self._services = services
        self._reload = reload
        self._store_is_lost = False
        self._follower = Follower(
            services.channel, [player_topic(frame.player)], self._follow, page=frame.client, stamp=self._stamp
        )

    @property
    def saved(self) -> Saved:
        return self.state.value

    def show(self, saved: Saved) -> None:
        """Put a committed state on the page. Only the elements that differ are sent."""
        self.state.value = saved

    async def change(self, action: Callable[[], Awaitable[object]]) -> None:
        """Do something that may write to the store, after any change that came before. Call it within an action."""
        async with self._follower.paused():
            try:
                await action()
            except StaleError:
                await self.catch_up()
                raise
            except StoreError:
                self._store_is_lost = True
                self._follower.read_soon()  # a commit may have gone through though its answer was lost
                raise

    async def catch_up(self) -> None:
        """Show the store's state. Call it inside a change."""
        saved = await in_thread(self._reload, self.saved)
        # If the player was linked away or deleted, the page is about to reload.
        if not await in_thread(self._services.players.notice_retired, self._frame.player):
            self.show(saved)

    def _stamp(self) -> str:
        return self.saved.stamp

    async def _follow(self) -> None:
        if self._store_is_lost:
            if store_is_failing():  # the probe alone can succeed while other rows are locked
                raise StoreError('still failing')
            await in_thread(self._services.check_writable)
        with suppress(RefusedError):  # the next drop here is checked against the store anyway
            await self.catch_up()
            self.followed.emit()
        if self._store_is_lost:
            self._store_is_lost = False
            self._frame.say(self._frame.t('Saving works again. You can keep playing.'))
