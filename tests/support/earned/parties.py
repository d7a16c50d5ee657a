"""Parties: who has a seat, who runs them, and what each round came to."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from engine.refusals import Refusal
from tests.support.earned.world import (
    DAY_SECONDS,
    DEVICES,
    LIMITS,
    World,
    devices,
    each_device,
    pick,
    picks,
    some_devices,
    unless_refused,
)
from tests.support.games import drop, poor_moves

NOT_NOW = (Refusal.PARTY_CLOSED, Refusal.NOT_THE_HOST, Refusal.ONLY_STANDING_IN, Refusal.NOT_A_GUEST)
NOT_THAT_SEAT = (Refusal.HOST_CANNOT_LEAVE, Refusal.FOUNDER_STAYS, Refusal.FOUNDER_KEEPS_NAME, Refusal.PARTY_FULL)
NO_MOVE = (Refusal.TIME_IS_UP, Refusal.NOT_IN_ROUND, Refusal.POSITION_CHANGED)
NO_WAY_IN = (Refusal.PARTY_CLOSED, Refusal.PARTY_FULL, Refusal.REMOVED_FROM_PARTY)


class Seat:
    def __init__(self, person):
        self.person = person
        self.names = {person.name}
        """What it may be called. After linking, that is the name of either seat."""
        self.is_named_by_host = False
        self.state = 'in'
        self.points = {}
        """By the id of the round."""
        self.page = None
        """The board that their page last had, which stays open when they go."""


class Party:
    def __init__(self, code, founder, opened):
        self.code, self.founder = code, founder
        self.opened = self.reopened = opened
        self.seats = [Seat(founder)]
        self.games = [[]]
        """The rounds of each."""

    def seat(self, person):
        return next((seat for seat in self.seats if seat.person.now is person), None)


class Parties(World):
    def __init__(self, database):
        self.parties = []
        super().__init__(database)

    @property
    def recent_parties(self):
        return [party for party in self.parties if self.time - party.reopened < DAY_SECONDS]

    def linked(self, kept, absorbed):
        super().linked(kept, absorbed)
        for party in self.parties:
            both = [seat for seat in party.seats if seat.person.now is kept]
            for seat in both:
                seat.page = None
            if len(both) == 2:
                stays, goes = sorted(both, key=lambda seat: ['in', 'left', 'removed'].index(seat.state))
                party.seats.remove(goes)
                stays.names |= goes.names
                stays.is_named_by_host |= goes.is_named_by_host
                for round_id, points in goes.points.items():
                    stays.points[round_id] = max(points, stays.points.get(round_id, 0))

    def stepped(self):
        """Any pruning may take a party in which nobody has points."""
        super().stepped()
        self.parties = [
            party
            for party in self.parties
            if party.opened >= self.ranked_pruned_before
            and (party.opened >= self.pruned_before or any(seat.points for seat in party.seats))
        ]

    def deleted(self, person):
        super().deleted(person)
        for party in self.parties:
            party.seats = [seat for seat in party.seats if seat.person.now is not person]
        self.parties = [party for party in self.parties if party.seats]

    @rule(who=some_devices, race=st.none() | each_device(st.integers(0, 2)))
    def open_a_party(self, who, race):
        founder = self.person[who[0]]
        with unless_refused(Refusal.TOO_MANY_PARTIES):
            code = self.services.parties.open(founder.id, self.typed_name(founder)).code
            self.parties.append(Party(code, founder, self.time))
            hosted = [one for one in self.services.parties.joined_by(founder.id) if one.is_host(founder.id)]
            self.expect(len(hosted) <= LIMITS['MAX_HOSTED'], 6, 'the number of parties after opening one', hosted)
            for device in who[1:]:
                self._join(self.parties[-1], self.person[device])
            if race:
                self.race(0, race, ends=True)

    @rule(number=picks, who=some_devices, later=st.booleans())
    def join_a_party(self, number, who, later):
        """Then everyone who is in it has its page open."""
        party = self._party(number)
        self.pass_time(20 * later)
        for device in who:
            self._join(party, self.person[device])
        stored = self._stored(party)
        self.services.parties.hosting.note_presence(stored, [seat.number for seat in stored.seats if seat.is_in])

    @rule(number=picks, who=each_device(st.integers(0, 2)), ends=st.booleans())
    def race(self, number, who, ends):
        party, hosting = self._party(number), self.services.parties.hosting
        host = self._host(party)
        with unless_refused(*NOT_NOW, Refusal.PARTY_OVER, Refusal.TOO_MANY_ROUNDS, Refusal.NOBODY_PLAYING):
            round_ = hosting.start_round(host, party.code).round
            if round_ not in party.games[-1]:
                party.games[-1].append(round_)
            self.pass_time(4)
            for device, count in who.items():
                if seat := party.seat(self.person[device]):
                    self._race(party, seat, count)
            if ends:
                party.games[-1][-1] = hosting.end_round(host, party.code).round

    @rule(number=picks, which=picks, what=st.sampled_from(['leave', 'remove', 'rename', 'let back in', 'hand over']))
    def change_a_seat(self, number, which, what):
        party, hosting = self._party(number), self.services.parties.hosting
        seat, host = pick(party.seats, which), self._host(party)
        player = seat.person.now.id
        stored = self._stored(party).seat_of(player)
        with unless_refused(*NOT_NOW, *NOT_THAT_SEAT):
            if what == 'leave' and seat.state == 'in':
                self.services.parties.leave(player, party.code)
                seat.state = 'left'
            elif what == 'remove' and stored:
                hosting.remove(host, party.code, stored.number)
                seat.state = 'removed'
            elif what == 'rename' and stored:
                hosting.rename(host, party.code, stored.number, name := self.new_name())
                seat.names, seat.is_named_by_host = {name}, True
            elif what == 'let back in' and seat.state == 'removed':
                is_in = hosting.let_back_in(host, party.code, stored.number).seat_of(player).is_in
                self._note_who_gave_way(party)
                seat.state = 'in' if is_in else 'left'
            elif what == 'hand over' and stored:
                hosting.hand_over(host, party.code, stored.number)

    @rule(number=picks, usurper=st.none() | devices, closes=st.booleans(), again=st.booleans())
    def run_a_party(self, number, usurper, closes, again):
        party, hosting = self._party(number), self.services.parties.hosting
        if usurper:
            self.pass_time(70)
            with unless_refused(*NOT_NOW, Refusal.JOIN_BEFORE_TAKING_OVER, Refusal.HOST_IS_HERE):
                hosting.take_over(self.person[usurper].id, party.code)
            self._note_founder(party)
        with unless_refused(*NOT_NOW, Refusal.TOO_MANY_ROUNDS):
            if closes:
                ended = hosting.end(self._host(party), party.code)
                party.games[-1][-1:] = ended.rounds[-1:]
            if again and not hosting.play_again(self._host(party), party.code).rounds and party.games[-1]:
                party.games.append([])
        self._note_founder(party)

    @rule(number=picks)
    def take_a_party_back(self, number):
        """Its founder always can, so no refusal is allowed for."""
        party, hosting = (
            pick(self.parties, number) if self.parties else self._party(number),
            self.services.parties.hosting,
        )
        if not (founder := party.founder.now).is_deleted:
            hosting.take_over(founder.id, party.code)
            self.expect(
                hosting.reopen(founder.id, party.code).is_host(founder.id), 1, 'the host', f'it is not {founder}'
            )
            party.seat(founder).state, party.reopened = 'in', self.time

    def check(self):
        super().check()
        for party in self.parties[-3:]:
            if party in self.recent_parties:
                self._check_seats(party)
            if not party.founder.now.is_deleted:
                self._check_results(party)

    def _party(self, number):
        """A party lasts for hours and most steps take days, so one is opened if there is none."""
        if not self.recent_parties:
            self.open_a_party((DEVICES * 2)[number : number + 3], dict.fromkeys(DEVICES, 1) if number % 2 else None)
        return pick(self.recent_parties, number)

    def _stored(self, party):
        return self.services.parties.read(party.code).party

    def _host(self, party):
        seat = self._stored(party).host_seat
        return seat.player if seat else 'nobody'

    def _note_founder(self, party):
        """A founder who had left is back once they run the party again."""
        if (seat := party.seat(party.founder.now)) and self._stored(party).seat_of(party.founder.now.id).is_in:
            seat.state = 'in'

    def _join(self, party, person):
        with unless_refused(*NO_WAY_IN):
            self.services.parties.join(person.id, party.code, self.typed_name(person))
            self._note_who_gave_way(party)
            if not party.seat(person):
                party.seats.append(Seat(person))
            seat = party.seat(person)
            self.expect(seat.state != 'removed', 4, 'a removal', f'{person} has walked back in')
            if seat.state == 'left' and not seat.is_named_by_host:
                seat.names.add(person.name)
            seat.state = 'in'

    def _note_who_gave_way(self, party):
        """In a full party a guest who is away makes room, which is as if they had left."""
        stored, seats = self._stored(party), [seat for seat in party.seats if seat.state == 'in']
        if len(seats) >= LIMITS['MAX_PLAYERS']:
            for seat in seats:
                if stored.seat_of(seat.person.now.id).has_left and seat.person.now is not party.founder.now:
                    seat.state = 'left'

    def _race(self, party, seat, count):
        parties, player = self.services.parties, seat.person.now.id
        if seat.state == 'in':
            seat.page = parties.lives(player, party.code)
        for _ in range(count if seat.page and seat.page.player == player else 0):
            if (run := seat.page.run) and not run.ended:
                with unless_refused(*NO_MOVE):
                    seat.page, _ = parties.play(player, seat.page, drop(run, next(poor_moves(run.game))))
                    if seat.state == 'in':
                        seat.points[seat.page.round.id] = seat.page.score

    def _check_seats(self, party):
        scene = self.shown("a party's page", None, self.services.parties.read(party.code).scene(self.time))
        playing, rounds = scene.party.players, scene.party.all_rounds
        self.expect(len(playing) <= LIMITS['MAX_PLAYERS'], 6, 'the number of players', playing)
        self.expect(len(rounds) <= LIMITS['MAX_ROUNDS'], 6, 'the number of rounds', rounds)
        for seat in party.seats:
            if stored := scene.party.seat_of(seat.person.now.id):
                self.expect(stored.is_in == (seat.state == 'in'), 4, 'a seat', f'{stored} should be {seat.state}')
                self.expect(stored.name in self._names(seat), 4, "a seat's name", f'{stored}, not {seat.names}')

    def _check_results(self, party):
        founder = party.founder.now
        for game, rounds in enumerate(party.games, start=1):
            ended = [one.id for one in rounds if one.closes <= self.time]
            earned = {seat: [seat.points.get(one, 0) for one in ended] for seat in party.seats}
            if not any(map(any, earned.values())):
                continue
            lines = []
            with unless_refused(Refusal.NOT_THE_HOST, Refusal.NO_SUCH_PARTY_GAME):
                lines = self.services.parties.results(founder.id, party.code, game)
            self.shown("a party's results", founder, lines)
            for seat, points in earned.items():
                if any(points):
                    found = any(line.rounds == points and line.entrant.name in self._names(seat) for line in lines)
                    number = 1 if seat.state == 'in' else 4
                    self.expect(found, number, "a party's result", f'{seat.names} had {points}, but see {lines}')

    def _names(self, seat):
        return seat.names | {''} if seat.names & self.hidden else seat.names
