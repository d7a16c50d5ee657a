"""The one way that a page hears of a change: a service announces a topic after its commit."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from engine.calendar import Calendar
from engine.errors import StoreError
from engine.store.news import NewsStore

GREETING, ANSWER = 'server:started', 'server:here'
GREETING_EXCHANGES = 20  # a new server sends its news for so long, since an answer may be on its way

Listener = Callable[[str], object]
"""Called, on any thread, with the stamp of the new state; or with '' if that is not known."""


def player_topic(player: str) -> str:
    return f'player:{player}'


def leaderboard_topic(day: date) -> str:
    return f'leaderboard:{day}'


class Channel:
    """An announcement says only that something changed. Listeners read the new state from the store.

    Most SQLite servers are alone, and nobody would read their news. So there a server greets the others as it starts,
    each answers, and one that has heard neither a greeting nor an answer sends nothing. It still hears commands.
    """

    def __init__(self, store: NewsStore, calendar: Calendar) -> None:
        self.batched = False
        """A server sets this and calls `exchange` regularly, so that a move costs no second write."""
        self._store = store
        self._calendar = calendar
        self._listeners: dict[str, list[Listener]] = {}
        self._unsent: set[str] = set()
        self._may_have_missed = False
        self._exchanges = 0
        self._has_company = not store.is_on_one_machine
        self._lock = threading.Lock()
        self._exchanging = threading.Lock()

    def listen(self, topic: str, listener: Listener) -> Callable[[], None]:
        """Returns the function that stops listening."""

        def stop() -> None:
            with self._lock:
                listeners = self._listeners.get(topic, [])
                if listener in listeners:
                    listeners.remove(listener)
                    if not listeners:
                        del self._listeners[topic]

        with self._lock:
            self._listeners.setdefault(topic, []).append(listener)
        return stop

    def announce(self, topic: str, stamp: str = '') -> None:
        """Tell this instance's listeners now, and the others' at the next exchange."""
        with self._lock:
            self._unsent.add(topic)
        self._tell(topic, stamp)
        if not self.batched:
            with suppress(StoreError), self._exchanging:  # the change itself is committed, so this is no failure
                self._send()

    def exchange(self) -> None:
        """Send this instance's news, and pass on the others'. Raises `StoreError`."""
        if not self._exchanging.acquire(blocking=False):
            return
        try:
            topics = self._store.receive() if self._listeners or self._store.is_on_one_machine else set()
            if self._store.is_on_one_machine:
                self._look_for_company(topics)
            self._send()
        except StoreError:
            self._may_have_missed = self._has_company = True  # a greeting may be among what is missed
            raise
        finally:
            self._exchanging.release()
        if self._may_have_missed:
            self._may_have_missed = False
            with self._lock:
                topics = set(self._listeners)
        for topic in topics:
            self._tell(topic, '')

    def _look_for_company(self, heard: set[str]) -> None:
        with self._lock:
            if not self._exchanges:  # what it has just heard may be from servers that have stopped
                self._unsent.add(GREETING)
            elif GREETING in heard or ANSWER in heard:
                self._has_company = True
                if GREETING in heard:
                    self._unsent.add(ANSWER)
            elif not self._has_company and self._exchanges >= GREETING_EXCHANGES:
                self._unsent.clear()
            self._exchanges += 1

    def _send(self) -> None:
        with self._lock:
            topics, self._unsent = self._unsent, set()
        if topics:
            try:
                self._store.send(topics, self._calendar.now())
            except StoreError:
                with self._lock:
                    self._unsent |= topics
                raise

    def _tell(self, topic: str, stamp: str) -> None:
        with self._lock:
            listeners = list(self._listeners.get(topic, ()))
        for listener in listeners:
            listener(stamp)
