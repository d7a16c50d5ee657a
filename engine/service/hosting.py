"""What the host of a party may do. Each change checks, inside its transaction, who the host is."""

import secrets
from collections.abc import Callable

from engine.party.party import Party, Phase
from engine.party.rivals import RIVALS
from engine.party.round import COUNTDOWN_SECONDS, LENGTHS, Round
from engine.refusals import Refusal
from engine.service.calendar import Calendar
from engine.service.channel import Channel
from engine.service.errors import NotFoundError, RefusedError
from engine.store.parties import PartyStore

MAX_PLAYERS = 60
MAX_ROUNDS = 50


def party_topic(code: str) -> str:
    """For any change but a move."""
    return f'party:{code}'


class Hosting:
    """Changes a party, and tells its pages."""

    def __init__(self, store: PartyStore, calendar: Calendar, channel: Channel) -> None:
        self._store = store
        self._calendar = calendar
        self._channel = channel

    def start_round(self, player: str, code: str) -> Party:
        def edit(party: Party, now: float) -> Party:
            if party.phase(now).is_racing:  # a double click starts one round
                return party
            if not party.players and not party.rivals:
                raise RefusedError(Refusal.NOBODY_PLAYING)
            if len(party.rounds) >= MAX_ROUNDS:
                raise RefusedError(Refusal.TOO_MANY_ROUNDS, limit=MAX_ROUNDS)
            return party.changed(rounds=(*party.rounds, _new_round(party, now)))

        return self._as_host(player, code, edit)

    def set_minutes(self, player: str, code: str, minutes: int) -> Party:
        """The length of the rounds to come."""
        if minutes not in LENGTHS:
            raise RefusedError(Refusal.BAD_ROUND_LENGTH)
        return self._as_host(player, code, lambda party, _: party.changed(minutes=minutes))

    def set_rival(self, player: str, code: str, strength: str, plays: bool) -> Party:
        """Add a simulated rival to the rounds to come, or take it out of them."""
        if strength not in RIVALS:
            raise RefusedError(Refusal.NO_SUCH_RIVAL)

        def edit(party: Party, _: float) -> Party:
            chosen = {*party.rivals, strength} if plays else set(party.rivals) - {strength}
            return party.changed(rivals=tuple(one for one in RIVALS if one in chosen))

        return self._as_host(player, code, edit)

    def set_playing(self, player: str, code: str, plays: bool) -> Party:
        """Whether the host plays too, or only runs the screen."""

        def edit(party: Party, now: float) -> Party:
            seat = party.seat_of(player)
            if seat is None or seat.plays == plays:
                return party
            if plays and len(party.players) >= MAX_PLAYERS:
                raise RefusedError(Refusal.PARTY_FULL, limit=MAX_PLAYERS)
            if not plays and party.phase(now).is_racing:
                raise RefusedError(Refusal.STEP_OUT_AFTER_ROUND)
            return party.with_seat(seat._replace(plays=plays, joined=now))

        return self._as_host(player, code, edit)

    def set_locked(self, player: str, code: str, locked: bool) -> Party:
        return self._as_host(player, code, lambda party, _: party.changed(locked=locked))

    def remove(self, player: str, code: str, seat_number: int) -> Party:
        """Take somebody out of the party and its rankings. Their browser cannot join it again."""

        def edit(party: Party, _: float) -> Party:
            seat = next((seat for seat in party.seats if seat.number == seat_number), None)
            if seat is None or seat.number == party.host:
                raise RefusedError(Refusal.NOT_A_GUEST)
            return party.with_seat(seat._replace(removed=True))

        return self._as_host(player, code, edit)

    def end(self, player: str, code: str) -> Party:
        def edit(party: Party, now: float) -> Party:
            if party.phase(now).is_racing:
                raise RefusedError(Refusal.CLOSE_AFTER_ROUND)
            return party.changed(ended=True)

        return self._as_host(player, code, edit)

    def take_over(self, player: str, code: str) -> Party:
        def edit(party: Party, now: float) -> Party:
            seat = party.seat_of(player)
            if seat is None or seat.removed:
                raise RefusedError(Refusal.JOIN_BEFORE_TAKING_OVER)
            if not party.is_host(player) and not party.host_is_gone(now):
                raise RefusedError(Refusal.HOST_IS_HERE)
            return party.changed(host=seat.number, host_seen=now)

        return self.change(code, edit)

    def note_presence(self, party: Party) -> None:
        """Call it every few seconds while the host has a page of the party open."""
        now = self._calendar.now()
        if party.phase(now) is not Phase.CLOSED:
            self._store.see_host(party, now)

    def change(self, code: str, edit: Callable[[Party, float], Party]) -> Party:
        """Commit what `edit` makes of an open party and the time. It may raise `RefusedError`."""

        def edit_if_open(party: Party) -> Party:
            now = self._calendar.now()
            if party.phase(now) is Phase.CLOSED:
                raise RefusedError(Refusal.PARTY_CLOSED)
            return edit(party, now)

        party = self._store.change(code, edit_if_open)
        if party is None:
            raise NotFoundError(Refusal.PARTY_CLOSED)
        self._channel.announce(party_topic(code))
        return party

    def _as_host(self, player: str, code: str, edit: Callable[[Party, float], Party]) -> Party:
        def edit_if_host(party: Party, now: float) -> Party:
            if not party.is_host(player):
                raise RefusedError(Refusal.NOT_THE_HOST)
            return edit(party.changed(host_seen=now), now)

        return self.change(code, edit_if_host)


def _new_round(party: Party, now: float) -> Round:
    opens = now + COUNTDOWN_SECONDS
    return Round(
        id=secrets.token_hex(6),
        seed=secrets.token_hex(14),
        opens=opens,
        closes=opens + 60 * party.minutes,
        rivals=party.rivals,
    )
