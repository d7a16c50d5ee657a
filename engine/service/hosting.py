"""What the host of a party may do. Each change checks, inside its transaction, who the host is."""

import secrets
from collections.abc import Callable, Collection, Sequence

from engine.party.party import FOUNDER, LONGEST_SECONDS, PLANS, Party, Phase, Seat
from engine.party.rivals import RIVALS, final_score
from engine.party.round import COUNTDOWN_SECONDS, LENGTHS, Round
from engine.refusals import Refusal
from engine.runs.days import CLOCK_SLACK
from engine.service.calendar import Calendar
from engine.service.channel import Channel
from engine.service.errors import NotFoundError, RefusedError, StaleError, refuse_if
from engine.service.names import clean_name
from engine.store.errors import ConflictError
from engine.store.parties import PartyStore

MAX_PLAYERS = 60
MAX_ROUNDS = 50
NO_HOST = -1  # no seat has this number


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
            if party.is_over(now):
                raise RefusedError(Refusal.PARTY_OVER)
            if not party.players and not party.rivals:
                raise RefusedError(Refusal.NOBODY_PLAYING)
            if len(party.rounds) >= MAX_ROUNDS:
                raise RefusedError(Refusal.TOO_MANY_ROUNDS, limit=MAX_ROUNDS)
            return party.changed(rounds=(*party.rounds, _new_round(party, now)))

        return self._store_rival_scores(self._as_host(player, code, edit))

    def end_round(self, player: str, code: str) -> Party:
        """End the round for everyone, at the scores that stand. If it has ended meanwhile, nothing changes."""
        return self._store_rival_scores(self._as_host(player, code, _with_round_ended))

    def set_planned_rounds(self, player: str, code: str, rounds: int) -> Party:
        if rounds not in PLANS:
            raise RefusedError(Refusal.BAD_ROUND_COUNT)
        return self._as_host(player, code, lambda party, _: party.changed(planned_rounds=rounds))

    def play_again(self, player: str, code: str) -> Party:
        """Back to the lobby with the same people, code and settings, and no points. A closed party opens again."""

        def edit(party: Party) -> Party:
            now = self._calendar.now()
            if not party.is_host(player):
                raise RefusedError(Refusal.NOT_THE_HOST)
            if not party.opened - CLOCK_SLACK <= now < party.opened + LONGEST_SECONDS:
                raise RefusedError(Refusal.PARTY_CLOSED)
            return (
                party.changed(rounds=(), rival_scores={}, ended=False, host_seen=now) if party.is_over(now) else party
            )

        return self._commit(code, edit)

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
            if plays:
                refuse_if(full_refusal(party, party.away(now)))
            if not plays and party.phase(now).is_racing:
                raise RefusedError(Refusal.STEP_OUT_AFTER_ROUND)
            return party.with_seat(seat._replace(plays=plays, joined=now))

        return self._as_host(player, code, edit)

    def set_locked(self, player: str, code: str, locked: bool) -> Party:
        return self._as_host(player, code, lambda party, _: party.changed(locked=locked))

    def remove(self, player: str, code: str, seat_number: int) -> Party:
        """Take somebody out of the party and its rankings, until the host lets them back in."""

        def edit(party: Party, _: float) -> Party:
            if seat_number == FOUNDER != party.host:
                raise RefusedError(Refusal.FOUNDER_STAYS)
            return party.with_seat(_guest(party, seat_number)._replace(removed=True))

        return self._as_host(player, code, edit)

    def let_back_in(self, player: str, code: str, seat_number: int) -> Party:
        """With the points that they had."""

        def edit(party: Party, now: float) -> Party:
            seat = party.numbered(seat_number)
            if seat is None or not seat.removed:
                return party
            refuse_if(full_refusal(party, party.away(now)))
            return party.with_seat(seat._replace(removed=False))

        return self._as_host(player, code, edit)

    def rename(self, player: str, code: str, seat_number: int, typed: str) -> Party:
        """For this party only. The guest's own name stays as it is."""
        name = clean_name(typed)
        return self._as_host(player, code, lambda party, _: party.with_name(_guest(party, seat_number), name))

    def rename_all(self, player: str, code: str, names: Sequence[str]) -> Party:
        """Give each guest one of these, which are all different."""

        def edit(party: Party, _: float) -> Party:
            guests = [seat for seat in party.seats if seat.number != party.host]
            for seat, name in zip(guests, names, strict=False):
                party = party.with_name(seat, name)
            return party

        return self._as_host(player, code, edit)

    def hand_over(self, player: str, code: str, seat_number: int) -> Party:
        def edit(party: Party, _: float) -> Party:
            if (seat := _guest(party, seat_number)).has_left:
                raise RefusedError(Refusal.NOT_A_GUEST)
            return party.changed(host=seat.number)

        return self._as_host(player, code, edit)

    def end(self, player: str, code: str) -> Party:
        """Close the party, and any round under way with it."""
        return self._store_rival_scores(self._as_host(player, code, _closed))

    def close_for_operator(self, code: str) -> Party:
        """It is left with no host, so nobody can open it again."""
        return self._store_rival_scores(self.change(code, lambda party, now: _closed(party, now).changed(host=NO_HOST)))

    def take_over(self, player: str, code: str) -> Party:
        def edit(party: Party, now: float) -> Party:
            refuse_if(take_over_refusal(party, player, party.host_is_gone(now)))
            seat = party.seat_of(player)
            assert seat is not None
            return party.changed(host=seat.number, host_seen=now)

        return self.change(code, edit)

    def note_presence(self, party: Party, numbers: Collection[int]) -> None:
        """Call it every few seconds, with the seats that have a page of the party open."""
        now = self._calendar.now()
        if party.phase(now) is not Phase.CLOSED:
            self._store.see(party, numbers, now)

    def change(self, code: str, edit: Callable[[Party, float], Party]) -> Party:
        """Commit what `edit` makes of an open party and the time. It may raise `RefusedError`."""

        def edit_if_open(party: Party) -> Party:
            now = self._calendar.now()
            if party.phase(now) is Phase.CLOSED:
                raise RefusedError(Refusal.PARTY_CLOSED)
            return edit(party, now)

        return self._commit(code, edit_if_open)

    def _commit(self, code: str, edit: Callable[[Party], Party]) -> Party:
        try:
            party = self._store.change(code, edit)
        except ConflictError:
            raise StaleError(Refusal.PLAYER_CHANGED) from None
        if party is None:
            raise NotFoundError(Refusal.PARTY_CLOSED)
        self._channel.announce(party_topic(code))
        return party

    def _store_rival_scores(self, party: Party) -> Party:
        """Playing a rival's round takes too long for a transaction, so it comes after the one that set the round."""
        played = party.round
        if played is None or not played.rivals or played.id in party.rival_scores:
            return party
        scores = {played.id: {strength: final_score(strength, played) for strength in played.rivals}}

        def edit(now: Party) -> Party:
            return now.changed(rival_scores=now.rival_scores | scores) if played in now.rounds else now

        return self._commit(party.code, edit)

    def _as_host(self, player: str, code: str, edit: Callable[[Party, float], Party]) -> Party:
        def edit_if_host(party: Party, now: float) -> Party:
            if not party.is_host(player):
                raise RefusedError(Refusal.NOT_THE_HOST)
            return edit(party.changed(host_seen=now), now)

        return self.change(code, edit_if_host)


def full_refusal(party: Party, away: frozenset[int]) -> RefusedError | None:
    """Those who are away do not fill a party."""
    return RefusedError(Refusal.PARTY_FULL, limit=MAX_PLAYERS) if len(party.ready(away)) >= MAX_PLAYERS else None


def take_over_refusal(party: Party, player: str, host_is_gone: bool) -> RefusedError | None:
    """Whoever opened the party can always take it back."""
    seat = party.seat_of(player)
    if seat is None or not seat.is_in:
        return RefusedError(Refusal.JOIN_BEFORE_TAKING_OVER)
    if seat.number in {FOUNDER, party.host}:
        return None
    if party.locked and party.host_seat:
        return RefusedError(Refusal.PARTY_LOCKED)
    return None if host_is_gone else RefusedError(Refusal.HOST_IS_HERE)


def _guest(party: Party, number: int) -> Seat:
    seat = party.numbered(number)
    if seat is None or seat.removed or seat.number == party.host:
        raise RefusedError(Refusal.NOT_A_GUEST)
    return seat


def _with_round_ended(party: Party, now: float) -> Party:
    last = party.round
    if last is None or now >= last.closes:
        return party
    ended = last.model_copy(update={'opens': min(last.opens, now), 'closes': now})
    scores = {round_id: scores for round_id, scores in party.rival_scores.items() if round_id != last.id}
    return party.changed(rounds=(*party.rounds[:-1], ended), rival_scores=scores)


def _closed(party: Party, now: float) -> Party:
    return _with_round_ended(party, now).changed(ended=True)


def _new_round(party: Party, now: float) -> Round:
    opens = now + COUNTDOWN_SECONDS
    return Round(
        id=secrets.token_hex(6),
        seed=secrets.token_hex(14),
        opens=opens,
        closes=opens + 60 * party.minutes,
        rivals=party.rivals,
    )
