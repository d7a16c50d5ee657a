"""Opening, finding, joining and playing in parties. What only a host may do is in `hosting`."""

import re
import secrets
import unicodedata
from collections import Counter
from contextlib import suppress
from hashlib import sha256

from engine.blocks import Turn
from engine.party.lives import Lives
from engine.party.party import LONGEST_SECONDS, Party, Phase, Seat
from engine.party.rivals import final_score, play_round
from engine.party.scene import Snapshot, Who
from engine.refusals import Refusal
from engine.service.calendar import DAY, Calendar
from engine.service.channel import Channel
from engine.service.drop import Drop
from engine.service.errors import NotFoundError, RefusedError
from engine.service.guesses import Guesser, Guesses
from engine.service.hosting import MAX_PLAYERS, Hosting
from engine.service.names import MAX_TYPED, clean_name
from engine.service.runs import Runs
from engine.store.database import Database
from engine.store.errors import ConflictError
from engine.store.parties import PartyStore

MAX_HOSTED = 3
MAX_SEATS = 200  # with those who were removed
MAX_LISTED = 10
CODE_KEPT_SECONDS = 7 * DAY.total_seconds()
UNLUCKY = re.compile('69|88|420|666|911')  # numbers that a room would read something into
GROUPED_DIGITS = re.compile(r'\d(?:[\s.\-\u2010-\u2015\u2212\u30fc\uff0d]*\d)*')  # with spaces, stops or any dashes


def new_code() -> str:
    """Six digits: they spell nothing, can be read aloud in any language, and bring up a phone's number pad."""
    while UNLUCKY.search(code := str(100_000 + secrets.randbelow(900_000))):
        pass
    return code


def read_code(typed: str) -> str:
    """A code as people pass it on: in the digits of any script, in groups, in a sentence, or in a link.

    >>> read_code(' 482-915'), read_code('٤٨٢ ٩١٥'), read_code('Join me: http://10.0.0.2:8080/party/482915.')
    ('482915', '482915', '482915')
    """
    text = ''.join(str(unicodedata.decimal(one, one)) for one in typed[:MAX_TYPED] if unicodedata.category(one) != 'Cf')
    if in_links := re.findall(r'/(\d{6})(?!\d)', text):
        return str(in_links[-1])
    numbers = {re.sub(r'\D', '', number) for number in GROUPED_DIGITS.findall(text)}
    codes = [number for number in numbers if len(number) == 6]
    if len(codes) != 1:
        raise NotFoundError(Refusal.BAD_PARTY_CODE)
    return codes[0]


def invitation_key(party: Party) -> str:
    """For the party's QR code. It is too long to guess, so whoever has it is let past the limit on wrong codes."""
    founder = party.seats[0].player  # a random id that no guest is shown
    return sha256(f'{party.code}/{party.opened}/{founder}'.encode()).hexdigest()[:12]


def join_refusal(party: Party, player: str) -> RefusedError | None:
    """Why a player cannot come in, or back in."""
    if seat := party.seat_of(player):
        return RefusedError(Refusal.REMOVED_FROM_PARTY) if seat.removed else None
    if party.locked:
        return RefusedError(Refusal.PARTY_LOCKED)
    if len(party.players) >= MAX_PLAYERS:
        return RefusedError(Refusal.PARTY_FULL, limit=MAX_PLAYERS)
    if len(party.seats) >= MAX_SEATS:
        return RefusedError(Refusal.PARTY_OUT_OF_SEATS, limit=MAX_SEATS)
    return None


class Parties:
    """All that anybody may do with a party."""

    def __init__(self, database: Database, calendar: Calendar, channel: Channel, runs: Runs) -> None:
        self._store = PartyStore(database)
        self._calendar = calendar
        self._runs = runs
        self._guesses = Guesses(calendar)
        self.hosting = Hosting(self._store, calendar, channel)

    def open(self, player: str, name: str) -> Party:
        """A new party, with the player as its host."""
        name, now = clean_name(name), self._calendar.now()

        def check(joined: list[Party]) -> None:
            if sum(party.is_host(player) and party.phase(now) is not Phase.CLOSED for party in joined) >= MAX_HOSTED:
                raise RefusedError(Refusal.TOO_MANY_PARTIES, limit=MAX_HOSTED)

        for _ in range(20):
            party = Party(code=new_code(), opened=now, host_seen=now)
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
        raise NotFoundError(Refusal.PARTY_CLOSED) if party else NotFoundError(Refusal.NO_SUCH_PARTY, code=code)

    def join(self, player: str, code: str, name: str) -> Party:
        """Take a seat, in the round under way if there is one. Joining twice changes nothing."""
        name = clean_name(name)

        def edit(party: Party, now: float) -> Party:
            if refusal := join_refusal(party, player):
                raise refusal
            if party.seat_of(player):
                return party
            # The version never repeats, so nobody inherits the number of a seat that was deleted.
            return party.with_seat(Seat(party.version, player, party.free_name(name), now))

        return self.hosting.change(code, edit)

    def read(self, code: str, before: Snapshot | None = None) -> Snapshot:
        """All of a party. What cannot have changed since an earlier snapshot is taken from that."""
        party = self._store.get(code)
        if party is None:
            raise NotFoundError(Refusal.PARTY_CLOSED)
        numbers = {seat.number for seat in party.seats}  # a merge removes a seat, and moves its points to another
        if before and before.party.round == party.round and all(seat.number in numbers for seat in before.party.seats):
            return self.read_moves(before._replace(party=party))
        rivals = {one: play_round(one, party.round) for one in party.round.rivals} if party.round else {}
        earlier = Counter[Who]()
        earlier.update(self._store.earlier_points(party))
        for round_ in party.rounds[:-1]:
            earlier.update({strength: final_score(strength, round_) for strength in round_.rivals})
        return self.read_moves(Snapshot(party, {}, rivals, earlier))

    def read_moves(self, before: Snapshot) -> Snapshot:
        """Only the scores and the boards, read again."""
        party = before.party
        return (
            before._replace(round_scores=self._store.round_scores(party.code, party.round)) if party.round else before
        )

    def lives(self, player: str, code: str) -> Lives:
        """The player's lives in the latest round. Somebody who is not playing has none."""
        party = self._store.get(code)
        round_ = party.round_for(player) if party else None
        runs = self._store.lives(player, code, round_) if round_ else ()
        return Lives(code=code, player=player, round=round_, runs=runs).at(self._calendar.now())

    def refresh(self, lives: Lives) -> Lives:
        return self.lives(lives.player, lives.code)

    def play(self, player: str, lives: Lives, drop: Drop) -> tuple[Lives, Turn]:
        """Judge a drop and commit it, as in any other run."""
        if lives.run is None:
            raise RefusedError(Refusal.NOT_IN_ROUND)
        run, turn = self._runs.play(player, lives.run, drop)
        return lives.after(run), turn
