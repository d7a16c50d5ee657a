"""Posting to the daily's leaderboard, and the operator who hides the names on it."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from engine.admin.service import PlayerName
from tests.support.earned.games import Games
from tests.support.earned.world import DAY, Person, pick, picks

OPERATOR = 'operator'


@dataclass
class Entry:
    id: int
    person: Person
    day: date
    score: int
    name: str


class Hiding(NamedTuple):
    entry: Entry
    name: str
    own_name: str
    """What its player was called then. An entry of a closed day may have an older name."""


class Leaderboards(Games):
    def __init__(self, database):
        self.entries, self.hidings = [], []
        super().__init__(database)
        self.services.admin.use_link(OPERATOR, self.services.admin.new_link())

    def posted(self, person, day):
        super().posted(person, day)
        self.services.daily.post(person.id, day, self.typed_name(person))
        if not any(entry.person.now is person and entry.day == day for entry in self.entries):
            number = self.services.daily.player_day(person.id, day).entry.id
            self.entries.append(Entry(number, person, day, self.careers[person].scores[day], person.name))

    def renamed(self, person):
        super().renamed(person)
        for entry in self.entries:
            if entry.person.now is person and entry.day >= self.today - DAY:
                entry.name = person.name

    def deleted(self, person):
        super().deleted(person)
        self.entries = [entry for entry in self.entries if entry.person.now is not person]
        self.hidings = [hiding for hiding in self.hidings if hiding.entry in self.entries]

    @precondition(lambda self: self.entries)
    @rule(number=picks)
    def hide_a_name(self, number):
        entry = pick(self.entries, number)
        if entry.name not in self.hidden:
            self.services.admin.hide(OPERATOR, entry.id, 'name')
            self.hidings.append(Hiding(entry, entry.name, entry.person.now.name))
            self.hidden.add(entry.name)

    @precondition(lambda self: self.hidings)
    @rule(number=picks, is_replaced=st.booleans())
    def put_a_name_back(self, number, is_replaced):
        """A name that its player has replaced does not come back."""
        hiding = self.hidings.pop(number % len(self.hidings))
        person = hiding.entry.person.now
        if is_replaced:
            self.typed_name(person)
        self.services.admin.put_back_name(OPERATOR, PlayerName(person.id, hiding.name, f'entry {hiding.entry.id}'))
        if person.name in (hiding.name, hiding.own_name):
            self.hidden.remove(hiding.name)
        else:
            for entry in self.entries:
                if entry.name == hiding.name:
                    entry.name = person.name

    def check(self):
        super().check()
        for day in sorted({entry.day for entry in self.entries})[-4:]:
            top = self.shown('a leaderboard', None, self.services.daily.standings(day).top)
            shown, posted = {line.id: line for line in top}, [entry for entry in self.entries if entry.day == day]
            scores = {entry.id: entry.score for entry in posted}
            self.expect({line.id: line.score for line in top} == scores, 1, 'a leaderboard', f'{top}, not {scores}')
            for entry in posted:
                if entry.name not in self.hidden:
                    self.expect(shown[entry.id].name == entry.name, 5, "an entry's name", f'{top}, not {entry}')
