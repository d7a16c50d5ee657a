"""Making two browsers one player, by a link or a typed code, and cutting browsers off again."""

import re
import secrets
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from engine.blocks import Rules
from engine.calendar import Calendar
from engine.channel import Channel, player_topic
from engine.errors import ConflictError, NotFoundError, RefusedError, StaleError
from engine.groups.news import GroupNews
from engine.limiter import Limiter
from engine.party.hosting import party_topic
from engine.players.device_store import DeviceStore
from engine.players.identity import announce_retired
from engine.players.link_code_store import LinkCode, LinkCodeStore
from engine.players.name_store import NameStore
from engine.players.store import NAME_HOLDERS, OnlyDeviceError, PlayerStore, TooManyDevicesError, UsedCodeError
from engine.refusals import Refusal
from engine.runs.history_store import HistoryStore
from engine.runs.service import SEED_LETTERS
from engine.store.database import Database

LIFETIME = 600
CODE_LENGTH = 12  # 59 bits
TRIES_PER_DEVICE = 10  # and one more each minute. A code is too long to guess, so nothing limits the whole site.
MAX_DEVICES = 20
TOKEN = re.compile('(?<![0-9a-f])[0-9a-f]{32}')  # whatever follows it: a slash, a full stop, or more of a message


class Offer(NamedTuple):
    """What the first browser shows. Only its page holds these in the clear."""

    token: str
    """For the link. It is too long to guess, so a link needs no limit, and works even while typing is refused."""
    code: str
    expires: float


class Proposal(NamedTuple):
    """What the second browser is asked to confirm."""

    code: LinkCode
    name: str
    """The other player's name, if they have one."""
    their_runs: int
    own_runs: int


class Linking:
    """All that a player may do about their devices."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel) -> None:
        self._codes = LinkCodeStore(database)
        self._devices = DeviceStore(database)
        self._names = NameStore(database, NAME_HOLDERS)
        self._groups = GroupNews(database, calendar, channel)
        self._history = HistoryStore(database)
        self._players = PlayerStore(database)
        self._calendar = calendar
        self._channel = channel
        self._tries = Limiter(calendar.now, burst=TRIES_PER_DEVICE, per_minute=1)

    def device_count(self, player: str) -> int:
        return self._devices.count(player)

    def offer(self, device: str, player: str) -> Offer:
        """A new link and code, in place of any that the player had."""
        now = self._calendar.now()
        token, letters = secrets.token_hex(16), ''.join(secrets.choice(SEED_LETTERS) for _ in range(CODE_LENGTH))
        try:
            self._codes.replace(LinkCode(player, device, _hash(token), _hash(letters), now + LIFETIME), now)
        except ConflictError:
            raise StaleError(Refusal.PLAYER_CHANGED) from None
        self._channel.announce(player_topic(player))
        return Offer(token, '-'.join(re.findall('....', letters.upper())), now + LIFETIME)

    def is_open(self, offer: Offer) -> bool:
        return self._codes.by_token(_hash(offer.token), self._calendar.now()) is not None

    def withdraw(self, offer: Offer) -> None:
        self._codes.withdraw(_hash(offer.token))

    def open_link(self, player: str, token: str) -> Proposal:
        """It writes nothing, since chat apps open links by themselves."""
        found = TOKEN.search(_as_typed(token))
        code = self._codes.by_token(_hash(found[0]), self._calendar.now()) if found else None
        if code is None:
            raise NotFoundError(Refusal.NO_SUCH_LINK)
        return self._propose(player, code)

    def type_code(self, device: str, player: str, typed: str) -> Proposal:
        """It may be a code, or a pasted link."""
        if TOKEN.search(_as_typed(typed)):
            return self.open_link(player, typed)
        letters, now = ''.join(filter(str.isalnum, _as_typed(typed))), self._calendar.now()
        if not re.fullmatch(f'[{SEED_LETTERS}]{{{CODE_LENGTH}}}', letters):
            raise RefusedError(Refusal.BAD_LINK_CODE, limit=CODE_LENGTH)
        if not self._tries.spend(device):
            raise RefusedError(Refusal.TOO_MANY_LINK_CODES)
        code = self._codes.by_code(_hash(letters), now)
        if code is None:
            raise NotFoundError(Refusal.NO_SUCH_LINK_CODE)
        return self._propose(player, code)

    def confirm(self, device: str, player: str, proposal: Proposal) -> None:
        """Merge this browser's player into the other, all or nothing."""
        kept = proposal.code.player
        self._check(player, kept)
        parties = self._players.party_codes(player)
        try:
            self._players.link(proposal.code, device, player, self._calendar.now(), MAX_DEVICES)
        except TooManyDevicesError:  # another was linked since the check
            raise RefusedError(Refusal.TOO_MANY_DEVICES, limit=MAX_DEVICES) from None
        except UsedCodeError:
            raise NotFoundError(Refusal.NO_SUCH_LINK) from None
        except ConflictError:
            raise StaleError(Refusal.PLAYER_CHANGED) from None
        announce_retired(self._channel, player)
        self._groups.tell(kept)
        for topic in (player_topic(kept), *map(party_topic, parties)):
            self._channel.announce(topic)

    def unlink_this(self, device: str, player: str) -> None:
        """The others keep everything, and this browser becomes a new player."""
        self._unlink(device, player, leaves=True)

    def unlink_others(self, device: str, player: str) -> None:
        """This browser keeps everything, and each of the others becomes a new player."""
        self._unlink(device, player, leaves=False)

    def share_bests(self, device: str, player: str, in_browser: Mapping[Rules, int]) -> None:
        """Store the bests that perhaps only this browser knows, so that the other will have them too."""
        if any(in_browser.values()) and not self._devices.identity(device).must_forget_bests:
            with suppress(ConflictError):  # another tab has just done it, or the linking itself will be refused
                self._players.keep_bests(player, in_browser)

    def _unlink(self, device: str, player: str, *, leaves: bool) -> None:
        parties, groups = self._players.party_codes(player), self._groups.topics(player)
        try:
            self._players.unlink(device, player, leaves=leaves)
        except OnlyDeviceError:
            raise RefusedError(Refusal.NO_OTHER_DEVICE) from None
        except ConflictError:
            raise StaleError(Refusal.PLAYER_CHANGED) from None
        announce_retired(self._channel, player)
        for topic in (*groups, *map(party_topic, parties)):
            self._channel.announce(topic)

    def _propose(self, player: str, code: LinkCode) -> Proposal:
        self._check(player, code.player)
        name = self._names.get(code.player)
        return Proposal(code, name, self._history.count(code.player), self._history.count(player))

    def _check(self, player: str, other: str) -> None:
        if player == other:
            raise RefusedError(Refusal.ALREADY_LINKED)
        if self._devices.count(player) + self._devices.count(other) > MAX_DEVICES:
            raise RefusedError(Refusal.TOO_MANY_DEVICES, limit=MAX_DEVICES)


def _as_typed(text: str) -> str:
    """In lower case, without what a keyboard or a chat app adds: width, spaces, and marks that cannot be seen."""
    plain = (
        unicodedata.normalize('NFKC', text).lower().replace('ー', '-')
    )  # the dash of a Japanese keyboard is a letter
    return ''.join(one for one in plain if one.isprintable() and not one.isspace())


def _hash(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
