"""A party and the people in it."""

import unicodedata
from enum import StrEnum
from itertools import chain, count
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from engine.party.rivals import RIVALS
from engine.party.round import USUAL_LENGTH, Round

HOST_AWAY_SECONDS = 60
IDLE_SECONDS = 2 * 3600
LONGEST_SECONDS = 24 * 3600


class Phase(StrEnum):
    """What a party is doing."""

    LOBBY = 'lobby'
    COUNTDOWN = 'countdown'
    PLAYING = 'playing'
    RESULTS = 'results'
    CLOSED = 'closed'

    @property
    def is_racing(self) -> bool:
        return self in {Phase.COUNTDOWN, Phase.PLAYING}


class Seat(NamedTuple):
    """A person's place in a party."""

    number: int
    """What pages know them by, since a player's id stays on the server."""
    player: str
    name: str
    joined: float
    plays: bool = True
    """False for a host who only runs the screen."""
    removed: bool = False


class Party(BaseModel):
    """All that is stored of a party, but for the moves."""

    model_config = ConfigDict(frozen=True)

    code: str
    version: int = 0
    """Goes up with each change."""
    opened: float
    ended: bool = False
    host: int = 0
    """The number of the host's seat."""
    host_seen: float
    locked: bool = False
    minutes: int = USUAL_LENGTH
    rivals: tuple[str, ...] = ()
    """The strengths that play in the next round."""
    seats: tuple[Seat, ...] = ()
    rounds: tuple[Round, ...] = ()

    @property
    def round(self) -> Round | None:
        """The latest."""
        return self.rounds[-1] if self.rounds else None

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.plays and not seat.removed]

    @property
    def host_seat(self) -> Seat | None:
        """None once the host has deleted their data."""
        return next((seat for seat in self.seats if seat.number == self.host), None)

    def seat_of(self, player: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def round_for(self, player: str) -> Round | None:
        """The latest round, unless the player has no part in it."""
        seat = self.seat_of(player)
        return self.round if seat and seat.plays and not seat.removed else None

    def is_host(self, player: str) -> bool:
        return (seat := self.host_seat) is not None and seat.player == player

    def host_is_gone(self, now: float) -> bool:
        return now - self.host_seen >= HOST_AWAY_SECONDS

    def phase(self, now: float) -> Phase:
        last = self.round
        if self.ended:
            return Phase.CLOSED
        if last and now < last.closes:
            return Phase.COUNTDOWN if now < last.opens else Phase.PLAYING
        if now >= min(self.host_seen + IDLE_SECONDS, self.opened + LONGEST_SECONDS):
            return Phase.CLOSED
        return Phase.RESULTS if last else Phase.LOBBY

    def free_name(self, name: str) -> str:
        """The name, with a number after it if somebody here, or a rival, has one that reads the same."""
        taken = {_as_read(other) for other in [seat.name for seat in self.seats] + [r.name for r in RIVALS.values()]}
        choices = chain([name], (f'{name} {number}' for number in count(2)))
        return next(choice for choice in choices if _as_read(choice) not in taken)

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)

    def with_seat(self, seat: Seat) -> Self:
        """With one more seat, or with this in place of the one that has its number."""
        return self.changed(seats=tuple(sorted([seat, *(one for one in self.seats if one.number != seat.number)])))


def _as_read(name: str) -> str:
    """Without case, width, or the joiners and selectors that cannot be seen.

    >>> _as_read('Ot\\u200dter') == _as_read('OTTER')
    True
    """
    plain = unicodedata.normalize('NFKC', name).casefold()
    return ''.join(one for one in plain if unicodedata.category(one) != 'Cf' and not '\ufe00' <= one <= '\ufe0f')
