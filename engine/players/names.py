"""A player's one name, and what may be a name."""

import unicodedata
from contextlib import suppress
from datetime import date

import regex

from engine.calendar import DAY, Calendar
from engine.channel import Channel, leaderboard_topic, player_topic
from engine.errors import ConflictError, RefusedError, StaleError
from engine.groups.news import GroupNews
from engine.players.decency import is_obscene
from engine.players.name_store import NameStore
from engine.refusals import Refusal

MAX_NAME = 20
MAX_TYPED = 400
MAX_CODE_POINTS = 12  # in one visible character: enough for any emoji, too few for a tower of accents

# Joiners and tags are invisible too, but Persian, Indic scripts and emoji need them.
_FORBIDDEN = regex.compile(r'[[\p{C}\p{Zl}\p{Zp}]--[\u200c\u200d\U000e0020-\U000e007f]]', regex.V1)
_BLANK = r'[[\s\p{Cf}]--[\u200c\u200d\U000e0020-\U000e007f]]+'
_BLANK_ENDS = regex.compile(rf'^{_BLANK}|{_BLANK}$', regex.V1)  # pasted text often brings a direction mark
_VISIBLE = regex.compile(r'[[\p{L}\p{N}\p{P}\p{S}]--[\p{Default_Ignorable_Code_Point}\u2800]]', regex.V1)


def clean_name(typed: str) -> str:
    """A name trimmed, with single spaces, in Unicode NFC. Raises `RefusedError` with what to change.

    >>> clean_name('  Zoe\\u0308   K ')
    'Zoë K'
    """
    too_long = RefusedError(Refusal.NAME_TOO_LONG, limit=MAX_NAME)
    if len(typed) > MAX_TYPED:
        raise too_long
    name = regex.sub(r'\p{Zs}+', ' ', unicodedata.normalize('NFC', _BLANK_ENDS.sub('', typed)))
    if forbidden := _FORBIDDEN.search(name):
        raise RefusedError(Refusal.NAME_HAS_CONTROL, character=f'U+{ord(forbidden[0]):04X}')
    if not _VISIBLE.search(name):
        raise RefusedError(Refusal.NAME_EMPTY)
    characters = regex.findall(r'\X', name)
    if len(characters) > MAX_NAME:
        raise too_long
    if any(len(character) > MAX_CODE_POINTS for character in characters):
        raise RefusedError(Refusal.NAME_HAS_TOO_MANY_MARKS)
    if is_obscene(name):
        raise RefusedError(Refusal.NAME_OBSCENE)
    return name


class Names:
    """A player has one name. Typing one on any page changes it everywhere."""

    def __init__(self, store: NameStore, calendar: Calendar, channel: Channel, groups: GroupNews) -> None:
        self._store = store
        self._calendar = calendar
        self._channel = channel
        self._groups = groups

    def of(self, player: str) -> str:
        """Empty if the player has none, or it is hidden. A name from before the check on obscene ones may fail it."""
        name = self._store.get(player)
        return '' if is_obscene(name) else name

    def go_without(self, player: str) -> None:
        with suppress(ConflictError):  # whatever the player does next is refused too
            self._store.set(player, '', entries_from=date.max)

    def check(self, player: str, typed: str) -> str:
        """The name as it would be shown. Raises `RefusedError` if this player may not have it."""
        name = clean_name(typed)
        if self._store.is_refused(player, name):
            raise RefusedError(Refusal.NAME_HIDDEN)
        return name

    def choose(self, player: str, typed: str) -> str:
        """Returns the name as it is shown. Entries on the two open leaderboards take it too."""
        name, today = self.check(player, typed), self._calendar.today()
        try:
            has_changed = self._store.set(player, name, entries_from=today - DAY)
        except ConflictError:
            raise StaleError(Refusal.PLAYER_CHANGED) from None
        if has_changed:
            for topic in (player_topic(player), leaderboard_topic(today), leaderboard_topic(today - DAY)):
                self._channel.announce(topic)
            self._groups.tell(player)
        return name
