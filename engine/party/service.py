"""Opening, finding, joining and playing in parties. What only a host may do is in `hosting`."""

import math
import re
import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from engine.blocks import Turn
from engine.calendar import DAY, Calendar
from engine.channel import Channel
from engine.errors import ConflictError, NotFoundError, RefusedError, refuse_if
from engine.party.codes import Guesser, Guesses, invitation_key, new_code, read_code
from engine.party.hosting import Hosting, closed_refusal, full_refusal, rounds_refusal, with_room, without_stand_in
from engine.party.lives import Lives
from engine.party.mode import Round
from engine.party.rivals import RIVALS, RoundScore, Timeline, final_score, play_round
from engine.party.rules import FOUNDER, LONGEST_SECONDS, Party, Phase, Seat
from engine.party.scene import ResultLine, Snapshot, Who
from engine.party.store import PartyStore
from engine.players.device_store import DeviceStore
from engine.players.names import Names
from engine.refusals import Refusal
from engine.runs.drop import Drop
from engine.runs.service import Runs
from engine.store.database import Database

MAX_HOSTED = 3
MAX_SEATS = 200  # with those who were removed
MAX_LISTED = 10
MAX_CLOSED_LISTED = 100
STILL_AT_PARTY_SECONDS = 30 * 60  # after its last round
CODE_KEPT_SECONDS = 7 * DAY.total_seconds()


def join_refusal(party: Party, player: str, away: frozenset[int]) -> RefusedError | None:
    """Why a player cannot come in, or back in."""
    if seat := party.seat_of(player):
        if seat.removed:
            return RefusedError(Refusal.REMOVED_FROM_PARTY)
        return full_refusal(party, away) if seat.has_left and (seat.plays or seat.number != FOUNDER) else None
    if party.locked:
        return RefusedError(Refusal.PARTY_LOCKED)
    if len(party.seats) >= MAX_SEATS:
        return RefusedError(Refusal.PARTY_OUT_OF_SEATS, limit=MAX_SEATS)
    return full_refusal(party, away)


class Parties:
    """All that anybody may do with a party."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel, runs: Runs, names: Names) -> None:
        self._names = names
        self._store = PartyStore(database)
        self._devices = DeviceStore(database)
        self._calendar = calendar
        self._runs = runs
        self._guesses = Guesses(calendar)
        self.hosting = Hosting(self._store, calendar, channel)

    def open(self, player: str, name: str) -> Party:
        """A new party, with the player as its host."""
        return self._open(player, self._names.choose(player, name))

    def race_alone(self, player: str, name_if_none: str) -> Party:
        """A round against the three rivals, begun at once, in the player's last such party if that is still open."""
        last = next((one for one in self.joined_by(player) if one.against_computer), None)
        if last and rounds_refusal(last) and not last.phase(self._calendar.now()).is_racing:
            self.hosting.end(player, last.code)  # its player has no control that closes it
            last = None
        code = (last or self._open(player, self._name_for(player, name_if_none), against_computer=True)).code

        def edit(party: Party, now: float) -> Party:
            if party.phase(now).is_racing:
                return party
            fresh = party.with_new_game().changed(rivals=party.rivals or tuple(RIVALS))
            return fresh.with_seat(party.seats[0]._replace(plays=True, chose_role=True))

        self.hosting.change(code, edit)
        return self.hosting.start_round(player, code)

    def _name_for(self, player: str, name_if_none: str) -> str:
        """The player's name, or else `name_if_none`. Storing an empty name keeps that from becoming their own."""
        if name := self._names.of(player):
            return name
        self._names.go_without(player)
        return name_if_none

    def _open(self, player: str, name: str, *, against_computer: bool = False) -> Party:
        now = self._calendar.now()

        def check(joined: list[Party]) -> None:
            alike = (party for party in joined if party.against_computer == against_computer)
            if sum(party.is_host(player) and party.phase(now) is not Phase.CLOSED for party in alike) >= MAX_HOSTED:
                raise RefusedError(Refusal.TOO_MANY_PARTIES, limit=MAX_HOSTED)

        for _ in range(20):
            party = Party(
                code=new_code(), opened=now, host_seen=now, locked=against_computer, against_computer=against_computer
            )
            party = party.with_seat(Seat(party.host, player, party.free_name(name), now))
            with suppress(ConflictError):
                self._store.add(party, now - CODE_KEPT_SECONDS, check)
                return party
        raise RefusedError(Refusal.NO_PARTY_CODE_LEFT)

    def joined_by(self, player: str) -> list[Party]:
        """The open parties that the player can go back to."""
        now = self._calendar.now()
        recent = self._store.joined_since(player, now - LONGEST_SECONDS, MAX_LISTED)
        return [party for party in recent if party.phase(now) is not Phase.CLOSED]

    def closed_for(self, player: str) -> list[Party]:
        """The latest closed parties that the player was in, without their seats."""
        now = self._calendar.now()
        return [one for one in self._store.latest_of(player, MAX_CLOSED_LISTED) if one.phase(now) is Phase.CLOSED]

    def way_back(self, player: str, run_id: str) -> Party | None:
        """From the review of a run: the party that the player is still at, or else the one that the run is from."""
        now = self._calendar.now()
        for one in self.joined_by(player):
            if one.round and now - one.round.closes < STILL_AT_PARTY_SECONDS:
                return one
        life = self._store.life_of(run_id)
        party = self._store.get(life.code) if life else None
        return party if party and party.seat_of(player) else None

    def find(self, guesser: Guesser, typed: str, key: str = '') -> Party:
        """The party with a code. Whoever has a seat or its key is let through, whatever anybody has typed."""
        code = read_code(typed)
        party = self._store.get(code)
        if party and party.seat_of(guesser.player):
            return party
        is_open = party is not None and party.phase(self._calendar.now()) is not Phase.CLOSED
        if not (party and secrets.compare_digest(key.encode(), invitation_key(party).encode())):
            self._guesses.judge(guesser, is_right=is_open)
        if party and is_open:
            return party
        raise NotFoundError(closed_refusal(party).reason) if party else NotFoundError(Refusal.NO_SUCH_PARTY, code=code)

    def join(self, player: str, code: str, name: str) -> Party:
        """Take a seat, in the round under way if there is one. Joining twice changes nothing."""
        name = self._names.choose(player, name)

        def edit(party: Party, now: float) -> Party:
            refuse_if(join_refusal(party, player, party.away(now)))
            seat = party.seat_of(player)
            if seat and seat.is_in:
                return party
            if seat is None or seat.plays or seat.number != FOUNDER:
                party = with_room(party, now)
            if seat:
                back = seat._replace(has_left=False)
                party = party.with_seat(back) if seat.named_by_host else party.with_name(back, name)
                return party.changed(seen=party.seen | {seat.number: now})
            # The version never repeats, so nobody inherits the number of a seat that was deleted.
            return party.with_seat(Seat(party.version, player, party.free_name(name), now))

        return self.hosting.change(code, edit)

    def correct_name(self, player: str, code: str, typed: str) -> Party:
        """In the lobby. Later the host may have chosen names for the big screen."""
        name = self._names.choose(player, typed)

        def edit(party: Party, _: float) -> Party:
            seat = party.seat_of(player)
            if seat is None or not seat.is_in or party.rounds:
                raise RefusedError(Refusal.NAME_FIXED_IN_PARTY)
            if seat.named_by_host:
                raise RefusedError(Refusal.NAME_GIVEN_BY_HOST)
            return party.with_name(seat, name)

        return self.hosting.change(code, edit)

    def leave(self, player: str, code: str) -> Party:
        """A seat that can have no points, and no name from the host, is given up. Any other is kept for a return."""

        def edit(party: Party, now: float) -> Party:
            seat = party.seat_of(player)
            if seat is None or not seat.is_in:
                return party
            if party.is_in_charge(player):
                raise RefusedError(Refusal.HOST_CANNOT_LEAVE)
            if party.is_host(player):
                party = without_stand_in(party, now)
            is_kept = party.all_rounds or seat.named_by_host or seat.number == FOUNDER
            return party.with_seat(seat._replace(has_left=True)) if is_kept else party.without(seat)

        return self.hosting.change(code, edit)

    def results(self, player: str, code: str, game: int | None = None) -> list[ResultLine]:
        """Everyone's points in each round of a game, for the founder or a host who was handed the party.

        Games count from 1. The default is the latest in which a round has ended.
        """
        party = self._store.get(code) if re.fullmatch('[0-9]{6}', code) else None
        if party is None or not party.may_download(player):
            raise NotFoundError(Refusal.NOT_THE_HOST)
        games = party.finished_games(self._calendar.now()) or [()]
        if game is not None and not 1 <= game <= len(games):
            raise NotFoundError(Refusal.NO_SUCH_PARTY_GAME)
        rounds = games[(game or len(games)) - 1]
        joined_before = rounds[-1].closes if rounds in party.earlier_games else math.inf
        ranked = party.as_ranked_in(rounds) if rounds in party.earlier_games else party
        return Snapshot(ranked, {}, {}, {}).result_lines(self._points(party, rounds), joined_before)

    def read(self, code: str, before: Snapshot | None = None) -> Snapshot:
        """All of a party. What cannot have changed since an earlier snapshot is taken from that."""
        party = self._store.get(code)
        if party is None:
            raise NotFoundError(Refusal.PARTY_CLOSED)
        numbers = {seat.number for seat in party.seats}  # a merge removes a seat, and moves its points to another
        is_same = before and (before.party.rounds, before.party.earlier_games) == (party.rounds, party.earlier_games)
        if before and is_same and all(seat.number in numbers for seat in before.party.seats):
            return self.read_moves(before._replace(party=party))
        last, earlier, last_game = party.round, Counter[Who](), Counter[Who]()
        last_games_rounds = party.earlier_games[-1] if party.earlier_games else ()
        for number, points in enumerate(self._points(party, last_games_rounds + party.rounds[:-1])):
            (last_game if number < len(last_games_rounds) else earlier).update(points)
        stored = party.rival_scores.get(last.id) if last and last.closes <= self._calendar.now() else None
        if stored:
            rivals = {strength: Timeline([], [RoundScore(score)]) for strength, score in stored.items()}
        else:
            rivals = {strength: play_round(strength, last) for strength in last.rivals} if last else {}
        return self.read_moves(Snapshot(party, {}, rivals, earlier, last_game))

    def _points(self, party: Party, rounds: Sequence[Round]) -> list[Counter[Who]]:
        """For each round. One from an earlier release has no stored scores for its rivals."""
        by_seat, found = self._store.points_by_round(party) if rounds else {}, []
        for round_ in rounds:
            points = Counter[Who]()
            points.update(by_seat[round_.id])
            points.update(party.rival_scores.get(round_.id) or {one: final_score(one, round_) for one in round_.rivals})
            found.append(points)
        return found

    def read_moves(self, before: Snapshot) -> Snapshot:
        """Only the scores and the boards, read again."""
        party = before.party
        if party.round is None:
            return before
        has_ended = party.round.closes <= self._calendar.now() or party.phase(self._calendar.now()) is Phase.CLOSED
        return before._replace(round_scores=self._store.round_scores(party.code, party.round, has_ended=has_ended))

    def lives(self, player: str, code: str) -> Lives:
        """The player's lives in the latest round. Somebody who is not playing has none."""
        party = self._store.get(code)
        round_ = party.round_for(player) if party else None
        runs = self._store.lives(player, code, round_) if round_ else ()
        earlier = self._store.last_lives(player, party) if party and party.rounds[1:] and not runs else ()
        return Lives(code=code, player=player, round=round_, runs=runs, earlier=earlier).at(self._calendar.now())

    def refresh(self, lives: Lives) -> Lives:
        return self.lives(lives.player, lives.code)

    def play(self, player: str, lives: Lives, drop: Drop) -> tuple[Lives, Turn]:
        """Judge a drop and commit it, as in any other run."""
        if lives.run is None:
            raise RefusedError(Refusal.NOT_IN_ROUND)
        if not lives.run.stored:  # leaving ends a stored life, so only a first move has to ask
            seat = self._store.seat_of(player, lives.code)
            if seat is None and (heir := self._devices.heir(player)):  # linking moves the seat
                seat = self._store.seat_of(heir, lives.code)
            if not (seat and seat.is_player):
                raise RefusedError(Refusal.NOT_IN_ROUND)
        run, turn = self._runs.play(player, lives.run, drop)
        return lives.after(run), turn
