"""A party's code and its invitation's key, and the limit on wrong codes that keeps anybody from trying them all."""

import re
import secrets
import threading
import unicodedata
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

from engine.calendar import Calendar
from engine.errors import NotFoundError, RefusedError
from engine.limiter import Limiter
from engine.party.rules import Party
from engine.players.names import MAX_TYPED
from engine.refusals import Refusal

UNLUCKY = re.compile('69|88|420|666|911')  # numbers with rude or alarming meanings
GROUPED_DIGITS = re.compile(r'\d(?:[\s.\-\u2010-\u2015\u2212\u30fc\uff0d]*\d)*')  # with spaces, stops or any dashes


PER_BROWSER = 10
PER_BROWSER_PER_MINUTE = 2
PER_GROUP = 100  # a whole room of phones may share an address, and all of them may mishear the code
PER_GROUP_PER_MINUTE = 20


def new_code() -> str:
    """Six digits: they spell nothing, can be read aloud in any language, and bring up a phone's number pad."""
    while UNLUCKY.search(code := str(100_000 + secrets.randbelow(900_000))):
        pass
    return code


def read_code(typed: str) -> str:
    """A code as people pass it on: in the digits of any script, in groups, in a sentence, or in a link.

    >>> read_code(' 482-915'), read_code('٤٨٢ ٩١٥'), read_code('Join me: http://10.0.0.2:8080/party/482915.')
    ('482915', '482915', '482915')
    """
    text = ''.join(str(unicodedata.decimal(one, one)) for one in typed[:MAX_TYPED] if unicodedata.category(one) != 'Cf')
    if in_links := re.findall(r'/(\d{6})(?!\d)', text):
        return str(in_links[-1])
    numbers = {re.sub(r'\D', '', number) for number in GROUPED_DIGITS.findall(text)}
    codes = [number for number in numbers if len(number) == 6]
    if len(codes) != 1:
        raise NotFoundError(Refusal.BAD_PARTY_CODE)
    return codes[0]


def invitation_key(party: Party) -> str:
    """For the party's QR code. It is too long to guess, so whoever has it is let past the limit on wrong codes."""
    founder = party.seats[0].player  # a random id that no guest is shown
    return sha256(f'{party.code}/{party.opened}/{founder}'.encode()).hexdigest()[:12]


class Guesser(NamedTuple):
    """The browser and the address from which a code was typed."""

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
        """Raise `RefusedError` past a limit, for a right code too: otherwise guessing could go on."""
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
