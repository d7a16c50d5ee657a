"""A limit on wrong party codes, so that nobody finds a party by trying them all."""

import threading
from collections import Counter

from engine.service.calendar import Calendar
from engine.service.errors import RefusedError

FOR_A_PLAYER = 10
FOR_AN_ADDRESS = 300  # a whole room of phones may share one, and all of them may mishear the code
MAX_COUNTED = 50_000


class Guesses:
    """Counts this minute's wrong codes, on this instance. A script can drop its cookie, so addresses count too."""

    def __init__(self, calendar: Calendar) -> None:
        self._calendar = calendar
        self._minute = 0
        self._wrong = Counter[tuple[str, str]]()
        self._lock = threading.Lock()

    def judge(self, player: str, address: str, *, is_right: bool) -> None:
        """Raise `RefusedError` past the limit, for a right code too: otherwise the limit would hide nothing."""
        limits = {('player', player): FOR_A_PLAYER, ('address', address): FOR_AN_ADDRESS}
        minute = int(self._calendar.now() // 60)
        with self._lock:
            if minute != self._minute or len(self._wrong) > MAX_COUNTED:
                self._minute = minute
                self._wrong.clear()
            for guesser, limit in limits.items():
                if self._wrong[guesser] >= limit:
                    source = 'this browser' if guesser[0] == 'player' else 'this network'
                    raise RefusedError(f'{limit} wrong codes have come from {source}. Try again in a minute.')
            if not is_right:
                self._wrong.update(limits.keys())
