"""Keeps a party's pages current. One snapshot serves all of them, and one clock moves them on."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

from nicegui import Event, background_tasks

from engine.errors import NotFoundError, StoreError
from engine.party.hosting import party_topic
from engine.party.lives import Lives
from engine.party.mode import moves_topic
from engine.party.rules import Party, Phase
from engine.party.scene import Scene, Snapshot
from engine.services import Services
from ui.server.runtime.following import Follower, Shared
from ui.server.runtime.threads import in_thread
from ui.shell.frame import PageFrame

TICK_SECONDS = 1 / 3
PRESENCE_SECONDS = 5
CHECK_SECONDS = PRESENCE_SECONDS + 0.5
"""The most between two reads, since presence and a failed store are never announced. Noting presence also reads."""
PHONES_AT_ONCE = 4
REST_SECONDS = 0.002

Step = Callable[[], None]


class Phone(NamedTuple):
    """A player's page. At most ticks it has nothing to do, and asking it costs far less than an event."""

    next_step: Callable[[], Step | None]
    take_step: Event[Step]


class WatchedParty:
    """A party that has a page open on this instance."""

    def __init__(self, services: Services, snapshot: Snapshot, sending: asyncio.Lock) -> None:
        """`sending` is shared by all parties, which take turns to update their phones."""
        self.now = services.calendar.now()
        self.scene: Scene = snapshot.scene(self.now)
        """It is replaced only when it differs, so a page can tell a change by `is`."""
        self.is_stale = False
        """The store cannot be read, so the scene is the last snapshot moved on by the clock."""
        self.ticked = Event[[]]()
        """For big screens. A phone calls `follow`."""
        self.viewers: list[PageFrame] = []
        self._parties = services.parties
        self._calendar = services.calendar
        self.snapshot = snapshot
        self._sending = sending
        self._phones: list[Phone] = []
        self._updated_at = 0.0
        self._has_new_moves = False
        self._moved: dict[str, Lives] = {}
        """By player, what pages have passed on since the latest read began."""
        self._awaited: dict[str, float] = {}
        """The stamps of moves on this instance that no page has passed on yet, and when each was announced."""
        channel, code = services.channel, snapshot.party.code
        self._changes = Follower(channel, [party_topic(code)], self._read_all, gap=TICK_SECONDS, check=CHECK_SECONDS)
        self._moves = Follower(channel, [], self._read_moves, gap=TICK_SECONDS)
        self._stop_hearing = channel.listen(moves_topic(code), self._hear_move)
        self._changes.read_soon()  # for what has happened since the snapshot
        self._ticking = background_tasks.create(self._keep_ticking(), name=f'clock of party {code}')

    def stop(self) -> None:
        self._changes.stop()
        self._stop_hearing()
        self._moves.stop()
        self._ticking.cancel()

    def follow(self, frame: PageFrame, next_step: Callable[[], Step | None]) -> None:
        """At each tick the page is asked what it has to do, and that is run in the page's own context."""
        phone = Phone(next_step, Event[Step]())
        phone.take_step.subscribe(lambda step: step())
        self._phones.append(phone)
        frame.client.on_delete(lambda: self._phones.remove(phone))

    def pass_on(self, lives: Lives) -> None:
        """A page has committed a move. The next tick shows it, and the store need not be read for it."""
        before, self.snapshot = self.snapshot, self.snapshot.with_move(lives)
        if self.snapshot is not before:
            self._moved[lives.player], self._has_new_moves = lives, True
            self._awaited.pop(lives.stamp, None)

    async def catch_up_with(self, party: Party) -> None:
        """A new page must not open on something older than its visitor has just done, or just read."""
        async with self._changes.paused():
            known = self.snapshot.party
            # Hiding a name, or deleting a player, changes the seats and leaves the version alone.
            has_other_seats = known.version == party.version and known.seats != party.seats
            if known.version < party.version or known.opened != party.opened or has_other_seats:
                await self._read(partial(self._parties.read, party.code))
        self._update_scene()

    async def _keep_ticking(self) -> None:
        while True:
            await asyncio.sleep(self._until_next_tick())
            if self._seats_to_note():
                self._changes.read_soon()
            self._read_missed_moves()
            if self._has_new_moves or self._scene_is_due():
                self._update_scene()
            await self._tick_phones()

    async def _tick_phones(self) -> None:
        """Update a few phones at a time, so that a player's move never waits for all of them."""
        async with self._sending:
            steps = [(phone, step) for phone in self._phones if (step := phone.next_step())]
            for number, (phone, step) in enumerate(steps, 1):
                phone.take_step.emit(step)
                if number % PHONES_AT_ONCE == 0:
                    await asyncio.sleep(REST_SECONDS)

    def _scene_is_due(self) -> bool:
        """Reading moves also updates the scene. If that has just happened, a tick does so only for a new second."""
        opens = self.scene.party.round.opens if self.scene.party.round else 0
        is_new_second = (self._calendar.now() - opens) // 1 != (self.now - opens) // 1
        return is_new_second or time.monotonic() - self._updated_at > TICK_SECONDS * 0.9

    def _until_next_tick(self) -> float:
        """In step with the round's own seconds, so that the clock on the pages runs evenly."""
        if self.scene.party.round is None:
            return TICK_SECONDS
        late = (self._calendar.now() - self.scene.party.round.opens) % TICK_SECONDS
        return max(TICK_SECONDS - late, TICK_SECONDS / 4) + 0.002

    async def _read_all(self) -> None:
        party = self.snapshot.party
        if present := self._seats_to_note():
            with suppress(StoreError):  # a store that is full can still be read
                await in_thread(self._parties.hosting.note_presence, party, present)
        try:
            await self._read(partial(self._parties.read, party.code))
        except NotFoundError:  # it was pruned, or its last player deleted their data
            self.snapshot = self.snapshot._replace(party=party.changed(ended=True))
        except StoreError:
            self.is_stale = True
            raise
        self.is_stale = False
        self._update_scene()

    async def _read_moves(self) -> None:
        async with self._changes.paused():
            await self._read(self._parties.read_moves)
        self._update_scene()

    async def _read(self, read: Callable[[Snapshot], Snapshot]) -> None:
        """A move that is passed on during the read may be newer than what it finds."""
        self._moved.clear()
        found = await in_thread(read, self.snapshot)
        self.snapshot = reduce(Snapshot.with_move, self._moved.values(), found)

    def _hear_move(self, stamp: str) -> None:
        """Runs on any thread. Only news from another instance has no stamp."""
        if stamp:
            self._awaited[stamp] = time.monotonic()
        else:
            self._moves.read_soon()

    def _read_missed_moves(self) -> None:
        """Nothing passes on a move whose page has closed meanwhile."""
        overdue = time.monotonic() - TICK_SECONDS
        for stamp, announced in self._awaited.copy().items():
            if announced < overdue:
                del self._awaited[stamp]
                self._moves.read_soon()

    def _seats_to_note(self) -> list[int]:
        """The seats to record as present: all with a page open here, once any is due, so that one write covers them."""
        if self.is_stale or self.scene.phase is Phase.CLOSED:
            return []
        party, due = self.snapshot.party, self._calendar.now() - PRESENCE_SECONDS
        here = {viewer.player for viewer in self.viewers if viewer.client.has_socket_connection}
        present = [seat for seat in party.seats if seat.player in here]
        is_due = any(max(seat.joined, party.seen.get(seat.number, 0)) <= due for seat in present)
        is_host_due = party.host_seat in present and party.host_seen <= due
        return [seat.number for seat in present] if is_due or is_host_due else []

    def _update_scene(self) -> None:
        self.now, self._updated_at = self._calendar.now(), time.monotonic()
        scene, self._has_new_moves = self.snapshot.scene(self.now), False
        if scene != self.scene:
            self.scene = scene
        self.ticked.emit()


class PartyWatch:
    """One for the server. It watches a party for as long as that has a page."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._watched = Shared[str, WatchedParty]()
        self._sending = asyncio.Lock()

    async def join(self, frame: PageFrame, party: Party) -> WatchedParty:
        known = self._watched.get(party.code)
        snapshot = known.snapshot if known else await in_thread(self._services.parties.read, party.code)
        watched = self._watched.join(
            frame.client, party.code, partial(WatchedParty, self._services, snapshot, self._sending)
        )
        watched.viewers.append(frame)
        frame.client.on_delete(lambda: watched.viewers.remove(frame))
        await watched.catch_up_with(party)
        return watched
