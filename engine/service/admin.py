"""What an operator sees and does. Their page opens only with a key, and each call checks its device again."""

import logging
import secrets
from hashlib import sha256
from typing import NamedTuple

from engine.party.party import IDLE_SECONDS, Party, Phase
from engine.refusals import Refusal
from engine.service.calendar import Calendar
from engine.service.channel import Channel, leaderboard_topic
from engine.service.errors import NotFoundError
from engine.service.hosting import Hosting
from engine.store import hidden_entries
from engine.store.activity import DayActivity, activity, size_in_bytes
from engine.store.database import Database
from engine.store.entries import EntryStore, LeaderboardEntry
from engine.store.hidden_entries import HiddenEntry
from engine.store.hidden_entries import Hiding as Hiding
from engine.store.operators import LogLine, OperatorStore
from engine.store.operators import Operator as Operator
from engine.store.parties import PartyStore
from engine.store.reports import Reported, ReportStore

LINK_MINUTES = 15
CHART_DAYS = 30
LISTED = 100

log = logging.getLogger(__name__)


class SiteState(NamedTuple):
    """All that the operator's page reads from the store."""

    size: int
    activity: list[DayActivity]
    parties: list[Party]
    reported: list[Reported]
    entries: list[LeaderboardEntry]
    """The top of today's leaderboard."""
    hidden: list[HiddenEntry]
    log: list[LogLine]


class Admin:
    """To anybody who is not an operator, none of it is there."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel, hosting: Hosting) -> None:
        self._database = database
        self._store = OperatorStore(database)
        self._calendar = calendar
        self._channel = channel
        self._hosting = hosting

    def new_link(self) -> str:
        """Its token. Only a hash is stored."""
        token, now = secrets.token_hex(24), self._calendar.now()
        self._store.add_link(_hash(token), now, now + 60 * LINK_MINUTES)
        return token

    def check_link(self, token: str) -> None:
        if not self._store.has_link(_hash(token), self._calendar.now()):
            raise NotFoundError(Refusal.NO_SUCH_PAGE)

    def use_link(self, device: str, token: str) -> str:
        """The new operator's key, for their browser to keep. Only a hash is stored."""
        operator, key = secrets.token_hex(3), secrets.token_hex(24)
        if not self._store.use_link(_hash(token), device, operator, _hash(key), self._calendar.now()):
            raise NotFoundError(Refusal.NO_SUCH_PAGE)
        log.info('Operator %s was added', operator)
        return key

    def holds_key(self, device: str, keys: list[str]) -> bool:
        """Whether an operator's device has shown its key. If it has not, it needs a new link."""
        if not (operator := self._store.of_device(device)):
            raise NotFoundError(Refusal.NO_SUCH_PAGE)
        return any(_hash(key) == operator.key_hash for key in keys)

    def operators(self) -> list[Operator]:
        return self._store.all()

    def revoke(self, operator: str | None) -> list[str]:
        return self._store.revoke(operator, self._calendar.now())

    def read(self, device: str) -> SiteState:
        self._operator(device)
        database, now, today = self._database, self._calendar.now(), self._calendar.today()
        parties = PartyStore(database).not_ended(now - IDLE_SECONDS, LISTED)
        with database.read() as connection:
            size, days = size_in_bytes(connection), activity(connection, today, CHART_DAYS)
            hidden = hidden_entries.hidden(connection, LISTED)
        return SiteState(
            size=size,
            activity=days,
            parties=[party for party in parties if party.phase(now) is not Phase.CLOSED],
            reported=ReportStore(database).reported(LISTED),
            entries=[entry for entry in EntryStore(database).top(today, LISTED) if entry.name],
            hidden=hidden,
            log=self._store.latest(LISTED),
        )

    def hide(self, device: str, entry_id: int, part: Hiding) -> None:
        operator = self._operator(device)
        action = {'name': 'hid the name of', 'entry': 'hid', 'nothing': 'put back'}[part] + f' entry {entry_id}'
        with self._store.logged(operator, action, self._calendar.now()) as connection:
            if (day := hidden_entries.hide(connection, entry_id, part)) is None:
                raise NotFoundError(Refusal.NO_SUCH_ENTRY)
        log.info('Operator %s %s', operator, action)
        self._channel.announce(leaderboard_topic(day))

    def close_party(self, device: str, code: str) -> None:
        operator, action = self._operator(device), f'closed party {code}'
        self._hosting.close_for_operator(code)
        with self._store.logged(operator, action, self._calendar.now()):
            log.info('Operator %s %s', operator, action)

    def _operator(self, device: str) -> str:
        if (operator := self._store.of_device(device)) and operator.key_hash:
            return operator.id
        raise NotFoundError(Refusal.NO_SUCH_PAGE)


def _hash(token: str) -> str:
    return sha256(token.encode(errors='replace')).hexdigest()
