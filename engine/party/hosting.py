"""What the host of a party may do. Each change checks, inside its transaction, who the host is."""

import secrets
from collections.abc import Callable, Collection, Sequence

from engine.calendar import Calendar
from engine.channel import Channel
from engine.errors import ConflictError, NotFoundError, RefusedError, StaleError, refuse_if
from engine.party.mode import COUNTDOWN_SECONDS, LENGTHS, Round
from engine.party.rivals import RIVALS, final_score
from engine.party.rules import FOUNDER, HOST_AWAY_SECONDS, LONGEST_SECONDS, NO_HOST, PLANS, Party, Phase, Seat
from engine.party.store import PartyStore
from engine.players.names import clean_name
from engine.refusals import Refusal

MAX_PLAYERS = 60
MAX_ROUNDS = 50  # over all its games, whose results are all kept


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
            refuse_if(rounds_refusal(party))
            return party.changed(rounds=(*party.rounds, _new_round(party, now)))

        return self._store_rival_scores(self._as_host(player, code, edit, stand_in_too=True))

    def end_round(self, player: str, code: str) -> Party:
        """End the round for everyone, at the scores that stand. One that is still counting down is dropped."""
        return self._store_rival_scores(self._as_host(player, code, _with_round_ended, stand_in_too=True))

    def set_planned_rounds(self, player: str, code: str, rounds: int) -> Party:
        if rounds not in PLANS:
            raise RefusedError(Refusal.BAD_ROUND_COUNT)
        return self._as_host(player, code, lambda party, _: party.changed(planned_rounds=rounds))

    def play_again(self, player: str, code: str) -> Party:
        """A new game with the same people, code and settings. The results so far are kept."""

        def edit(party: Party) -> Party:
            now = self._calendar.now()
            refuse_if(reopen_refusal(party, player, now))
            if not party.is_over(now):
                return party
            refuse_if(rounds_refusal(party))
            return _reopened(party, player, now).with_new_game()

        return self._commit(code, edit)

    def reopen(self, player: str, code: str) -> Party:
        """A closed party goes on where it stopped."""

        def edit(party: Party) -> Party:
            now = self._calendar.now()
            refuse_if(reopen_refusal(party, player, now))
            return _reopened(party, player, now)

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
        """Whether the host plays too, or is in no ranking. It works on the podium of a closed party too."""

        def edit(party: Party) -> Party:
            seat, now = party.seat_of(player), self._calendar.now()
            if seat is None or not party.is_founder(player):
                refuse_if(_host_refusal(party, player))
            assert seat is not None
            if not plays and seat.plays and party.phase(now).is_racing:
                raise RefusedError(Refusal.STEP_OUT_AFTER_ROUND)
            if plays and seat.is_in and seat not in party.places:
                party = with_room(party, now)
            joined = now if plays and not seat.plays else seat.joined
            return party.with_seat(seat._replace(plays=plays, chose_role=True, joined=joined))

        return self._commit(code, edit)

    def show_big_screen(self, player: str, party: Party) -> Party:
        """A host who opens it is not a player, unless they have said so or have already played."""
        seat = party.seat_of(player)
        if seat is None or not party.may_download(player) or not seat.plays or seat.chose_role:
            return party
        if any(seat.number in points for points in self._store.points_by_round(party).values()):
            return party

        def edit(party: Party) -> Party:
            seat = party.seat_of(player)
            is_undecided = seat and not seat.chose_role and party.may_download(player)
            return party.with_seat(seat._replace(plays=False)) if seat and is_undecided else party

        return self._commit(party.code, edit)

    def set_locked(self, player: str, code: str, locked: bool) -> Party:
        """A race against the computer that is unlocked is a party like any other from then on."""

        def edit(party: Party, _: float) -> Party:
            return party.changed(locked=locked, against_computer=party.against_computer and locked)

        return self._as_host(player, code, edit)

    def remove(self, player: str, code: str, seat_number: int) -> Party:
        """Take somebody out of the party and its rankings, until the host lets them back in. They keep their points."""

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
            return (party if seat.has_left else with_room(party, now)).with_seat(seat._replace(removed=False))

        return self._as_host(player, code, edit)

    def rename(self, player: str, code: str, seat_number: int, typed: str) -> Party:
        """For this party only. The guest's own name stays as it is."""
        name = clean_name(typed)

        def edit(party: Party, _: float) -> Party:
            if seat_number == FOUNDER != party.host:
                raise RefusedError(Refusal.FOUNDER_KEEPS_NAME)
            return party.with_name(_guest(party, seat_number)._replace(named_by_host=True), name)

        return self._as_host(player, code, edit)

    def rename_all(self, player: str, code: str, names: Sequence[str]) -> Party:
        """Give each guest one of these, which are all different."""

        def edit(party: Party, _: float) -> Party:
            guests = [seat for seat in party.seats if seat.number not in {party.host, FOUNDER}]
            for seat, name in zip(guests, names, strict=False):
                party = party.with_name(seat._replace(named_by_host=True), name)
            return party

        return self._as_host(player, code, edit)

    def hand_over(self, player: str, code: str, seat_number: int) -> Party:
        def edit(party: Party, _: float) -> Party:
            if (seat := _guest(party, seat_number)).has_left:
                raise RefusedError(Refusal.NOT_A_GUEST)
            return party.with_host(seat.number)

        return self._as_host(player, code, edit)

    def end(self, player: str, code: str) -> Party:
        """Close the party, and any round under way with it."""
        return self._store_rival_scores(self._as_host(player, code, _closed))

    def close_for_operator(self, code: str) -> Party:
        """It is left with no host, so nobody can open it again."""
        return self._store_rival_scores(self.change(code, lambda party, now: _closed(party, now).changed(host=NO_HOST)))

    def take_over(self, player: str, code: str) -> Party:
        """A closed party stays closed."""

        def edit(party: Party) -> Party:
            now, seat = self._calendar.now(), party.seat_of(player)
            is_closed = party.phase(now) is Phase.CLOSED
            if is_closed and (party.closed_by_operator or not party.is_founder(player)):
                raise closed_refusal(party)
            refuse_if(take_over_refusal(party, player, party.host_is_gone(now)))
            assert seat is not None
            if party.is_founder(player):
                party = _taken_back(party, seat)
            elif seat.number != party.host:
                party = party.with_host(seat.number, stands_in=True)
            return party if is_closed else party.changed(host_seen=now)

        return self._commit(code, edit)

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
                raise closed_refusal(party)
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
            return now.changed(rival_scores=now.rival_scores | scores) if played in now.all_rounds else now

        return self._commit(party.code, edit)

    def _as_host(
        self, player: str, code: str, edit: Callable[[Party, float], Party], *, stand_in_too: bool = False
    ) -> Party:
        def edit_if_host(party: Party, now: float) -> Party:
            if not (stand_in_too and party.is_host(player)):
                refuse_if(_host_refusal(party, player))
            return edit(party.changed(host_seen=now), now)

        return self.change(code, edit_if_host)


def closed_refusal(party: Party) -> RefusedError:
    if party.closed_by_operator:
        return RefusedError(Refusal.PARTY_CLOSED_BY_OPERATOR)
    return RefusedError(Refusal.PARTY_CLOSED)


def rounds_refusal(party: Party) -> RefusedError | None:
    return RefusedError(Refusal.TOO_MANY_ROUNDS, limit=MAX_ROUNDS) if len(party.all_rounds) >= MAX_ROUNDS else None


def full_refusal(party: Party, away: frozenset[int]) -> RefusedError | None:
    """A party is full when every place is taken, and no guest who has one is away."""
    is_full = len(party.places) - len(_replaceable_seats(party, away)) >= MAX_PLAYERS
    return RefusedError(Refusal.PARTY_FULL, limit=MAX_PLAYERS) if is_full else None


def with_room(party: Party, now: float) -> Party:
    """With a free place. If there is none, whoever has been away longest leaves."""
    refuse_if(full_refusal(party, party.away(now)))
    return _without_longest_away(party, now, MAX_PLAYERS - 1)


def _without_longest_away(party: Party, now: float, most: int) -> Party:
    away = party.away(now)
    longest = sorted(_replaceable_seats(party, away), key=lambda seat: max(seat.joined, party.seen.get(seat.number, 0)))
    for seat in longest[: max(len(party.places) - most, 0)]:
        party = party.with_seat(seat._replace(has_left=True))
    return party


def without_stand_in(party: Party, now: float) -> Party:
    """The party is its founder's again, and another guest can take over at once."""
    return party.with_host(FOUNDER).changed(host_seen=now - HOST_AWAY_SECONDS)


def reopen_refusal(party: Party, player: str, now: float) -> RefusedError | None:
    """Its founder can always open a party again, and a host who was handed it can for a day."""
    if party.closed_by_operator or party.is_ahead_of(now):
        return closed_refusal(party)
    if party.is_founder(player):
        return None
    is_too_old = now >= party.last_opened + LONGEST_SECONDS
    return _host_refusal(party, player) or (closed_refusal(party) if is_too_old else None)


def take_over_refusal(party: Party, player: str, host_is_gone: bool) -> RefusedError | None:
    """Whoever opened the party can always take it back."""
    seat = party.seat_of(player)
    if party.closed_by_operator:
        return closed_refusal(party)
    if party.is_founder(player) or party.is_host(player):
        return None
    if seat is None or not seat.is_in:
        return RefusedError(Refusal.JOIN_BEFORE_TAKING_OVER)
    if party.locked and party.host_seat:
        return RefusedError(Refusal.PARTY_LOCKED)
    return None if host_is_gone else RefusedError(Refusal.HOST_IS_HERE)


def _host_refusal(party: Party, player: str) -> RefusedError | None:
    if party.is_in_charge(player):
        return None
    return RefusedError(Refusal.ONLY_STANDING_IN) if party.is_host(player) else RefusedError(Refusal.NOT_THE_HOST)


def _replaceable_seats(party: Party, away: frozenset[int]) -> list[Seat]:
    return [seat for seat in party.places if seat.number in away and seat.number not in {party.host, FOUNDER}]


def _taken_back(party: Party, founder: Seat) -> Party:
    """A founder who had left comes back. If every place is taken, they only host."""
    if not founder.is_in:
        plays = founder.plays and len(party.places) < MAX_PLAYERS
        party = party.with_seat(founder._replace(has_left=False, removed=False, plays=plays))
    return party.with_host(FOUNDER)


def _reopened(party: Party, player: str, now: float) -> Party:
    party = _without_longest_away(party, now, MAX_PLAYERS)  # one that an earlier release stored may have more
    if (seat := party.seat_of(player)) and seat.number == FOUNDER:
        party = _taken_back(party, seat)
        if party.phase(now) is Phase.CLOSED:
            party = party.changed(reopened=now)
    return party.changed(ended=False, host_seen=now)


def _guest(party: Party, number: int) -> Seat:
    seat = party.numbered(number)
    if seat is None or seat.removed or seat.number == party.host:
        raise RefusedError(Refusal.NOT_A_GUEST)
    return seat


def _with_round_ended(party: Party, now: float) -> Party:
    last = party.round
    if last is None or now >= last.closes:
        return party
    ended = [] if now < last.opens else [last.model_copy(update={'closes': now})]
    scores = {round_id: scores for round_id, scores in party.rival_scores.items() if round_id != last.id}
    return party.changed(rounds=(*party.rounds[:-1], *ended), rival_scores=scores)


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
