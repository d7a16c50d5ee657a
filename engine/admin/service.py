"""What an operator sees and does. Their page opens only with a key, and each call checks its device again."""

import logging
import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

import sqlalchemy as sa

from engine.admin import hidden_entry_store, hidden_group_store
from engine.admin.hidden_entry_store import HiddenEntry
from engine.admin.hidden_entry_store import Hiding as Hiding
from engine.admin.hidden_group_store import FoundGroup as FoundGroup
from engine.admin.hidden_group_store import GroupName
from engine.admin.store import DayActivity, LogLine, OperatorStore, activity, size_in_bytes
from engine.admin.store import Operator as Operator
from engine.calendar import Calendar
from engine.channel import Channel, leaderboard_topic, player_topic
from engine.errors import ConflictError, NotFoundError, StoreError
from engine.groups.news import GroupNews, group_topic
from engine.groups.store import GroupStore
from engine.leaderboard import report_store
from engine.leaderboard.player_store import days_posted
from engine.leaderboard.report_store import Reported, ReportStore
from engine.leaderboard.store import EntryStore, LeaderboardEntry, entries, player_of
from engine.party import player_store as party_player_store
from engine.party.hosting import Hosting, party_topic
from engine.party.rules import IDLE_SECONDS, Party, Phase
from engine.party.store import PartyStore
from engine.players import hidden_name_store
from engine.players.hidden_name_store import PlayerName as PlayerName
from engine.players.names import MAX_TYPED
from engine.refusals import Refusal
from engine.store.database import Database

LINK_MINUTES = 15
CHART_DAYS = 30
LISTED = 100
GROUPS_LISTED = 20

log = logging.getLogger(__name__)


class SiteState(NamedTuple):
    """All that the operator's page reads from the store."""

    size: int
    activity: list[DayActivity]
    parties: list[Party]
    reported: list[Reported]
    entries: list[LeaderboardEntry]
    """The top of today's leaderboard."""
    groups: list[FoundGroup]
    """Those that were searched for, or else the newest."""
    hidden_entries: list[HiddenEntry]
    hidden_names: list[PlayerName]
    hidden_groups: list[GroupName]
    log: list[LogLine]


class Admin:
    """Anybody who is not an operator is answered as if the page did not exist."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel, hosting: Hosting) -> None:
        self._database = database
        self._store = OperatorStore(database)
        self._calendar = calendar
        self._channel = channel
        self._hosting = hosting
        self._groups = GroupNews(database, calendar, channel)

    def new_link(self) -> str:
        """Make a link that makes a browser an operator's, and return its token. Only a hash is stored."""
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

    def read(self, device: str, search: str = '') -> SiteState:
        """`search` is the start of a group's name, or a link to it."""
        self._operator(device)
        search = ' '.join(unicodedata.normalize('NFC', search[:MAX_TYPED]).replace('\0', ' ').split())
        database, now, today = self._database, self._calendar.now(), self._calendar.today()
        parties = PartyStore(database).not_ended(now - IDLE_SECONDS, LISTED)
        with database.read() as connection:
            size, days = size_in_bytes(connection), activity(connection, today, CHART_DAYS)
            off_the_table = hidden_entry_store.hidden(connection, LISTED)
            names = hidden_name_store.latest(connection, LISTED)
            group_names = hidden_group_store.hidden(connection, LISTED)
            if search:
                groups = hidden_group_store.search(connection, search, GROUPS_LISTED)
            else:
                groups = hidden_group_store.newest(connection, GROUPS_LISTED)
        with_their_entry = {(entry.name, f'entry {entry.id}') for entry in off_the_table}
        return SiteState(
            size=size,
            activity=days,
            parties=[party for party in parties if party.phase(now) is not Phase.CLOSED],
            reported=ReportStore(database).reported(LISTED),
            entries=EntryStore(database).top(today, LISTED),
            groups=groups,
            hidden_entries=off_the_table,
            hidden_names=[one for one in names if (one.name, one.place) not in with_their_entry],
            hidden_groups=group_names,
            log=self._store.latest(LISTED),
        )

    def hide(self, device: str, entry_id: int, part: Hiding) -> None:
        """Hiding either part hides the entry's name wherever its player has it."""
        action = {'name': 'hid the name of', 'entry': 'hid', 'nothing': 'put back'}[part] + f' entry {entry_id}'
        with self._logged_action(device, action) as connection:
            if (player := hidden_entry_store.hide(connection, entry_id, part)) is None:
                raise NotFoundError(Refusal.NO_SUCH_ENTRY)
        self._announce_name(player)

    def remove_entry(self, entry_id: int) -> LeaderboardEntry | None:
        """For the command line, which needs no key. Returns the entry as it was, or None if there is none."""
        with self._database.read() as connection:
            player = player_of(connection, entry_id)
        if player is None or (entry := EntryStore(self._database).remove(entry_id)) is None:
            return None
        self._announce_name(player)
        return entry

    def hide_name(self, device: str, seen: PlayerName) -> None:
        with self._logged_action(device, f'hid the name of {seen.place}') as connection:
            hidden_name_store.hide(connection, *seen)
            own = hidden_name_store.own_name(connection, seen.player)
            # A party adds a number to a name that is taken.
            if own and re.fullmatch(rf'{re.escape(own)} \d+', seen.name):
                hidden_name_store.hide(connection, seen.player, own, seen.place)
        self._announce_name(seen.player)

    def put_back_name(self, device: str, hidden: PlayerName) -> None:
        with self._logged_action(device, f'put back the name of {hidden.place}') as connection:
            if not hidden_name_store.is_refused(connection, hidden.player, hidden.name):
                raise NotFoundError(Refusal.NO_SUCH_ENTRY)
            hidden_entry_store.put_back_name(connection, hidden.player, hidden.name)
        self._announce_name(hidden.player)

    def dismiss_reports(self, device: str, entry_id: int) -> None:
        with self._logged_action(device, f'dismissed the reports of entry {entry_id}') as connection:
            if not report_store.dismiss(connection, entries.c.id == entry_id):
                raise NotFoundError(Refusal.NO_SUCH_ENTRY)

    def hide_group_name(self, device: str, group_id: str) -> None:
        with self._logged_action(device, f'hid the name of group {group_id}') as connection:
            if not hidden_group_store.hide(connection, group_id):
                raise NotFoundError(Refusal.NO_SUCH_GROUP)
        self._tell_group(group_id)

    def put_back_group_name(self, device: str, hidden: GroupName) -> None:
        with self._logged_action(device, f'put back the name of group {hidden.id}') as connection:
            if not hidden_group_store.put_back(connection, hidden):
                raise NotFoundError(Refusal.NO_SUCH_GROUP)
        self._tell_group(hidden.id)

    def close_party(self, device: str, code: str) -> None:
        operator, action = self._operator(device), f'closed party {code}'
        self._hosting.close_for_operator(code)
        with self._store.logged(operator, action, self._calendar.now()):
            log.info('Operator %s %s', operator, action)

    @contextmanager
    def _logged_action(self, device: str, action: str) -> Iterator[sa.Connection]:
        """An action's transaction, which is logged if it commits."""
        operator = self._operator(device)
        try:
            with self._store.logged(operator, action, self._calendar.now()) as connection:
                yield connection
        except ConflictError:  # the player has been linked or deleted, or another operator was quicker
            raise NotFoundError(Refusal.NO_SUCH_ENTRY) from None
        log.info('Operator %s %s', operator, action)

    def _announce_name(self, player: str) -> None:
        """Tell the pages that may show a player's name."""
        with suppress(StoreError):  # the change itself is committed, and after an outage every page reads again
            with self._database.read() as connection:
                days, codes = days_posted(connection, player), party_player_store.codes(connection, player)
                left = hidden_group_store.left_by(connection, player)
            topics = *map(leaderboard_topic, days), *map(party_topic, codes), *map(group_topic, left)
            for topic in (player_topic(player), *topics):
                self._channel.announce(topic)
        self._groups.tell(player)

    def _tell_group(self, group_id: str) -> None:
        self._channel.announce(group_topic(group_id))
        with suppress(StoreError):
            if group := GroupStore(self._database).get(group_id):
                for member in group.members:
                    self._channel.announce(player_topic(member.player))

    def _operator(self, device: str) -> str:
        if (operator := self._store.of_device(device)) and operator.key_hash:
            return operator.id
        raise NotFoundError(Refusal.NO_SUCH_PAGE)


def names_in(party: Party) -> list[PlayerName]:
    return [
        PlayerName(seat.player, seat.name, f'seat {seat.number} of party {party.code}')
        for seat in party.seats
        if seat.name
    ]


def _hash(token: str) -> str:
    return sha256(token.encode(errors='replace')).hexdigest()
