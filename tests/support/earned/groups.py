"""Groups: who is in them, and who has finished above whom.

The rules leave open whether somebody who finishes later earns a point from a member who has gone or was linked.
So the model has a least and a most for each member's points, which are the same until then.
"""

from collections import defaultdict
from typing import NamedTuple

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from engine.refusals import Refusal
from tests.support.earned.games import Games
from tests.support.earned.world import DAY, LIMITS, devices, pick, picks, some_devices, unless_refused

GAMES = ('blocks', 'words')
WEEK = 7 * DAY


def monday_of(day):
    return day - day.weekday() * DAY


def days_of(monday):
    return [monday + number * DAY for number in range(7)]


class Member:
    """Somebody who is in a group, or has been. Results are kept by game and day."""

    def __init__(self, person, monday):
        self.person = person
        self.names = set()
        """Those that they have had while they were in it."""
        self.counts_from = monday
        """None once they have gone."""
        self.merits = defaultdict(list)
        self.above = defaultdict(list)
        """Who they have finished above."""
        self.heir = None

    @property
    def now(self):
        return self.heir.now if self.heir else self

    def absorb(self, other):
        self.counts_from = min(self.counts_from, other.counts_from or self.counts_from)
        self.names |= other.names
        other.heir, other.counts_from = self, None
        for key, merits in other.merits.items():
            self.merits[key] = self.merits[key] + merits
            self.above[key] = max(self.above[key], other.above[key], key=len)


class Line(NamedTuple):
    """What the model expects of a member in a week's table."""

    member: Member
    least: int
    most: int
    days: dict
    """The least and the most for each day."""

    def fits(self, shown):
        points = {day: own.points for day, own in shown.days.items()}
        days_fit = all(least <= points.get(day, 0) <= most for day, (least, most) in self.days.items())
        return days_fit and self.least <= shown.points <= self.most and shown.points > 0


class Group:
    def __init__(self, group_id, monday):
        self.id = group_id
        self.everyone = []
        self.first_open = monday
        self.final = {}
        """The lines of each final week and game."""
        self.first_shown = {}

    @property
    def members(self):
        return [member for member in self.everyone if member.counts_from]

    def member(self, person):
        return next((one for one in self.members if one.person.now is person), None)

    def unite(self, person):
        """A member takes over what they earned before they left, or as the other of two linked players."""
        if stays := self.member(person):
            for goes in self.everyone:
                if goes.person.now is person and goes is not stays and not goes.heir:
                    stays.absorb(goes)


class Groups(Games):
    def __init__(self, database):
        self.groups = []
        super().__init__(database)
        for who in (['ada', 'bo', 'cy'], ['di', 'ada'], ['ed']):
            self.create_a_group(who)

    def linked(self, kept, absorbed):
        super().linked(kept, absorbed)
        for group in self.groups:
            group.unite(kept)

    def deleted(self, person):
        super().deleted(person)
        for group in self.groups:
            if member := group.member(person):
                member.counts_from = None

    def stepped(self):
        super().stepped()
        self.groups = [group for group in self.groups if group.members]
        for group in self.groups:
            while group.first_open + WEEK + DAY <= self.today:
                group.final[group.first_open] = {game: self._lines(group, game, group.first_open) for game in GAMES}
                group.first_open += WEEK
            for member in group.members:
                member.names.add(member.person.now.name)
            for monday in self._open_weeks(group):
                for day in days_of(monday):
                    self._count_day(group, day)

    @rule(who=some_devices)
    def create_a_group(self, who):
        owner = self.person[who[0]]
        with unless_refused(*self._refusals(owner)):
            made = self.services.groups.create(owner.id, self.typed_name(owner), 'Class')
            self.groups.append(Group(made.id, monday_of(self.today)))
            self._admit(self.groups[-1], owner)
            for device in who[1:]:
                self.join_a_group(-1, device)

    @precondition(lambda self: self.groups)
    @rule(number=picks, device=devices)
    def join_a_group(self, number, device):
        group, person = self.groups[number % len(self.groups)], self.person[device]
        invitation = self.services.groups.open(group.members[0].person.now.id, group.id).invitation
        name = self.typed_name(person)
        with unless_refused(*self._refusals(person, group)):
            self.shown('an invitation', person, self.services.groups.join(person.id, invitation, name))
            self._admit(group, person)

    @precondition(lambda self: self.groups)
    @rule(number=picks, which=picks, is_removed=st.booleans(), renames=st.booleans())
    def leave_a_group(self, number, which, is_removed, renames):
        group, groups = self.groups[number % len(self.groups)], self.services.groups
        member = pick(group.members, which)
        player = member.person.now.id
        stored = groups.open(player, group.id)
        if is_removed and stored.owner.player != player:
            groups.remove(stored.owner.player, group.id, stored.member(player).number)
        else:
            groups.leave(player, group.id)
        member.counts_from = None
        if renames:
            self.rename_one(member.person.now)

    def check(self):
        super().check()
        for person in self.people:
            own = self.shown('the list of groups', person, self.services.groups.of(person.id))
            expected = {group.id for group in self.groups if group.member(person)}
            self.expect(len(own) <= LIMITS['MAX_GROUPS'], 6, 'the number of groups', f'{person} has {len(own)}')
            self.expect({group.id for group in own} == expected, 4, 'the list of groups', f'{person} has {own}')
            for group in own:
                self.expect(len(group.members) <= LIMITS['MAX_MEMBERS'], 6, 'the number of members', group)
        for group in self.groups if self.is_reading else ():
            viewer = pick(group.members, self.steps).person.now
            for monday in [*list(group.final)[-2:], *self._open_weeks(group)]:
                self._check_week(group, monday, viewer)

    def _refusals(self, person, group=None):
        joined = sum(bool(one.member(person)) for one in self.groups)
        return [Refusal.TOO_MANY_GROUPS] * (joined >= LIMITS['MAX_GROUPS']) + [Refusal.GROUP_FULL] * bool(
            group and len(group.members) >= LIMITS['MAX_MEMBERS']
        )

    def _admit(self, group, person):
        if not group.member(person):
            group.everyone.append(Member(person, monday_of(self.today)))
            group.unite(person)

    def _open_weeks(self, group):
        return sorted({group.first_open, monday_of(self.today)})

    def _count_day(self, group, day):
        counted = [member for member in group.members if member.counts_from <= day]
        for game in GAMES:
            key, finished = (game, day), {}
            for member in counted:
                career = self.careers[member.person.now]
                if merit := (career.scores if game == 'blocks' else career.word_dailies).get(day):
                    finished[member] = merit
                    member.merits[key] = sorted({*member.merits[key], merit})
            for member, merit in finished.items():
                known = {other.now for other in member.above[key]}
                below = [other for other in finished if finished[other] < merit and other not in known]
                member.above[key] = member.above[key] + below

    def _lines(self, group, game, monday):
        lines = []
        for member in [one for one in group.everyone if not one.heir]:
            days = {}
            for day in days_of(monday):
                if merits := member.merits.get((game, day)):
                    was_two = any(one.heir is member for one in group.everyone)
                    others = [one.merits.get((game, day)) for one in group.everyone if one is not member or was_two]
                    most = 1 + sum(min(theirs) < max(merits) for theirs in others if theirs)
                    is_forfeit = game == 'blocks' and self.is_forfeit(day)
                    days[day] = 0 if is_forfeit else 1 + len(member.above[game, day]), most
            if days:
                least, most = (sum(sorted(points)[-5:]) for points in zip(*days.values(), strict=True))
                lines.append(Line(member, least, most, days))
        return lines

    def _check_week(self, group, monday, viewer):
        is_final = monday in group.final
        expected = group.final.get(monday) or {game: self._lines(group, game, monday) for game in GAMES}
        tables = None
        with unless_refused(*[Refusal.NO_SUCH_WEEK] * (not any(expected.values()))):
            tables = self.shown("a group's page", viewer, self.services.group_tables.read(viewer.id, group.id, monday))
        if tables is None:
            return
        had = {name for member in group.everyone for name in member.names} | {''}
        winners = [name for week in tables.past for names in week.winners.values() for name in names]
        for name in winners + [line.name for game in GAMES for line in tables.lines[game]]:
            self.expect(name.text in had, 4, 'a name in a group', f'nobody in it was called {name.text}')
        for game in GAMES:
            self._check_table(group, (game, monday), expected[game], tables.lines[game], viewer)
            if is_final:
                points = sorted(line.points for line in tables.lines[game] if line.points)
                first = group.first_shown.setdefault((game, monday), points)
                self.expect(points == first, 3, "a final week's points", f'{points}, and earlier {first}')
        for week in tables.past:
            for game in GAMES:
                if points := group.first_shown.get((game, week.monday)):
                    tied = week.tied.get(game, 0)
                    self.expect(tied == points.count(points[-1]), 3, "a week's winners", f'{week} for {points}')

    def _check_table(self, group, key, expected, shown, viewer):
        """Pages know no ids, so expected lines are paired with shown ones that fit them, by name and points."""

        def pair(line, tried):
            """An earlier line gives way if another fits it too: a hidden name and a deleted one look alike."""
            for place, one in enumerate(shown):
                if place not in tried and one.name.text in self._names_of(line.member, viewer) and line.fits(one):
                    tried.add(place)
                    if place not in paired or pair(paired[place], tried):
                        paired[place] = line
                        return True
            return False

        shown, paired, is_final = sorted(shown, key=lambda line: line.points), {}, key[1] in group.final
        needed_first = sorted(expected, key=lambda line: -line.least)
        missing = [line for line in needed_first if not pair(line, set()) and line.least]
        left = [one for place, one in enumerate(shown) if place not in paired]
        for place, line in paired.items():
            self.expect_figure("a week's points", (group.id, key, line.member), shown[place].points, *line[1:3])
        for line in missing:
            names = self._names_of(line.member, viewer)
            named = [one for one in left if one.name.text in names]
            detail = f'{key}: {names} should have {line.days} in {shown}'
            if is_final:
                self.expect(False, 3, "a final week's table", detail)
            elif line.member.counts_from:
                points = named[-1].points if named else 0
                self.expect_figure("a week's points", (group.id, key, line.member), points, *line[1:3])
                self.expect(False, 2, "a week's table", detail)
            else:
                self.expect(False, 4, 'the line of somebody who has gone', detail)
        unearned = [line for line in left if line.points]
        self.expect(missing or not unearned, 3 if is_final else 4, 'a line that nobody earned', f'{key}: {unearned}')

    def _names_of(self, member, viewer):
        if member.person.now.is_deleted:
            return {''}
        names = member.now.names
        return names | {''} if names & self.hidden else names
