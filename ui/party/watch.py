"""Keeps a party's pages current. A move only sets a flag: one read at the next tick then serves all of them."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from nicegui import Event, background_tasks

from engine.party.party import Party, Phase
from engine.party.scene import Scene, Snapshot
from engine.runs.party import moves_topic
from engine.service.calendar import Calendar
from engine.service.channel import Channel
from engine.service.errors import NotFoundError, StoreError
from engine.service.hosting import party_topic
from engine.service.parties import Parties
from ui.server.threads import in_thread
from ui.shell.frame import PageFrame

TICK_SECONDS = 1 / 3
CHECK_SECONDS = 3  # without news: nobody announces that a host is still there, or that a store has failed
PRESENCE_SECONDS = 5
PHONES_AT_ONCE = 4
REST_SECONDS = 0.002


class Phone(NamedTuple):
    """A player's page. At most ticks it has nothing to do, and asking it costs far less than an event."""

    is_due: Callable[[], bool]
    ticked: Event[[]]


class WatchedParty:
    """A party that has a page open on this instance."""

    def __init__(self, parties: Parties, calendar: Calendar, snapshot: Snapshot, sending: asyncio.Lock) -> None:
        """`sending` is shared by all parties, which take turns to update their phones."""
        self.now = calendar.now()
        self.scene: Scene = snapshot.scene(self.now)
        """It is replaced only when it differs, so a page can tell a change by `is`."""
        self.is_stale = False
        """The store cannot be read, so the scene is the last snapshot moved on by the clock."""
        self.ticked = Event[[]]()
        """For big screens. A phone calls `follow`."""
        self.viewers: list[PageFrame] = []
        self._parties = parties
        self._calendar = calendar
        self._snapshot = snapshot
        self._sending = sending
        self._phones: list[Phone] = []
        self._one_read_at_a_time = asyncio.Lock()
        self._check_due = 0.0
        self._has_moves = False

    def hear_change(self, _stamp: str) -> None:
        self._check_due = 0

    def hear_move(self, _stamp: str) -> None:
        self._has_moves = True

    def follow(self, frame: PageFrame, is_due: Callable[[], bool], on_tick: Callable[[], None]) -> None:
        phone = Phone(is_due, Event[[]]())
        phone.ticked.subscribe(on_tick)
        self._phones.append(phone)
        frame.client.on_delete(lambda: self._phones.remove(phone))

    async def catch_up_with(self, party: Party) -> None:
        """A new page must not open on something older than its visitor has just done."""
        async with self._one_read_at_a_time:
            if self._snapshot.party.version < party.version or self._snapshot.party.opened != party.opened:
                self._snapshot = await in_thread(self._parties.read, party.code, self._snapshot)
        self._look()

    async def keep_ticking(self) -> None:
        while self.viewers:
            await asyncio.sleep(self._until_next_tick())
            try:
                async with self._one_read_at_a_time:
                    await self._read()
            except NotFoundError:  # it was pruned, or its last player deleted their data
                self._snapshot = self._snapshot._replace(party=self._snapshot.party.changed(ended=True))
            except StoreError:
                self.is_stale, self._check_due = True, time.monotonic() + 1
            self._look()
            self.ticked.emit()
            await self._tick_phones()

    async def _tick_phones(self) -> None:
        """A few go at a time, so that no drop waits behind them all."""
        async with self._sending:
            for number, phone in enumerate([phone for phone in self._phones if phone.is_due()], 1):
                phone.ticked.emit()
                if number % PHONES_AT_ONCE == 0:
                    await asyncio.sleep(REST_SECONDS)

    def _until_next_tick(self) -> float:
        """In step with the round's own seconds, so that the clock on the pages runs evenly."""
        if self.scene.party.round is None:
            return TICK_SECONDS
        late = (self._calendar.now() - self.scene.party.round.opens) % TICK_SECONDS
        return max(TICK_SECONDS - late, TICK_SECONDS / 4) + 0.002

    async def _read(self) -> None:
        party = self._snapshot.party
        if self._host_needs_noting(party):
            with suppress(StoreError):  # a store that is full can still be read
                await in_thread(self._parties.hosting.note_presence, party)
            self._check_due = 0
        if time.monotonic() >= self._check_due:
            self._check_due, self._has_moves = time.monotonic() + CHECK_SECONDS, False
            self._snapshot = await in_thread(self._parties.read, party.code, self._snapshot)
            self.is_stale = False
        elif self._has_moves:
            self._has_moves = False
            self._snapshot = await in_thread(self._parties.read_moves, self._snapshot)

    def _host_needs_noting(self, party: Party) -> bool:
        if self.is_stale or self.scene.phase is Phase.CLOSED or not (host := party.host_seat):
            return False
        return self._calendar.now() - party.host_seen >= PRESENCE_SECONDS and any(
            viewer.player == host.player and viewer.client.has_socket_connection for viewer in self.viewers
        )

    def _look(self) -> None:
        self.now = self._calendar.now()
        scene = self._snapshot.scene(self.now)
        if scene != self.scene:
            self.scene = scene


class PartyWatch:
    """One for the server. It watches a party for as long as that has a page."""

    def __init__(self, parties: Parties, channel: Channel, calendar: Calendar) -> None:
        self._parties = parties
        self._channel = channel
        self._calendar = calendar
        self._watched: dict[str, WatchedParty] = {}
        self._sending = asyncio.Lock()

    async def join(self, frame: PageFrame, party: Party) -> WatchedParty:
        code = party.code
        if code not in self._watched:
            snapshot = await in_thread(self._parties.read, code)
            if code not in self._watched:  # or another page has begun it meanwhile
                self._watched[code] = WatchedParty(self._parties, self._calendar, snapshot, self._sending)
                background_tasks.create(self._watch(code), name=f'watch party {code}')
        watched = self._watched[code]
        if not frame.client.is_deleted:
            watched.viewers.append(frame)
            frame.client.on_delete(lambda: watched.viewers.remove(frame))
        await watched.catch_up_with(party)
        return watched

    async def _watch(self, code: str) -> None:
        watched = self._watched[code]
        listening = (
            self._channel.listen(party_topic(code), watched.hear_change),
            self._channel.listen(moves_topic(code), watched.hear_move),
        )
        try:
            await watched.keep_ticking()
        finally:
            del self._watched[code]
            for stop in listening:
                stop()
