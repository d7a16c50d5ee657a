"""Rate limiting, such as of wrong codes and of a connection's messages."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from pyrate_limiter import Rate, TokenBucket

MAX_KEYS = 20_000  # about 6 MB


class Limiter:
    """A token bucket for each key, in this instance's memory. Past `MAX_KEYS`, the longest unused is forgotten.

    The arithmetic is the library's. Its own `Limiter` is not used, since that keeps a bucket for every key for good.
    """

    def __init__(self, now: Callable[[], float], *, burst: int, per_minute: int) -> None:
        self._now = now
        self._bucket = TokenBucket()
        self._rates = [Rate(per_minute, 60_000, burst)]
        self._spent: OrderedDict[Hashable, tuple[int, tuple[float, ...]]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, key: Hashable) -> bool:
        """Use one of the key's tries. False, and nothing is used, if it has none left."""
        with self._lock:
            now, state = self._read(key)
            state, decision = self._bucket.step(self._rates, state, now, 1)
            if decision.allowed:
                self._spent[key] = now, state
                self._spent.move_to_end(key)
                if len(self._spent) > MAX_KEYS:
                    self._spent.popitem(last=False)
            return decision.allowed

    def left(self, key: Hashable) -> int:
        """How many tries the key has now."""
        with self._lock:
            now, state = self._read(key)
            return self._rates[0].burst - self._bucket.consumed(self._rates, state, now)

    def _read(self, key: Hashable) -> tuple[int, tuple[float, ...]]:
        now, spent = int(self._now() * 1000), self._spent.get(key)
        # A clock that is set back an hour must not refuse the key for an hour.
        return now, spent[1] if spent and spent[0] <= now else self._bucket.initial(self._rates)
