"""What every feature's steps share: the people and their devices, the calendar, pruning, and how a check fails."""

import sys
from contextlib import contextmanager, nullcontext, redirect_stdout
from datetime import date, timedelta
from io import StringIO
from itertools import count, islice
from unittest.mock import patch

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from engine.admin.pruning import hourly_pruning
from engine.calendar import Calendar, day_at, start_of
from engine.refusals import Refusal, RefusedError
from engine.services import Services
from engine.store.schema import metadata
from tests.support.careers import finish_deletions, link
from tests.support.games import play, poor_moves
from ui.cli import upkeep

INVARIANTS = {
    1: 'Nothing lowers what was earned',
    2: 'What is earned later is added in full',
    3: 'A final week does not change',
    4: 'Whoever has gone adds nothing, and keeps their name',
    5: 'A hidden name shows to nobody else',
    6: 'Every stated limit holds',
}
LIMITS = {'MAX_DEVICES': 3, 'MAX_GROUPS': 2, 'MAX_MEMBERS': 4, 'MAX_PLAYERS': 3, 'MAX_HOSTED': 2, 'MAX_ROUNDS': 4}
DEVICES = ('ada', 'bo', 'cy', 'di', 'ed')
MONDAY = date(2026, 12, 28)
DAY = timedelta(1)
DAY_SECONDS = DAY.total_seconds()

devices = st.sampled_from(DEVICES)
some_devices = st.lists(devices, min_size=2, max_size=4, unique=True)
pairs = st.lists(devices, min_size=2, max_size=2, unique=True)
moves = st.integers(1, 4)
picks = st.integers(0, 5)


def each_device(choices):
    """One choice for each device, so that a single step can be a day in which several people play."""
    return st.fixed_dictionaries(dict.fromkeys(DEVICES, choices))


def pick(things, number):
    """Counted from the newest."""
    return things[-1 - number % len(things)]


@contextmanager
def unless_refused(*reasons):
    """The rest of the block, which updates the model, is left out after one of these refusals. Any other fails."""
    try:
        yield
    except RefusedError as refusal:
        if refusal.reason not in reasons:
            raise


class Person:
    """A player, as the model knows them. Their id changes when a device is unlinked, and they do not."""

    def __init__(self, device):
        self.devices = [device]
        self.id = self.name = self.heir = None
        self.names = set()
        self.is_deleted = False

    @property
    def now(self):
        """Who they are after any linking."""
        return self.heir.now if self.heir else self

    def __repr__(self):
        return f'{"+".join(self.devices)} ({self.name})'


class World(RuleBasedStateMachine):
    """A feature extends it with rules, invariants, and whichever of the hooks it needs. Each hook calls `super()`."""

    def __init__(self, database):
        super().__init__()
        with database.write() as connection:
            for table in reversed(metadata.sorted_tables):
                connection.execute(table.delete())
        self.time = start_of(MONDAY) + DAY_SECONDS / 2
        self.services = Services(database, Calendar(self._tick))
        self.keep_days = None
        self.pruned_before = self.ranked_pruned_before = 0
        self.unread_until = date.min
        self.hidden = set()
        self.steps = 0
        self.numbers = count(100)
        self._figures = {}
        self.person = {}
        for device in DEVICES:
            self._arrive(device)

    def linked(self, kept, absorbed):
        """A hook: two people have become one."""

    def renamed(self, person):
        """A hook: somebody has a new name."""

    def deleted(self, person):
        """A hook: somebody has deleted their data."""

    def stepped(self):
        """A hook: a step is over, or the calendar is about to move."""

    def check(self):
        """A hook: compare what the services show with the model."""

    @property
    def today(self):
        return day_at(self.time)

    @property
    def people(self):
        return list(dict.fromkeys(self.person.values()))

    @property
    def is_reading(self):
        """Whether the checks may open the pages that store something when they are read."""
        return self.today >= self.unread_until

    def is_forfeit(self, day):
        """Whether `prune --ranked` may have taken a day's runs."""
        return day <= day_at(self.ranked_pruned_before)

    def new_name(self):
        """No name is part of another, so a search finds it in whatever is shown."""
        return f'Wren{next(self.numbers)}w'

    def typed_name(self, person):
        """What they put in a form. A hidden name is refused, so they think of another."""
        if person.name in self.hidden:
            self.rename_one(person)
        return person.name

    def play(self, run, count):
        return play(self.services, run, islice(poor_moves(run.game), count))

    def expect(self, holds, number, what, detail):
        assert holds, f'{INVARIANTS[number]}, but on {self.today:%a %d %b} {what} is wrong: {detail}'

    def expect_figure(self, what, key, shown, least, most=None):
        """A figure lies within what the model allows. If not, the last one that was shown tells which rule broke."""
        most = least if most is None else most
        number = 1 if shown < self._figures.get((what, key), 0) else 2
        self.expect(least <= shown <= most, number, what, f'{key} shows {shown}, not {least} to {most}')
        self._figures[what, key] = shown

    def shown(self, what, viewer, answer):
        """Pass whatever a service gives to a page through here, to be searched for hidden names."""
        if names := self.hidden - (viewer.names if viewer else set()):
            text = repr(answer)
            self.expect(not any(name in text for name in names), 5, what, f'{viewer} sees one of {names} in {text}')
        return answer

    @initialize(weekday=st.sampled_from([5, 6, 1, 8]), keep_days=st.sampled_from([2, None, 6]), unread=st.booleans())
    def begin(self, weekday, keep_days, unread):
        self.pass_time(weekday * DAY_SECONDS)
        self.keep_days = keep_days
        if unread:
            self.unread_until = MONDAY + 9 * DAY

    @rule(seconds=st.sampled_from([20, 70, 200, 3 * 3600]))
    def wait(self, seconds):
        self.pass_time(seconds)

    @rule(days=st.sampled_from([1, 1, 1, 2, 3, 8]), unread=st.booleans())
    def sleep(self, days, unread):
        if unread and self.is_reading:
            self.unread_until = self.today + (days + 2) * DAY
        for _ in range(days):  # pruning distrusts a date that jumps
            self.pass_time(DAY_SECONDS)

    @rule(days=st.sampled_from([2, 5]), ranked=st.booleans())
    def prune(self, days, ranked):
        """The command itself, on this store and this calendar."""
        store, calendar = nullcontext(self.services.database), self.services.calendar
        here = patch.multiple(upkeep, opened_store=lambda *_: store, Calendar=lambda: calendar)
        with here, redirect_stdout(StringIO()):
            upkeep.prune(None, days, ranked=ranked, yes=True)
        self.pruned_before = max(self.pruned_before, self.time - days * DAY_SECONDS)
        if ranked:
            self.ranked_pruned_before = max(self.ranked_pruned_before, self.time - days * DAY_SECONDS)

    @rule(device=devices, to=devices)
    def link(self, device, to):
        kept, absorbed = self.person[to], self.person[device]
        with unless_refused(Refusal.ALREADY_LINKED, Refusal.TOO_MANY_DEVICES, Refusal.TOO_MANY_GROUPS_TO_LINK):
            link(self.services, device, to)
            absorbed.heir = kept
            kept.devices += absorbed.devices
            kept.names |= absorbed.names
            self.person |= dict.fromkeys(absorbed.devices, kept)
            self.linked(kept, absorbed)

    @rule(number=picks, others=st.booleans())
    def unlink(self, number, others):
        if linked := [device for device in DEVICES if len(self.person[device].devices) > 1]:
            device, linking = pick(linked, number), self.services.players.linking
            person = self.person[device]
            (linking.unlink_others if others else linking.unlink_this)(device, person.id)
            for cut_off in [one for one in person.devices if (one != device) == others]:
                person.devices.remove(cut_off)
                self._arrive(cut_off)
            person.id = self.services.players.player_of(person.devices[0])

    @rule(who=some_devices)
    def rename(self, who):
        for device in who:
            self.rename_one(self.person[device])

    @rule(device=devices, at_once=st.booleans())
    def delete(self, device, at_once):
        person = self.person[device]
        self.services.players.erase(device, person.id)
        if at_once:
            finish_deletions(self.services)
        person.is_deleted = True
        self.deleted(person)
        for one in person.devices:
            self._arrive(one)

    @invariant()
    def all_holds(self):
        self.steps += 1
        self.stepped()
        for person in self.people:
            count = self.services.players.linking.device_count(person.id)
            self.expect(count == len(person.devices) <= LIMITS['MAX_DEVICES'], 6, 'the number of devices', person)
        self.check()

    def teardown(self):
        if sys.exc_info() == (None, None, None) and not self.is_reading:
            self.unread_until = date.min
            self.check()

    def pass_time(self, seconds):
        self.stepped()
        self.time += seconds
        if self.keep_days:
            list(hourly_pruning(self.services.database, self.services.calendar, self.keep_days))
            self.pruned_before = max(self.pruned_before, self.time - self.keep_days * DAY_SECONDS)

    def _tick(self):
        self.time += 0.0001  # so that one write is later than the last
        return self.time

    def _arrive(self, device):
        person = self.person[device] = Person(device)
        person.id = self.services.players.player_of(device)
        self.rename_one(person)

    def rename_one(self, person):
        person.name = self.services.names.choose(person.id, self.new_name())
        person.names.add(person.name)
        self.renamed(person)
