"""Sharing and answering challenges, and the tallies between friends."""

from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.stateful import initialize, precondition, rule

from tests.support.earned.games import RULES, Games
from tests.support.earned.world import Person, devices, moves, pick, picks

answerers = st.dictionaries(devices, moves, min_size=1, max_size=3)


class Shared(NamedTuple):
    code: str
    sender: Person
    score: int
    time: float


class Try(NamedTuple):
    challenge: Shared
    friend: Person
    run: str
    score: int
    time: float


class Challenges(Games):
    def __init__(self, database):
        self.shared, self.tries, self.unseen = [], [], set()
        super().__init__(database)

    def deleted(self, person):
        super().deleted(person)
        self.shared = [one for one in self.shared if one.sender.now is not person]
        self.tries = [one for one in self.tries if person not in (one.friend.now, one.challenge.sender.now)]

    @initialize(device=devices, count=moves, friends=answerers)
    def begin_with_a_challenge(self, device, count, friends):
        self.share_a_challenge(device, count, friends)

    @rule(device=devices, count=moves, friends=answerers)
    def share_a_challenge(self, device, count, friends):
        person, runs, began = self.person[device], self.services.runs, self.time
        number = next(self.numbers)
        run = runs.free(person.id, RULES[number % len(RULES)], f'c{number}')
        run = runs.give_up(self.play_for_best(person, run, count))
        self.shared.append(Shared(self.services.challenges.share(run).code, person, run.game.score, began))
        self.answer_a_challenge(0, friends)

    @precondition(lambda self: self.shared)
    @rule(number=picks, friends=answerers)
    def answer_a_challenge(self, number, friends):
        shared, runs = pick(self.shared, number), self.services.runs
        if challenge := self._find(shared):
            for device, count in friends.items():
                friend, began = self.person[device], self.time
                run = self.services.challenges.take_up(friend.id, challenge)
                run = runs.give_up(self.play_for_best(friend, runs.again(run), count))
                self.tries.append(Try(shared, friend, run.id, run.game.score, began))
                self.unseen.add(run.id)

    def check(self):
        super().check()
        for sender, shared in {one.sender.now: one for one in self.shared}.items():
            if self._find(shared):
                for friend in self.people:
                    if friend is not sender:
                        self._check_tally(friend, sender, self.services.answers.tally_against(friend.id, shared.code))
            self._check_answers(sender)

    def _find(self, shared):
        challenge = self.shown('a challenge', None, self.services.challenges.find(shared.code))
        self.expect(challenge or shared.time < self.pruned_before, 1, 'a challenge', f'{shared} is gone')
        return challenge

    def _check_tally(self, person, friend, tally):
        leads = [
            (one.score - one.challenge.score if one.friend.now is person else one.challenge.score - one.score, one)
            for one in self.tries
            if {one.friend.now, one.challenge.sender.now} == {person, friend}
        ]
        for side, sign, shown in (('won', 1, tally.won), ('lost', -1, tally.lost)):
            counted = [one for lead, one in leads if lead * sign > 0]
            kept = [one for one in counted if one.time >= self.ranked_pruned_before]
            self.expect_figure('a tally', (person, friend, side), shown, len(kept), len(counted))

    def _check_answers(self, sender):
        answers = self.services.answers
        theirs = {one.run: one for one in self.tries if one.challenge.sender.now is sender is not one.friend.now}
        recent = [run for run, one in theirs.items() if one.time >= self.pruned_before]
        if self.unseen.intersection(recent):
            self.expect(answers.has_new(sender.id), 1, 'an unseen answer', f'{sender} is not told of it')
        if self.is_reading:
            listed = self.shown('the list of answers', sender, answers.read(sender.id, 1))
            if listed.answers:
                answers.mark_seen(sender.id, listed.answers[0])
            self.unseen -= set(theirs)
            is_whole = listed.has_older or set(recent) <= {answer.run for answer in listed.answers}
            self.expect(is_whole, 1, 'the list of answers', f'{sender} has {listed}, without some of {recent}')
            by_name = {person.name: person for person in self.people}
            for answer in listed.answers:
                if friend := theirs[answer.run].friend.now if answer.run in theirs else by_name.get(answer.name):
                    self._check_tally(sender, friend, answer.tally)
