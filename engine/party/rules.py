"""A party and the people in it."""

import unicodedata
from enum import StrEnum
from itertools import chain, count
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from engine.calendar import CLOCK_SLACK
from engine.party.mode import USUAL_LENGTH, Round
from engine.party.rivals import RIVALS

AWAY_SECONDS = 15
HOST_AWAY_SECONDS = 60
FOUNDER = 0
"""The seat of whoever opened the party."""
NO_HOST = -1
"""No seat has this number. It is the host's once the operator has closed the party."""
PLANS = (1, 3, 5, 10, 0)  # rounds, where 0 leaves it open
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
    """Identifies the seat to pages, since a player's id stays on the server."""
    player: str
    name: str
    """Empty on a page if the operator has hidden it."""
    joined: float
    plays: bool = True
    """False for a host who only runs the screen."""
    removed: bool = False
    has_left: bool = False
    """By their own choice, or to make room while they were away. They keep their points, and can come back."""
    named_by_host: bool = False
    chose_role: bool = False
    """Whether they have said that they play, or that they only host."""

    @property
    def is_in(self) -> bool:
        return not (self.removed or self.has_left)

    @property
    def is_player(self) -> bool:
        return self.plays and self.is_in

    @property
    def is_ranked(self) -> bool:
        """Those who were removed, or only host, keep their points but are on no podium."""
        return self.plays and not self.removed


class Party(BaseModel):
    """All that is stored of a party, but for the moves."""

    model_config = ConfigDict(frozen=True)

    code: str
    version: int = 0
    """Goes up with each change."""
    opened: float
    reopened: float = 0
    ended: bool = False
    host: int = 0
    """The number of the host's seat."""
    host_stands_in: bool = False
    """The host is a guest who took over, and can only start and end rounds."""
    host_seen: float
    locked: bool = False
    against_computer: bool = False
    """It was opened as one player's race against the rivals, and not for people to join."""
    minutes: int = USUAL_LENGTH
    rivals: tuple[str, ...] = ()
    """The strengths that play in the next round."""
    seats: tuple[Seat, ...] = ()
    rounds: tuple[Round, ...] = ()
    """Of the present game."""
    earlier_games: tuple[tuple[Round, ...], ...] = ()
    planned_rounds: int = 0
    rival_scores: dict[str, dict[str, int]] = {}
    """By round id and strength. They are stored, so that a later coach cannot change old standings."""
    seen: dict[int, float] = {}
    """When each seat last had a page of the party open."""

    @property
    def round(self) -> Round | None:
        """The latest."""
        return self.rounds[-1] if self.rounds else None

    @property
    def all_rounds(self) -> tuple[Round, ...]:
        """Of every game."""
        return tuple(chain(*self.earlier_games, self.rounds))

    @property
    def last_opened(self) -> float:
        return max(self.opened, self.reopened)

    @property
    def closed_by_operator(self) -> bool:
        return self.host == NO_HOST

    @property
    def places(self) -> list[Seat]:
        """The seats that count towards the limit. Any host but the founder is a player again after handing over."""
        return [seat for seat in self.seats if seat.is_in and (seat.plays or seat.number != FOUNDER)]

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_player]

    @property
    def host_seat(self) -> Seat | None:
        """None once the host has deleted their data."""
        return self.numbered(self.host)

    def numbered(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seat_of(self, player: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def round_for(self, player: str) -> Round | None:
        """The latest round, unless the player has no part in it."""
        seat = self.seat_of(player)
        return self.round if seat and seat.is_player else None

    def is_host(self, player: str) -> bool:
        return (seat := self.host_seat) is not None and seat.player == player

    def is_in_charge(self, player: str) -> bool:
        """Whether they are a host who can do everything."""
        return self.is_host(player) and not self.host_stands_in

    def may_download(self, player: str) -> bool:
        return self.is_founder(player) or self.is_in_charge(player)

    def host_is_gone(self, now: float) -> bool:
        return now - self.host_seen >= HOST_AWAY_SECONDS

    def is_founder(self, player: str) -> bool:
        return (seat := self.numbered(FOUNDER)) is not None and seat.player == player

    def away(self, now: float) -> frozenset[int]:
        """The seats of those who have left, or have had no page open for a while."""
        return frozenset(
            seat.number
            for seat in self.seats
            if seat.has_left or now - max(seat.joined, self.seen.get(seat.number, 0)) >= AWAY_SECONDS
        )

    def ready(self, away: frozenset[int]) -> list[Seat]:
        return [seat for seat in self.players if seat.number not in away]

    def is_over(self, now: float) -> bool:
        """Whether the standings are final: the last planned round has ended, or the party has closed."""
        phase = self.phase(now)
        return phase is Phase.CLOSED or (phase is Phase.RESULTS and 0 < self.planned_rounds <= len(self.rounds))

    def is_ahead_of(self, now: float) -> bool:
        """Whether it was timed by a clock that has since been set back. Its countdown could last for days."""
        return max([self.opened, *(one.opens for one in self.rounds)]) > now + CLOCK_SLACK

    def phase(self, now: float) -> Phase:
        last = self.round
        if self.ended or self.is_ahead_of(now):
            return Phase.CLOSED
        if last and now < last.closes:
            return Phase.COUNTDOWN if now < last.opens else Phase.PLAYING
        if now >= min(self.host_seen + IDLE_SECONDS, self.last_opened + LONGEST_SECONDS):
            return Phase.CLOSED
        return Phase.RESULTS if last else Phase.LOBBY

    def free_name(self, name: str) -> str:
        """The name, with a number after it if somebody here, or a rival, has one that reads the same."""
        taken = {_as_read(other) for other in [seat.name for seat in self.seats] + [r.name for r in RIVALS.values()]}
        choices = chain([name], (f'{name} {number}' for number in count(2)))
        return next(choice for choice in choices if _as_read(choice) not in taken)

    def with_name(self, seat: Seat, name: str) -> Self:
        """With a seat under this name, or under the nearest that is free."""
        return self.with_seat(seat._replace(name=self.without(seat).free_name(name)))

    def with_host(self, number: int, *, stands_in: bool = False) -> Self:
        """A guest who only hosted plays again, since they could no longer choose to."""
        before, party = self.host_seat, self.changed(host=number, host_stands_in=stands_in)
        return (
            party.with_seat(before._replace(plays=True)) if before and before.number not in {FOUNDER, number} else party
        )

    def with_new_game(self) -> Self:
        if self.round is None:
            return self
        unranked = tuple(seat.number for seat in self.seats if not seat.is_ranked)
        game = (*self.rounds[:-1], self.round.model_copy(update={'unranked': unranked}))
        return self.changed(rounds=(), earlier_games=(*self.earlier_games, game))

    def as_ranked_in(self, game: tuple[Round, ...]) -> Self:
        """With the seats on and off the podium as they were in an earlier game. It is not for storing."""
        off = game[-1].unranked
        return self.changed(seats=tuple(one._replace(removed=False, plays=one.number not in off) for one in self.seats))

    def finished_games(self, now: float) -> list[tuple[Round, ...]]:
        """The rounds that have ended, for each game that has any."""
        ended = tuple(one for one in self.rounds if one.closes <= now or self.is_ahead_of(now))
        return [*self.earlier_games, *([ended] if ended else [])]

    def without(self, seat: Seat) -> Self:
        return self.changed(seats=tuple(one for one in self.seats if one.number != seat.number))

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
