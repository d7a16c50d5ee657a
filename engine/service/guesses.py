"""A limit on wrong party codes, so that nobody finds a party by trying them all. docs/party.md has the odds."""

import threading
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from engine.refusals import Refusal
from engine.service.calendar import Calendar
from engine.service.errors import RefusedError
from engine.service.limiter import Limiter

PER_BROWSER = 10
PER_BROWSER_PER_MINUTE = 2
PER_GROUP = 100  # a whole room of phones may share an address, and all of them may mishear the code
PER_GROUP_PER_MINUTE = 20


class Guesser(NamedTuple):
    """Whoever has given a code."""

    player: str
    address: str
    has_cookie: bool = True


class NetworkLimitError(RefusedError):
    """Others at this address have used up the tries."""


class Guesses:
    """Counts wrong codes by browser, and by address too, since a script can drop its cookie.

    An address has three groups with separate counts: visitors with no cookie, browsers that have lately given a
    wrong code, and the rest. So a guesser uses up the tries of the first two, and the class beside them keeps its own.
    """

    def __init__(self, calendar: Calendar) -> None:
        self._browsers = Limiter(calendar.now, burst=PER_BROWSER, per_minute=PER_BROWSER_PER_MINUTE)
        self._groups = Limiter(calendar.now, burst=PER_GROUP, per_minute=PER_GROUP_PER_MINUTE)
        self._lock = threading.Lock()

    def judge(self, guesser: Guesser, *, is_right: bool) -> None:
        """Raise `RefusedError` past a limit, for a right code too: otherwise the limit would hide nothing."""
        with self._lock:
            left = self._browsers.left(guesser.player)
            if not left:
                raise RefusedError(Refusal.TOO_MANY_GUESSES_FROM_BROWSER, limit=PER_BROWSER)
            kind = 'no cookie' if not guesser.has_cookie else 'was wrong' if left < PER_BROWSER else 'the rest'
            group = (_network(guesser.address), kind)
            if not self._groups.left(group):
                raise NetworkLimitError(Refusal.TOO_MANY_GUESSES_FROM_NETWORK)
            if not is_right:
                self._browsers.spend(guesser.player)
                self._groups.spend(group)


def _network(address: str) -> str:
    """An IPv6 subscriber has a whole /64, so that counts as one address.

    >>> _network('2001:db8::1'), _network('::ffff:192.0.2.1'), _network('192.0.2.1')
    ('2001:db8::/64', '192.0.2.1', '192.0.2.1')
    """
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
